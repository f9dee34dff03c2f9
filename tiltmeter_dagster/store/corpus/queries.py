"""Reading the corpus. Results are sorted by content, so the order of collection never shows."""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.notices import CONGRESS
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus.custody import Head
from tiltmeter_dagster.store.corpus.migrations import CATEGORIES, EXTRA, format_of
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import Corpus

ALL_TIME = Window(date.min, date.max)

# Rows that share outlet and URL are versions of one article. The earliest one counts; of two seen at once, the one
# whose page we fetched, then the fuller, and then the lower hash. Only such a tie has its texts read.
_SIGHTING = "({0}.observed_at, {0}.page_url = '')"
_CONTENT = """(fullness((SELECT content FROM payloads WHERE sha256 = {0}.payload), {0}.published, {0}.byline),
    {0}.payload, {0}.published, {0}.byline, {0}.id)"""
_IS_FIRST_VERSION = f"""NOT EXISTS (
    SELECT 1 FROM standing_articles AS other WHERE other.outlet = a.outlet AND other.url = a.url AND other.id != a.id
    AND CASE WHEN {_SIGHTING.format("other")} = {_SIGHTING.format("a")}
        THEN {_CONTENT.format("other")} < {_CONTENT.format("a")}
        ELSE {_SIGHTING.format("other")} < {_SIGHTING.format("a")} END)"""
_IS_LATEST_EDITION = """(granule = '' OR edition = (
    SELECT edition FROM speeches WHERE granule = s.granule ORDER BY id DESC LIMIT 1))"""
_IN_PANEL = "outlet IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class StoredArticle:
    outlet: str
    url: str
    observed_at: str
    payload: str
    published: str
    byline: str


@dataclass(frozen=True)
class StoredSpeech:
    date: str
    chamber: str
    speaker: str
    state: str
    party: str
    bioguide: str
    payload: str


def bounds(window: Window) -> tuple[str, str]:
    return f"{window.start}T00:00:00Z", f"{window.end}T23:59:59Z"


def articles(corpus: Corpus, window: Window, *, all_versions: bool = False) -> Iterator[StoredArticle]:
    rows = corpus.execute(
        "SELECT outlet, url, observed_at, payload, published, byline FROM standing_articles AS a "
        f"WHERE observed_at BETWEEN ? AND ? AND (? OR {_IS_FIRST_VERSION}) ORDER BY 1, 2, 3, 4, 5, 6",
        (*bounds(window), all_versions),
    )
    return (StoredArticle(*row) for row in rows)


def article_categories(corpus: Corpus, window: Window) -> dict[tuple[str, str, str], list[str]]:
    """By outlet, URL and time of observation, for the articles that have any."""
    if format_of(corpus) < CATEGORIES:
        return {}
    found = defaultdict(set)
    query = (
        "SELECT outlet, url, observed_at, categories FROM standing_articles "
        "WHERE observed_at BETWEEN ? AND ? AND categories IS NOT NULL"
    )
    for outlet, url, observed_at, spelled in corpus.execute(query, bounds(window)):
        found[outlet, url, observed_at].update(spelled.split("; "))
    return {key: sorted(each) for key, each in found.items()}


def extra_columns(corpus: Corpus) -> list[str]:
    """The names of the other columns that imported articles came with."""
    if format_of(corpus) < EXTRA:
        return []
    return [
        name for (name,) in corpus.execute("SELECT DISTINCT key FROM standing_articles, json_each(extra) ORDER BY 1")
    ]


def extra_of(corpus: Corpus, outlet: str, url: str, text_hash: str) -> dict[str, object]:
    """An article's other columns: those of the version with this text, and then what its other versions add."""
    if format_of(corpus) < EXTRA:
        return {}
    query = (
        "SELECT extra FROM standing_articles WHERE outlet = ? AND url = ? AND extra IS NOT NULL "
        "ORDER BY payload = ?, observed_at DESC, id DESC"
    )
    versions = corpus.execute(query, (outlet, url, text_hash))
    return {name: value for (extra,) in versions for name, value in json.loads(extra).items()}


def has_article(corpus: Corpus, outlet: str, url: str) -> bool:
    query = "SELECT 1 FROM standing_articles WHERE outlet = ? AND url = ?"
    return corpus.execute(query, (outlet, url)).fetchone() is not None


def scored_version(corpus: Corpus, outlet: str, url: str) -> Article | None:
    query = f"SELECT * FROM standing_articles AS a WHERE outlet = ? AND url = ? AND {_IS_FIRST_VERSION}"
    if not (row := corpus.execute(query, (outlet, url)).fetchone()):
        return None
    columns = {
        name: value for name, value in dict(row).items() if name not in ("id", "fetched_at") and value is not None
    }
    columns["payload"] = payload(corpus, row["payload"])
    return Article(**columns)


def texts_read_from_feeds(corpus: Corpus) -> set[str]:
    """The hashes of the texts whose body a feed carried."""
    query = "SELECT payload FROM standing_articles WHERE provenance = 'feed:' || page_url"
    return {key for (key,) in corpus.execute(query)}


def batch_awaiting_page(corpus: Corpus, article: Article) -> int | None:
    """The batch that stored the article, unless its page has been read."""
    query = (
        "SELECT min(batch) FROM standing_articles WHERE outlet = ? AND url = ? AND observed_at = ? "
        "GROUP BY url HAVING max(page_url) = ''"
    )
    row = corpus.execute(query, (article.outlet, article.url, article.observed_at)).fetchone()
    return row[0] if row else None


def days_with_articles(corpus: Corpus, outlets: list[str], window: Window) -> list[date]:
    rows = corpus.execute(
        "SELECT DISTINCT substr(observed_at, 1, 10) FROM standing_articles AS a "
        f"WHERE observed_at BETWEEN ? AND ? AND {_IN_PANEL} AND {_IS_FIRST_VERSION} ORDER BY 1",
        (*bounds(window), json.dumps(outlets)),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def payload(corpus: Corpus, key: str) -> Payload:
    """The text with this hash, or an error: never some other text."""
    row = corpus.execute("SELECT content FROM payloads WHERE sha256 = ?", (key,)).fetchone()
    content = unpack(row["content"], key) if row else None
    if content is None:
        raise TiltmeterError(f"The text with hash {key} is missing or damaged. Run `tiltmeter audit`.")
    return Payload(**json.loads(content))


def unpack(compressed: bytes, key: str) -> bytes | None:
    try:
        content = zlib.decompress(compressed)
    except (zlib.error, TypeError):
        return None
    return content if sha256(content) == key else None


def speeches(corpus: Corpus, window: Window, of: str = CONGRESS) -> Iterator[StoredSpeech]:
    rows = corpus.execute(
        "SELECT date, chamber, speaker, state, party, bioguide, payload FROM standing_speeches AS s "
        f"WHERE date BETWEEN ? AND ? AND corpus_name = ? AND {_IS_LATEST_EDITION} ORDER BY 1, 2, 3, 4, 5, 6, 7",
        (str(window.start), str(window.end), of),
    )
    return (StoredSpeech(*row) for row in rows)


def speech_sources(
    corpus: Corpus, keys: list[str], first_day: str, last_day: str, of: str
) -> dict[tuple[str, str], tuple[str, str, str, str, str, str]]:
    """By text and member: speaker, party, state, chamber, date and address of the last time that it was given."""
    rows = corpus.execute(
        "SELECT payload, iif(bioguide = '', speaker || ' (' || state || ')', bioguide), "
        "speaker, party, state, chamber, date, url FROM standing_speeches "
        "WHERE date BETWEEN ? AND ? AND corpus_name = ? AND +payload IN (SELECT value FROM json_each(?)) "
        "ORDER BY date, url, 3, 4, 5, 6",
        (first_day, last_day, of, json.dumps(keys)),
    )
    return {row[:2]: row[2:] for row in rows}


def members(corpus: Corpus) -> Iterable[sqlite3.Row]:
    return corpus.execute(
        "SELECT congress, chamber, bioguide, name, state, party, nominate FROM standing_members "
        "ORDER BY 1, 2, 3, 4, 5, 6, 7"
    )


def articles_per_outlet(corpus: Corpus, after_id: int = 0) -> Iterable[sqlite3.Row]:
    """What the rows after that id add: new URLs, unread pages (fewer, once one is read), and their latest time."""
    versions = "FROM standing_articles WHERE outlet = a.outlet AND url = a.url"
    unread = (
        f"CASE WHEN page_problem != '' THEN NOT EXISTS (SELECT 1 {versions} AND page_url != '') "
        f"WHEN :after > 0 AND page_url != '' AND id = (SELECT min(id) {versions} AND page_url != '') "
        f"THEN -(SELECT count(*) {versions} AND page_problem != '' AND id <= :after) ELSE 0 END"
    )
    # The + keeps SQLite from walking a whole index for the sake of its order.
    return corpus.execute(
        "SELECT outlet, count(DISTINCT url) FILTER (WHERE :after = 0 OR NOT EXISTS ("
        f"SELECT 1 {versions} AND id <= :after)), "
        f"sum({unread}), max(observed_at) FROM standing_articles AS a WHERE id > :after GROUP BY +outlet",
        {"after": after_id},
    )


def retracted_batches(corpus: Corpus) -> list[int]:
    return [batch for (batch,) in corpus.execute("SELECT DISTINCT retracted_batch FROM retractions ORDER BY 1")]


def chain_holds(corpus: Corpus, head: Head) -> bool:
    """Whether the custody chain passes through this head."""
    query = "SELECT 1 FROM custody_log WHERE seq = ? AND entry_hash = ?"
    return corpus.execute(query, (head.entries, head.entry_hash)).fetchone() is not None


def speech_span(corpus: Corpus, of: str = CONGRESS) -> sqlite3.Row:
    query = "SELECT count(*) AS count, min(date) AS first, max(date) AS last FROM standing_speeches AS s"
    row: sqlite3.Row = corpus.execute(f"{query} WHERE corpus_name = ? AND {_IS_LATEST_EDITION}", (of,)).fetchone()
    return row


def downloaded(corpus: Corpus) -> set[tuple[str, str]]:
    return {(name, modified) for name, modified in corpus.execute("SELECT name, modified FROM downloads")}


def member_count(corpus: Corpus) -> int:
    return int(corpus.execute("SELECT count(DISTINCT bioguide) FROM standing_members").fetchone()[0])
