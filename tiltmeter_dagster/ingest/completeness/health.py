"""How collection is going for each outlet now. Counts are watched because feeds die."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.completeness.report import Capture, sitemap_capture
from tiltmeter_dagster.ingest.completeness.spells import feed_spells
from tiltmeter_dagster.ingest.completeness.tallies import RECENT_DAYS, OutletTally, current_tallies
from tiltmeter_dagster.store.corpus import poll_log
from tiltmeter_dagster.store.corpus.records import Poll
from tiltmeter_dagster.store.corpus.store import open_corpus

_DEAD_AFTER = timedelta(days=1)
_DROP_TO = 0.3
_FEWEST_DAILY_TO_DROP = 5


@dataclass(frozen=True)
class FeedHealth:
    feed: str
    state: str  # ok, down, blocked, dead, frozen, or not polled
    detail: str


@dataclass(frozen=True)
class OutletHealth:
    outlet: str
    in_panel: bool
    articles: int
    unread_pages: int
    latest_article: str | None
    feeds: list[FeedHealth]
    sudden_drop: str | None
    sitemap_capture: Capture | None

    @property
    def feed_troubles(self) -> list[str]:
        troubled = (feed for feed in self.feeds if feed.state not in ("ok", "not polled"))
        return [f"{self.outlet}: {feed.feed} is {feed.state}: {feed.detail}" for feed in troubled]

    @property
    def feed_states(self) -> str:
        return ", ".join(feed.state for feed in self.feeds) or "no feed"


def outlet_health(home: Home, now: datetime) -> list[OutletHealth]:
    """The panel's outlets, then any others that have articles."""
    recent, tallies = Window.ending(now.date(), RECENT_DAYS), current_tallies(home, now)
    whole_days = [tallies.daily.get(str(day), {}) for day in recent.days[:-1]]
    health = []
    with open_corpus(home.corpus_file) as corpus:
        for outlet in home.panel.outlets:
            name = outlet.outlet
            feeds = [_feed_health(feed, poll_log.deciding_polls(corpus, name, feed, recent)) for feed in outlet.feeds]
            drop = _sudden_drop([counts.get(name, 0) for counts in whole_days]) if feeds else None
            tally, capture = tallies.outlets.get(name, OutletTally()), sitemap_capture(corpus, outlet, recent)
            health.append(
                OutletHealth(name, True, **vars(tally), feeds=feeds, sudden_drop=drop, sitemap_capture=capture)
            )
    for name in sorted(tallies.outlets.keys() - set(home.panel.ids)):
        tally = tallies.outlets[name]
        health.append(OutletHealth(name, False, **vars(tally), feeds=[], sudden_drop=None, sitemap_capture=None))
    return health


def _feed_health(feed: str, polls: list[Poll]) -> FeedHealth:
    if not polls:
        return FeedHealth(feed, "not polled", f"no poll in the last {RECENT_DAYS} days")
    latest = datetime.fromisoformat(polls[-1].polled_at)
    ongoing = next((spell for spell in feed_spells(polls) if spell.end > latest), None)
    if ongoing is None:
        return FeedHealth(feed, "ok", f"read at {polls[-1].polled_at}")
    if ongoing.cause == "frozen":
        return FeedHealth(feed, "frozen", f"nothing new since {timestamp(ongoing.start)}")
    state = "dead" if latest - ongoing.start > _DEAD_AFTER else ongoing.cause
    return FeedHealth(feed, state, f"{polls[-1].problem}, since {timestamp(ongoing.start)}")


def _sudden_drop(daily: list[int]) -> str | None:
    """Compares yesterday with the week before, and with the same weekday, since weekends are quiet."""
    usual = median(daily[-8:-1])
    if usual >= _FEWEST_DAILY_TO_DROP and daily[-1] < _DROP_TO * min(usual, daily[-8]):
        return f"{daily[-1]} articles yesterday, against {usual:g} on a usual day"
    return None
