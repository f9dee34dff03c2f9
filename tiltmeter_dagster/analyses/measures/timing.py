"""When each article came out, as closely as its timestamps can say. Times are seconds since 1970."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.manifest import Entry, seconds

MINUTE, HOUR, DAY = 60, 3600, 86_400

# Sightings closer than this may be of one round of polling, whose order is ours.
_ONE_ROUND = 30 * MINUTE
# A date further back than this from the first sighting is a placeholder, or that of a reissued article.
_OLDEST = 30 * DAY
# A date comes without its time zone.
_ZONE = 12 * HOUR
_FEWEST_FOR_A_HABIT = 5
_FEWEST_TO_CHECK_A_CLOCK = 20


@dataclass(frozen=True)
class Release:
    stamp: float  # the best single guess
    earliest: float
    latest: float
    date_only: bool = False

    def lead_over(self, other: "Release") -> float | None:
        """How much earlier this one is at the least, or None if it need not be earlier at all."""
        lead = other.earliest - self.latest - _ZONE * (self.date_only != other.date_only)
        return lead if lead >= 0 and other.latest - self.earliest >= MINUTE else None


def releases_of(data: WindowData) -> list[Release]:
    """For each article of the manifest."""
    entries = data.manifest.articles
    stated = [_stated(entry) for entry in entries]
    seen = [seconds(entry.observed_at) for entry in entries]
    stamps = [sighted if published is None else published for published, sighted in zip(stated, seen, strict=True)]
    everyones, slow, found = _placeholder(stamps), slow_clocks(data), {}
    for outlet, articles in data.by_outlet(range(len(entries))).items():
        placeholders = {0.0, everyones, _placeholder([stamps[article] for article in articles])}
        sightings = sorted(seen[article] for article in articles)
        for article in articles:
            stamp = stamps[article]
            day = stamp - stamp % DAY
            if stated[article] is None:
                found[article] = Release(
                    stamp, _look_before(sightings, stamp), day + DAY if stamp % DAY in placeholders else stamp
                )
            elif stamp % DAY in placeholders:
                found[article] = Release(stamp, day, day + DAY, date_only=True)
            else:
                found[article] = Release(stamp, stamp, stamp + slow.get(outlet, 0))
    return [found[article] for article in range(len(entries))]


def slow_clocks(data: WindowData) -> dict[str, float]:
    """By outlet, how far its times may be behind. Some feeds give local time as UTC, and would lead by hours.

    It shows when we saw none of an outlet's articles as soon after their stated time as we saw the others'.
    """
    entries, quickest = data.manifest.articles, {}
    for outlet, articles in data.by_outlet(range(len(entries))).items():
        own = [entries[article] for article in articles]
        delays = [seconds(each.observed_at) - stated for each in own if (stated := _stated(each)) is not None]
        if len(delays) >= _FEWEST_TO_CHECK_A_CLOCK:
            quickest[outlet] = min(delays)
    usual = median_low(quickest.values() or [0])
    return {outlet: delay for outlet, delay in quickest.items() if delay - usual >= HOUR}


def _stated(entry: Entry) -> float | None:
    """The publisher's time, unless we had seen the article before it, or it is absurdly old."""
    if not entry.published:
        return None
    published = seconds(entry.published)
    return published if -MINUTE <= seconds(entry.observed_at) - published <= _OLDEST else None


def _placeholder(stamps: Sequence[float]) -> float | None:
    """A time of day that most articles carry, such as noon, stands in for one that was not known."""
    if len(stamps) < _FEWEST_FOR_A_HABIT:
        return None
    [(time_of_day, count)] = Counter(stamp % DAY for stamp in stamps).most_common(1)
    return time_of_day if 2 * count > len(stamps) else None


def _look_before(sightings: Sequence[float], seen: float) -> float:
    """An article with no time of its own came out after the last earlier round in which we saw its outlet."""
    earlier = bisect_right(sightings, seen - _ONE_ROUND)
    return sightings[earlier - 1] if earlier else seen - DAY
