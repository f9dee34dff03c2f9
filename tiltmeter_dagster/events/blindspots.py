"""Political events that one side ran and the other did not, beyond what any split of the outlets would give (D10)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from tiltmeter_dagster.core.arrays import Floats, ratio
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.events.absence import DAY
from tiltmeter_dagster.events.document import Events

FEWEST_COVERING, FEWEST_ABSENT = 3, 2
# The chance that a window lists any blindspot, if sides have nothing to do with coverage.
FALSE_ALARMS = 0.02
SHUFFLES = 999
# One outlet's campaign is not a side's.
MOST_ARTICLES = 3
# Half of χ² at a one-sided 5%: an event must stand out against the volumes by itself too.
_LEAST_SURPRISE = 1.353
_OPPOSITE = {"left": "right", "right": "left"}


@dataclass(frozen=True)
class Blindspot:
    event: int
    ran_by: str
    share: float  # that side's, of the two sides' coverage
    expected: float  # its share of their political articles in those days
    p_value: float  # allows for every event that was tested


@dataclass(frozen=True)
class _Coverage:
    """Each array is outlets × events. An outlet that was not seen counts for nothing."""

    articles: Floats
    related: Floats
    absent: Floats
    volume: Floats

    def against(self, one: Floats, other: Floats, least_share: float) -> tuple[Floats, Floats, Floats]:
        """For rows of two sides' outlets, by event: the first side's share, the predicted one, and the log-likelihood
        ratio of the two. That is zero where the event is not plainly the first side's."""
        ran, our_volume, their_volume = np.sign(self.articles), one @ self.volume, other @ self.volume
        # What is only related counts for the side that would be said to have missed it.
        ours, theirs = one @ self.articles, other @ (self.articles + self.related)
        share, expected = ratio(ours, ours + theirs), ratio(our_volume, our_volume + their_volume)
        # By volume, because a side whose largest outlet ran the news has not missed it.
        our_reach = ratio(one @ (ran * self.volume), our_volume)
        their_reach = ratio(other @ ((ran + self.related) * self.volume), their_volume)
        plain = (one @ ran >= FEWEST_COVERING) & (other @ self.absent >= FEWEST_ABSENT) & (share > expected)
        plain &= ratio(our_reach, our_reach + their_reach).round(9) >= least_share
        surprise = xlogy(ours, ratio(share, expected)) + xlogy(theirs, ratio(1 - share, 1 - expected))
        return share, expected, np.where(plain & (surprise >= _LEAST_SURPRISE), surprise, 0).round(9)


def find_blindspots(
    events: Events, manifest: Manifest, sides: Mapping[str, str], least_share: float
) -> list[Blindspot]:
    """The clearest first. Each is held against the most one-sided event of each shuffle (Westfall and Young 1993)."""
    outlets, tested = sorted(sides), [number for number, event in enumerate(events.events) if event.search]
    if not tested:
        return []
    coverage, dice = _coverage(events, manifest, outlets, tested), np.random.default_rng(0)
    real = np.array([sides[outlet] for outlet in outlets])
    splits = np.stack([real, *(dice.permutation(real) for _ in range(SHUFFLES))])
    by_side = {
        side: coverage.against(1.0 * (splits == side), 1.0 * (splits == other), least_share)
        for side, other in _OPPOSITE.items()
    }
    strongest = np.max([surprise.max(axis=1) for _, _, surprise in by_side.values()], axis=0)
    found = [
        Blindspot(tested[at], side, share[0, at], expected[0, at], float(np.mean(strongest >= surprise[0, at])))
        for side, (share, expected, surprise) in by_side.items()
        for at in np.flatnonzero(surprise[0])
    ]
    return sorted((each for each in found if each.p_value <= FALSE_ALARMS), key=lambda each: (each.p_value, each.event))


def _coverage(events: Events, manifest: Manifest, outlets: list[str], tested: list[int]) -> _Coverage:
    rows = [manifest.outlets.index(outlet) for outlet in outlets]
    outlet_of, seen_at = manifest.outlet_of_article(), manifest.seen_at()
    political = np.array([bool(event.political) for event in events.events])[events.event_of_article()]
    table = np.zeros((4, len(outlets), len(tested)))
    for column, event in enumerate(events.events[number] for number in tested):
        assert event.search
        times = seen_at[event.articles]
        of_its_days = political & (seen_at >= times.min() - DAY) & (seen_at <= times.max() + DAY)
        own, volume = (
            np.bincount(outlet_of[each], minlength=len(manifest.outlets))[rows]
            for each in (event.articles, of_its_days)
        )
        named = (event.search.related, event.search.absent, event.search.unseen)
        related, absent, unseen = ([outlet in each for outlet in outlets] for each in named)
        table[:, :, column] = own.clip(max=MOST_ARTICLES), related, absent, np.where(unseen, 0, volume.clip(1))
    return _Coverage(*table)
