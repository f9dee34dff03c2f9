"""Counts over the whole corpus, kept in the cache and brought up to date from the rows added since."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import Literal

from tiltmeter_dagster.core import database, documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus import custody, poll_log, queries
from tiltmeter_dagster.store.corpus.store import Corpus, open_corpus

RECENT_DAYS = 14


@dataclass(frozen=True)
class OutletTally:
    articles: int = 0
    unread_pages: int = 0
    latest_article: str | None = None


@dataclass(frozen=True, kw_only=True)
class Tallies:
    format_version: Literal[1] = 1
    head: custody.Head = field(default_factory=custody.Head)
    last_ids: dict[str, int] = field(default_factory=dict)
    outlets: dict[str, OutletTally] = field(default_factory=dict)
    daily_since: date = date.max
    daily: dict[str, dict[str, int]] = field(default_factory=dict)  # articles by day and outlet
    speeches: tuple[int, str | None, str | None] = (0, None, None)  # how many, and the first and last day


def current_tallies(home: Home, now: datetime) -> Tallies:
    """Call it after a large write too, so that the next reader has nothing to catch up on."""
    path, since = home.root / "cache" / "tallies.json", Window.ending(now.date(), RECENT_DAYS).start
    saved = _read(path)
    with open_corpus(home.corpus_file) as corpus, database.transaction(corpus, write=False):
        tallies = _updated(corpus, saved if _can_build_on(corpus, saved) else Tallies(), since)
    if tallies != saved:
        with suppress(OSError):  # a full disk or a read-only home costs only time
            write_atomically(path, documents.compact(tallies))
    return tallies


def _read(path: Path) -> Tallies:
    try:
        return documents.read(Tallies, path)
    except (OSError, TiltmeterError):  # absent, damaged or of another version
        return Tallies()


def _can_build_on(corpus: Corpus, saved: Tallies) -> bool:
    """A restored backup may have gone another way since, and a retraction takes away rows that were counted."""
    same_retractions = saved.last_ids.get("retractions") == custody.last_ids(corpus)["retractions"]
    return same_retractions and queries.chain_holds(corpus, saved.head)


def _updated(corpus: Corpus, saved: Tallies, since: date) -> Tallies:
    last_ids, counted = custody.last_ids(corpus), saved.last_ids.get("articles", 0)
    outlets = dict(saved.outlets)
    for outlet, articles, unread_pages, latest in queries.articles_per_outlet(corpus, counted):
        before = outlets.get(outlet, OutletTally())
        outlets[outlet] = OutletTally(
            before.articles + articles, before.unread_pages + unread_pages, max(before.latest_article or "", latest)
        )
    # A new edition replaces speeches that were counted, so these are counted afresh.
    same_speeches = saved.last_ids.get("speeches") == last_ids["speeches"]
    return Tallies(
        head=custody.head(corpus),
        last_ids=last_ids,
        outlets=outlets,
        daily_since=since,
        daily=_daily(corpus, saved, since),
        speeches=saved.speeches if same_speeches else tuple(queries.speech_span(corpus)),
    )


def _daily(corpus: Corpus, saved: Tallies, since: date) -> dict[str, dict[str, int]]:
    onwards = Window(since, date.max)
    if saved.daily_since <= since:
        counts = Counter(poll_log.daily_counts_added(corpus, onwards, saved.last_ids["articles"]))
        counts.update({(outlet, day): count for day, each in saved.daily.items() for outlet, count in each.items()})
    else:
        counts = Counter(poll_log.daily_counts(corpus, onwards))
    daily: dict[str, dict[str, int]] = {}
    for (outlet, day), count in counts.items():
        if day >= str(since):
            daily.setdefault(day, {})[outlet] = count
    return daily
