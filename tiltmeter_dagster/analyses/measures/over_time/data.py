"""What a series measure may read. Arrays have a row for each outlet of the panel and a column for each day."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.core.window import Window

# A week with more days unseen is left out.
FEWEST_SEEN_DAYS_A_WEEK = 6


@dataclass(frozen=True, kw_only=True)
class Topic:
    name: str
    articles: Ints
    stories: int
    headline: str  # a typical one


@dataclass(frozen=True, kw_only=True)
class Score:
    window: Window
    value: float
    standard_error: float
    articles: int
    setup: dict[str, object]  # what made it, by the name that a reader is given. None where that is not recorded


@dataclass(frozen=True, kw_only=True)
class SeriesData:
    period: Window
    outlets: Sequence[Outlet]
    articles: Ints
    seen: Mask  # a seen day without articles is a quiet day
    find_topics: Callable[[], list[Topic]]
    read_scores: Callable[[], dict[str, list[Score]]]

    @cached_property
    def scores(self) -> dict[str, list[Score]]:
        """By outlet. Only for a measure that declares `uses_lean`."""
        return self.read_scores()

    @cached_property
    def topics(self) -> list[Topic]:
        """The largest first. Finding them is the slow part, so a measure looks at its floor before it asks."""
        return self.find_topics()

    @cached_property
    def weeks(self) -> list[Window]:
        """Counted back from the last day, so the odd days at the start belong to none."""
        return [Window.ending(day, 7) for day in self.period.days[:5:-7]][::-1]

    def weekly(self, daily: Ints | Mask) -> Floats:
        """Sums over each week's seen days."""
        days = (daily * self.seen)[:, self.seen.shape[1] % 7 :]
        sums: Floats = days.reshape(len(days), len(self.weeks), 7).sum(axis=2, dtype=np.float64)
        return sums

    @cached_property
    def seen_weeks(self) -> Mask:
        return self.weekly(self.seen) >= FEWEST_SEEN_DAYS_A_WEEK


def most_in_common(seen: Mask) -> int:
    """The most days, or weeks, on which any two of these outlets were both seen."""
    return int(np.triu(seen @ seen.T.astype(np.float64), 1).max(initial=0))
