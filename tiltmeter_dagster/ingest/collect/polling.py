"""Polling one feed: a conditional request, and what its answer says about what we may have missed."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.window import timestamp
from tiltmeter_dagster.ingest.collect import pacing
from tiltmeter_dagster.ingest.collect.entries import FeedEntry
from tiltmeter_dagster.ingest.collect.feeds import read_entries
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.store.corpus import poll_log
from tiltmeter_dagster.store.corpus.records import Listing, Poll, Role
from tiltmeter_dagster.store.corpus.store import Corpus

# Some servers answer "not modified" for ever, so after this many we ask without conditions.
_MOST_UNCHANGED_IN_A_ROW = 2
# A shorter feed may simply have had nothing more to show.
_ENTRIES_IN_A_FULL_FEED = 5
_SITEMAP_WAIT = 6 * 3600


@dataclass(frozen=True)
class Polled:
    poll: Poll
    entries: list[FeedEntry]
    listings: list[Listing]


def poll_feed(corpus: Corpus, web: WebClient, outlet: Outlet, feed: str, role: Role, now: datetime) -> Polled:
    """Reads the corpus and stores nothing."""
    answers = poll_log.latest_answers(corpus, outlet.outlet, feed, _MOST_UNCHANGED_IN_A_ROW)
    last = answers[0] if answers else None
    poll = Poll(outlet.outlet, feed, timestamp(now), role, "read", pacing.FIRST_WAIT)
    try:
        response = web.get(feed, _conditions(answers))
        entries = [] if response.status == 304 else read_entries(web, response, outlet)
    except FetchFailed as error:
        retry_at = timestamp(now + timedelta(seconds=error.retry_after)) if error.retry_after else ""
        return Polled(replace(poll, outcome=error.outcome, problem=str(error), retry_at=retry_at), [], [])

    fresh = [entry for entry in entries if not poll_log.was_listed(corpus, outlet.outlet, feed, entry.url)]
    wait = _SITEMAP_WAIT if role == "sitemap" else pacing.wait_after(last, now, len(entries), len(fresh))
    if last and response.status == 304:
        return Polled(replace(last, polled_at=poll.polled_at, outcome="unchanged", fresh=0, wait_seconds=wait), [], [])
    # An index can stay the same while the sitemaps that it lists change.
    validators = {} if b"<sitemapindex" in response.content[:2000] else response.headers
    poll = replace(
        poll,
        outcome="gap" if last and len(fresh) == len(entries) >= _ENTRIES_IN_A_FULL_FEED <= last.entries else "read",
        wait_seconds=wait,
        entries=len(entries),
        fresh=len(fresh),
        newest=max((entry.published for entry in entries), default=""),
        response_sha256=sha256(response.content),
        etag=validators.get("etag", ""),
        last_modified=validators.get("last-modified", ""),
    )
    return Polled(poll, entries, [Listing(outlet.outlet, feed, e.url, poll.polled_at, e.published) for e in fresh])


def _conditions(answers: list[Poll]) -> dict[str, str]:
    if all(answer.outcome == "unchanged" for answer in answers):
        return {}
    validators = {"If-None-Match": answers[0].etag, "If-Modified-Since": answers[0].last_modified}
    return {name: value for name, value in validators.items() if value and value.isascii()}
