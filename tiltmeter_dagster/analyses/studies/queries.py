"""Keyword queries, answered by SQLite's full-text search. A word also fits its other endings."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from tiltmeter_dagster.core.arrays import Mask
from tiltmeter_dagster.core.errors import UsageError

_WORD = re.compile(r"[^\W_]+")
_PART = re.compile(r'(?<!\S)-(?=\S)|"[^"]*"\*?|[(),|"]|[^\s(),|"]+')
_OPERATORS = {"and": "AND", "or": "OR", "not": "NOT", "-": "NOT", ",": "OR", "|": "OR"}
_LONGEST = 2000


class Query:
    def __init__(self, text: str) -> None:
        self.text = text
        self._parts = _PART.findall(re.sub("[“”]", '"', text))
        # The engine would try "immigra*" on the stem "immigr", and fail. So the texts that fit one get a mark.
        self._beginnings = {
            part: (f"ǁ{number}", re.compile(r"(?<![^\W_])" + r"[\W_]+".join(words), re.IGNORECASE))
            for number, part in enumerate(self._parts)
            if part.endswith("*") and (words := _WORD.findall(part))
        }
        try:
            if len(text) > _LONGEST or '"' in self._parts:
                raise sqlite3.OperationalError
            self.fits([""])
        except sqlite3.OperationalError:
            raise UsageError(
                f"{text[:100]!r} is not a query. Give up to {_LONGEST:,} characters of words and quoted phrases, "
                'joined by AND, OR and NOT, as in: (gun OR firearm* OR "second amendment") NOT movie'
            ) from None

    def fits(self, texts: Sequence[str], *, in_pairs: bool = False) -> Mask:
        """`in_pairs` is for lists of two-word phrases: a longer one then needs only its words, in any order."""
        for mark, beginning in self._beginnings.values():
            texts = [f"{text} {mark}" if beginning.search(text) else text for text in texts]
        with closing(sqlite3.connect(":memory:")) as index:
            index.execute("CREATE VIRTUAL TABLE texts USING fts5(text, content='', tokenize='porter unicode61')")
            index.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
            found = index.execute("SELECT rowid FROM texts WHERE text MATCH ?", (self._spelled(in_pairs),))
            return np.isin(np.arange(len(texts)), [row for (row,) in found])

    def _spelled(self, in_pairs: bool) -> str:
        """Every word is quoted, so that nothing in it is taken for the search engine's own syntax."""
        spelled: list[str] = []
        for part in self._parts:
            if operator := _OPERATORS.get(part.lower()):
                spelled[len(spelled) - (spelled[-1:] == ["AND"] and operator == "NOT") :] = [operator]
                continue
            if spelled and spelled[-1] not in ("(", *_OPERATORS.values()) and part != ")":
                spelled.append("AND")
            found = [self._beginnings[part][0]] if part in self._beginnings else _WORD.findall(part)
            words = ('" AND "' if in_pairs and len(found) > 2 else " ").join(found)
            spelled.append(part if part in "()" else f'("{words}")' if words else "()")
        return " ".join(spelled)
