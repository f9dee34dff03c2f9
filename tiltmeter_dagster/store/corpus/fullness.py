"""Choosing between versions of an article that were observed at the same moment."""

import json
import sqlite3
import zlib
from functools import lru_cache
from pathlib import Path

from tiltmeter_dagster.core import cleaning
from tiltmeter_dagster.core.markup import LAST_PART, letters

_MOST = 10**10


def add_fullness(corpus: sqlite3.Connection, path: Path) -> None:
    """Gives the connection the function `fullness`, by which the fuller version sorts first."""
    rank = (lambda *_: "") if _marker(path).exists() else lru_cache(maxsize=16)(_rank)
    corpus.create_function("fullness", 3, rank, deterministic=True)


def leave_ties_to_the_hash(path: Path) -> None:
    """For a scratch copy of a corpus, which is to list its articles as versions up to 0.7.0 did."""
    _marker(path).touch()


def _marker(path: Path) -> Path:
    return path.with_name(f"{path.name}.ties-by-hash")


def _rank(content: bytes | None, published: str, byline: str) -> str:
    """More of the article, once cleaned, and then less debris: so a cleaned version beats its uncleaned twin."""
    try:
        text = json.loads(zlib.decompress(content or b""))
        title = cleaning.clean_text(text["title"])
        summary, body = cleaning.clean_summary_and_body(text["summary"], text["body"])
    except (zlib.error, KeyError, TypeError, ValueError):
        return ""  # first, so that reading it reports the damage
    headline = title
    while parts := LAST_PART.fullmatch(headline[:1000]):  # any last part may be the site's name
        headline = parts[1]
    says_more = letters(summary) != letters(title)
    kept = (len(body.split()), len(summary.split()) * says_more, len(headline), len(cleaning.clean_byline(byline)))
    stored = sum(map(len, text.values())) + len(byline)
    return "".join(f"{size:011}" for size in (*(_MOST - size for size in kept), not published, stored))
