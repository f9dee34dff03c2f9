"""Trying unread pages again. The plan is a file in the outlet's spool folder, so it outlasts a restart."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.window import Now
from tiltmeter_dagster.ingest.collect.pages import REPEATED, Visit, visit, without_walls
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.store.corpus import addresses, queries
from tiltmeter_dagster.store.corpus.records import Article, Listing
from tiltmeter_dagster.store.corpus.store import Corpus, append

# After each failure in turn. No wait means the next round.
WAITS = tuple(timedelta(hours=hours) for hours in (0, 1, 5, 14))
# Later than this, the page may no longer be what was announced.
GIVE_UP_AFTER = timedelta(hours=36)
# Retries must not hold up the outlet's next poll.
MOST_IN_A_ROUND = 25
_FILE = "retries"  # not *.json, which are sightings


@dataclass(frozen=True)
class Retry:
    url: str
    outlet: str
    failures: int
    not_before: datetime
    not_after: datetime


@dataclass(frozen=True)
class _Plan:
    retries: list[Retry]
    format_version: int = 1


def plan(folder: Path, unread: list[Visit], now: datetime) -> None:
    _update(folder, unread, set(), now)


def due(folder: Path, now: datetime) -> list[Retry]:
    return [each for each in _read(folder).values() if each.not_before <= now <= each.not_after][:MOST_IN_A_ROUND]


def try_again(retries: list[Retry], folder: Path, corpus: Corpus, web: WebClient, clock: Now) -> None:
    """A page that is now read is a new version with the first one's time, so it is scored on the same day."""
    stored = (queries.scored_version(corpus, each.outlet, each.url) for each in retries)
    visits = without_walls(visit(web, each) for each in stored if each and each.page_problem)
    if read := [each for each in visits if each.article.page_url]:
        append(corpus, [record for each in read for record in _records(each)], clock())
    _update(folder, [each for each in visits if each.article.page_problem], {each.url for each in retries}, clock())


def _records(read: Visit) -> list[Article | Listing]:
    """The article keeps its address, which is stored already. Its canonical one tells later entries that it is."""
    article = replace(read.article, batch=0)
    if read.canonical in ("", article.url):
        return [article]
    return [article, addresses.other_address("canonical", read.canonical, article, article.observed_at)]


def _update(folder: Path, failed: list[Visit], tried: set[str], now: datetime) -> None:
    before = _read(folder)
    after = {url: each for url, each in before.items() if url not in tried and now <= each.not_after}
    for each in failed:
        article = each.article
        failures = before[article.url].failures if article.url in tried else 0
        # Tried alone, a wall that only its repetition gave away would pass.
        if failures < len(WAITS) and article.page_problem != REPEATED:
            not_before = now + max(WAITS[failures], timedelta(seconds=each.retry_after))
            not_after = datetime.fromisoformat(article.observed_at) + GIVE_UP_AFTER
            after[article.url] = Retry(article.url, article.outlet, failures + 1, not_before, not_after)
    if not after:
        (folder / _FILE).unlink(missing_ok=True)
    elif after != before:
        write_atomically(folder / _FILE, documents.compact(_Plan(list(after.values()))))


def _read(folder: Path) -> dict[str, Retry]:
    path = folder / _FILE
    return {each.url: each for each in documents.read(_Plan, path).retries} if path.exists() else {}
