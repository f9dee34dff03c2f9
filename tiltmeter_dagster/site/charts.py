"""Where things go on the charts, in percent of their width and height."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from tiltmeter_dagster.core.references import Reference
from tiltmeter_dagster.pipeline.ratings import OutletRating

_MARGIN = 3
# Always beyond the parties' marks, so that a panel near zero is not blown up into a wide divide.
_REACHES = (0.75, 1.0)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    @classmethod
    def for_scores(cls, ratings: Iterable[OutletRating]) -> Self:
        furthest = max((abs(end or 0) for rating in ratings for end in (rating.ci_low, rating.ci_high)), default=0)
        reach = next((reach for reach in _REACHES if furthest <= reach), _REACHES[-1])
        return cls(-reach, reach)

    @classmethod
    def around(cls, values: Iterable[float]) -> Self:
        """With zero on it."""
        every = [0, *values]
        return cls(min(every), max(every))

    def place(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(_MARGIN + (100 - 2 * _MARGIN) * min(max(share, 0), 1), 2)

    def at(self, value: float) -> str:
        return f"{self.place(value):g}%"

    def up(self, value: float) -> str:
        """For an upright axis: SVG counts from the top."""
        return f"{round(100 - self.place(value), 2):g}%"


def spread_ties(references: Iterable[Reference], width: float) -> dict[str, float]:
    """Equal values fanned out a little, because a rater with five grades puts many outlets on one line."""
    values, spread = {reference.outlet: reference.value for reference in references}, {}
    for name, value in values.items():
        tied = sorted(other for other in values if values[other] == value)
        spread[name] = value + width * ((tied.index(name) + 0.5) / len(tied) - 0.5)
    return spread
