"""Articles set down in a temporary file, so that any number can be read back outlet by outlet in little memory."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from math import ceil

from tiltmeter_dagster.analyses.studies.cuts import Labels
from tiltmeter_dagster.analyses.studies.queries import Query
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.store.corpus.records import Article
from tiltmeter_dagster.text.reading import ArticleText

# Boilerplate is found among this many of an outlet's articles, neighbours in time: about a busy outlet's fortnight.
_MOST_IN_A_RUN = 2000
_AT_ONCE, _CHARACTERS_AT_ONCE = 1000, 20_000_000
_CHARACTERS_PER_WORD = 30
_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE listed (outlet, seen, sha256, url, size, labels, fits);
CREATE TABLE texts (title, summary, body, byline);
"""
# Rows that share outlet and link are versions of one article: the earliest counts, and then the fullest.
_FIRST_VERSIONS = """
CREATE TABLE chosen AS SELECT id, outlet FROM (
    SELECT rowid AS id, *, row_number() OVER (PARTITION BY outlet, url ORDER BY seen, -size, sha256, labels) AS version
    FROM listed
) WHERE version = 1 OR url = '' ORDER BY outlet, seen, sha256, url, labels
"""
_IN_ORDER = """
SELECT l.outlet, url, substr(seen, 1, 10), sha256, labels, fits, title, summary, body, byline
FROM chosen CROSS JOIN listed AS l ON l.rowid = id CROSS JOIN texts ON texts.rowid = id ORDER BY chosen.rowid
"""


@dataclass(frozen=True, slots=True)
class Listed:
    outlet: str
    url: str
    day: str
    sha256: str
    labels: Labels


@dataclass(frozen=True)
class Spooled:
    listed: Listed
    fits: bool
    text: ArticleText


class Spool:
    def __init__(self, database: sqlite3.Connection, words: int, query: Query | None) -> None:
        self._database, self._longest, self._query = database, words * _CHARACTERS_PER_WORD, query
        self.rows, self.fitting, self.last_day = 0, 0, ""
        self.has_values: set[int] = set()  # the cuts

    def add(self, articles: Iterable[tuple[Article, Labels]]) -> None:
        for batch in _batches(articles):
            whole = ["\n".join(vars(article.payload).values()) for article, _ in batch]
            fits = self._query.fits(whole).tolist() if self._query else [True] * len(batch)
            for (article, labels), text, own in zip(batch, whole, fits, strict=True):
                key = sha256(article.payload.to_bytes())
                listed = (article.outlet, article.observed_at, key, article.url, len(text), json.dumps(labels), own)
                self._database.execute("INSERT INTO listed VALUES (?, ?, ?, ?, ?, ?, ?)", listed)
                fields = (*vars(article.payload).values(), article.byline)
                self._database.execute(
                    "INSERT INTO texts VALUES (?, ?, ?, ?)", [each[: self._longest] for each in fields]
                )
                self.last_day = max(self.last_day, article.observed_at[:10])
                self.has_values.update(cut for cut, values in enumerate(labels) if values)
            self.rows, self.fitting = self.rows + len(batch), self.fitting + sum(fits)

    def settle(self) -> Counter[str]:
        """Chooses among versions, and counts each outlet's articles."""
        self._database.execute(_FIRST_VERSIONS)
        return Counter(dict(self._database.execute("SELECT outlet, count(*) FROM chosen GROUP BY 1 ORDER BY 1")))

    def runs(self, counts: Counter[str]) -> Iterator[Sequence[Spooled]]:
        """Each is of one outlet. Their order follows from the content, never from that of the rows."""
        rows, parsed = self._database.execute(_IN_ORDER), dict[str, Labels]()
        for outlet, count in counts.items():
            size = ceil(count / ceil(count / _MOST_IN_A_RUN))
            for first in range(0, count, size):
                run = []
                for _, url, day, key, labels, fits, *text in islice(rows, min(size, count - first)):
                    if labels not in parsed:
                        parsed[labels] = tuple(map(tuple, json.loads(labels)))
                    run.append(Spooled(Listed(outlet, url, day, key, parsed[labels]), bool(fits), ArticleText(*text)))
                yield run


def _batches(articles: Iterable[tuple[Article, Labels]]) -> Iterator[list[tuple[Article, Labels]]]:
    batch, size = [], 0
    for each in articles:
        batch.append(each)
        size += sum(map(len, vars(each[0].payload).values()))
        if len(batch) == _AT_ONCE or size > _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


@contextmanager
def open_spool(words: int, query: Query | None) -> Iterator[Spool]:
    """It keeps enough of each text for so many words."""
    try:
        with closing(sqlite3.connect("")) as database:  # SQLite removes it, however the process ends
            database.executescript(_TABLES)
            yield Spool(database, words, query)
    except sqlite3.OperationalError as error:
        raise TiltmeterError(
            f"The articles could not be set down in a temporary file: {error}. "
            "Point TMPDIR at a folder with room for them."
        ) from error
