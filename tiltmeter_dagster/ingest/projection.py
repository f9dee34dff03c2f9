"""Projecting what an outlet will give a window: how many articles, and what share of them with a body."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.collect.entries import FeedEntry
from tiltmeter_dagster.ingest.collect.spool import Sighting, as_collected
from tiltmeter_dagster.ingest.collect.web import WebClient

_ARTICLES_TRIED = 5
# With less of the last window seen, the feeds' own dates are the better guide.
_LEAST_SEEN = 0.5
# A feed's oldest items may be pinned or reissued, so its pace is read from this share, the newest.
_NEWEST_SHARE = 0.75
_SHORTEST_SPAN = timedelta(hours=1)


@dataclass(frozen=True)
class Projection:
    outlet: str
    articles: int | None  # None if nothing shows its pace
    bodies: int  # among those tried
    summary: str


def project(
    web: WebClient, outlet: str, feeds: Sequence[Sequence[FeedEntry]], collected: Manifest, now: datetime
) -> Projection:
    """`feeds` holds the items of each feed that works now, and `collected` is the latest finished window."""
    if not feeds:
        return Projection(outlet, 0, 0, "no articles, since it has no feed that works")
    days = len(Window.from_snapshot_id(collected.snapshot_id).days)
    articles, basis = _from_collection(outlet, collected), "by what was collected"
    if articles is None:
        articles, basis = _from_dates(feeds, timedelta(days=days), now), "by its items' dates"
    pace = f"about {articles:,} articles in {days} days, {basis}" if articles is not None else "its items have no dates"

    entries = list({entry.url: entry for feed in feeds for entry in feed}.values())
    sample = entries[:: max(len(entries) // _ARTICLES_TRIED, 1)][:_ARTICLES_TRIED]
    tried = as_collected(web, Sighting(outlet, "", timestamp(now), sample))
    bodies = sum(bool(article.payload.body) for article in tried)
    share = f"{bodies / len(tried):.0%} with bodies ({bodies} of {len(tried)} tried"
    problem = next((f"; {article.page_problem}" for article in tried if article.page_problem), "")
    return Projection(outlet, articles, bodies, f"{pace}; {share}{problem})")


def _from_collection(outlet: str, collected: Manifest) -> int | None:
    watch = collected.completeness.outlets.get(outlet)
    seen = (collected.completeness.watched_share or 0) * (1 - watch.unseen_share) if watch else 0
    return round(collected.article_counts()[outlet] / seen) if seen >= _LEAST_SEEN else None


def _from_dates(feeds: Sequence[Sequence[FeedEntry]], length: timedelta, now: datetime) -> int | None:
    """Each recent item stands for as many as its feed's span fits into a window. One in two feeds counts once."""
    stands_for: dict[str, float] = {}
    for feed in feeds:
        if ages := sorted((now - datetime.fromisoformat(each.published), each.url) for each in feed if each.published):
            span = min(max(ages[ceil(len(ages) * _NEWEST_SHARE) - 1][0], _SHORTEST_SPAN), length)
            for age, url in ages:
                stands_for[url] = max(stands_for.get(url, 0), length / span if age <= span else 0)
    return round(sum(stands_for.values())) if stands_for else None
