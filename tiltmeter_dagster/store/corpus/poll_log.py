"""Reading what the polls found."""

from dataclasses import fields
from datetime import date

from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus.queries import bounds
from tiltmeter_dagster.store.corpus.records import Poll
from tiltmeter_dagster.store.corpus.store import Corpus

_POLLS = f"SELECT {', '.join(field.name for field in fields(Poll))} FROM polls"
_NEWEST_FIRST = "ORDER BY polled_at DESC, id DESC"


def polls(corpus: Corpus, window: Window) -> list[Poll]:
    query = f"{_POLLS} WHERE polled_at BETWEEN ? AND ? ORDER BY polled_at, outlet, feed, id"
    return [Poll(*row) for row in corpus.execute(query, bounds(window))]


def deciding_polls(corpus: Corpus, outlet: str, feed: str, window: Window) -> list[Poll]:
    """Those that fix the feed's state at the end: the first, the last with news, the last answered, and the last."""
    own = "SELECT id FROM polls WHERE outlet = :outlet AND feed = :feed AND polled_at BETWEEN :start AND :end"
    answered = f"{own} AND outcome NOT IN ('down', 'blocked')"
    lasts = (f"{among} {_NEWEST_FIRST}" for among in (f"{answered} AND fresh > 0", answered, own))
    ids = ", ".join(f"({query} LIMIT 1)" for query in (f"{own} ORDER BY polled_at, id", *lasts))
    start, end = bounds(window)
    values = {"outlet": outlet, "feed": feed, "start": start, "end": end}
    return [Poll(*row) for row in corpus.execute(f"{_POLLS} WHERE id IN ({ids}) ORDER BY polled_at, id", values)]


def latest_poll(corpus: Corpus, outlet: str, feed: str) -> Poll | None:
    query = f"{_POLLS} WHERE outlet = ? AND feed = ? {_NEWEST_FIRST} LIMIT 1"
    row = corpus.execute(query, (outlet, feed)).fetchone()
    return Poll(*row) if row else None


def latest_answers(corpus: Corpus, outlet: str, feed: str, count: int) -> list[Poll]:
    """The feed's newest polls that did not fail, newest first."""
    query = f"{_POLLS} WHERE outlet = ? AND feed = ? AND problem = '' {_NEWEST_FIRST} LIMIT ?"
    return [Poll(*row) for row in corpus.execute(query, (outlet, feed, count))]


def first_poll_time(corpus: Corpus) -> str | None:
    first: str | None = corpus.execute("SELECT min(polled_at) FROM polls WHERE problem = ''").fetchone()[0]
    return first


def stored_period(corpus: Corpus) -> Window | None:
    times = "SELECT polled_at AS at FROM polls UNION ALL SELECT observed_at FROM standing_articles"
    ends = corpus.execute(f"SELECT min(at), max(at) FROM ({times})").fetchone()
    return Window(*(date.fromisoformat(end[:10]) for end in ends)) if ends[0] else None


def was_listed(corpus: Corpus, outlet: str, feed: str, url: str) -> bool:
    query = "SELECT 1 FROM listings WHERE outlet = ? AND feed = ? AND url = ?"
    return corpus.execute(query, (outlet, feed, url)).fetchone() is not None


def listed_urls(corpus: Corpus, outlet: str, feed: str, window: Window) -> list[tuple[str, str]]:
    """The URLs that the feed first listed in the window, each with when it was published, else listed."""
    rows = corpus.execute(
        "SELECT url, iif(published = '', listed_at, published) FROM listings "
        "WHERE outlet = ? AND feed = ? AND listed_at BETWEEN ? AND ?",
        (outlet, feed, *bounds(window)),
    )
    return [(url, published) for url, published in rows]


def imported_spans(corpus: Corpus, window: Window) -> dict[str, tuple[str, str]]:
    """By outlet, the times of its first and last imported article in the window."""
    rows = corpus.execute(
        "SELECT outlet, min(observed_at), max(observed_at) FROM standing_articles "
        "WHERE observed_at BETWEEN ? AND ? AND provenance LIKE 'import:%' GROUP BY outlet",
        bounds(window),
    )
    return {outlet: (first, last) for outlet, first, last in rows}


def daily_counts(corpus: Corpus, window: Window) -> dict[tuple[str, str], int]:
    """Articles by outlet and day."""
    rows = corpus.execute(
        "SELECT outlet, substr(observed_at, 1, 10), count(DISTINCT url) FROM standing_articles "
        "WHERE observed_at BETWEEN ? AND ? GROUP BY 1, 2",
        bounds(window),
    )
    return {(outlet, day): count for outlet, day, count in rows}


def daily_counts_added(corpus: Corpus, window: Window, after_id: int) -> dict[tuple[str, str], int]:
    """What the rows after that id add to `daily_counts`."""
    rows = corpus.execute(
        "SELECT outlet, substr(observed_at, 1, 10), count(DISTINCT url) FROM standing_articles AS a "
        "WHERE id > :after AND +observed_at BETWEEN :start AND :end AND NOT EXISTS ("
        "SELECT 1 FROM standing_articles WHERE outlet = a.outlet AND url = a.url AND id <= :after "
        "AND substr(observed_at, 1, 10) = substr(a.observed_at, 1, 10)) GROUP BY +outlet, 2",
        dict(zip(("start", "end"), bounds(window), strict=True), after=after_id),
    )
    return {(outlet, day): count for outlet, day, count in rows}
