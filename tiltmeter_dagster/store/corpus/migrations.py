"""The corpus's later formats. Each adds one column.

A corpus gains a column with the first row that needs it, so reading never migrates one, and an earlier version of
tiltmeter can open it for as long as possible. Earlier rows keep their fingerprints, because theirs is NULL.
"""

import sqlite3

CATEGORIES, SPEECH_CORPUS, EXTRA = 2, 3, 4
ADDED_COLUMNS = {
    CATEGORIES: ("articles", "categories"),
    SPEECH_CORPUS: ("speeches", "corpus"),
    EXTRA: ("articles", "extra"),
}


def format_of(corpus: sqlite3.Connection) -> int:
    return int(corpus.execute("PRAGMA main.user_version").fetchone()[0])


def migrate(corpus: sqlite3.Connection, needed: int) -> None:
    """Call it in the transaction that needs it."""
    for version in range(format_of(corpus) + 1, needed + 1):
        table, column = ADDED_COLUMNS[version]
        corpus.execute(f"ALTER TABLE main.{table} ADD COLUMN {column} TEXT")
        corpus.execute(f"PRAGMA main.user_version = {version}")
