"""The categories that a feed or a file gave an article. They are in no manifest, and change no score.

Their column is all that format 2 adds. A corpus gains it with the first article that has a category, so reading
never migrates one, and earlier rows keep their fingerprints because theirs is NULL.
"""

import sqlite3
from collections.abc import Iterable

_MOST, _LONGEST = 50, 200


def spelled(categories: Iterable[str]) -> str:
    """Sorted, each once, with semicolons between them."""
    parts = (" ".join(part.split())[:_LONGEST].strip() for category in categories for part in category.split(";"))
    return "; ".join(sorted(list(dict.fromkeys(filter(None, parts)))[:_MOST]))


def has_column(corpus: sqlite3.Connection) -> bool:
    return bool(corpus.execute("PRAGMA main.user_version").fetchone()[0] >= 2)


def add_column(corpus: sqlite3.Connection) -> None:
    """Call it in the transaction that needs it."""
    if not has_column(corpus):
        corpus.execute("ALTER TABLE main.articles ADD COLUMN categories TEXT")
        corpus.execute("PRAGMA main.user_version = 2")
