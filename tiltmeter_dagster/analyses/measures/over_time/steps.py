"""Finding steps in a short series of scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.analyses.measures.over_time.data import Score
from tiltmeter_dagster.analyses.measures.over_time.family import Q

FEWEST_A_SIDE = 3
# Scores are published to four decimals.
_LEAST_VARIANCE = 1e-8


@dataclass(frozen=True)
class Step:
    before: Sequence[Score]
    after: Sequence[Score]
    p_value: float
    gradual: bool  # a straight line fits better


def disjoint(scores: Sequence[Score]) -> list[Score]:
    """As many windows as share no day, oldest first. Overlapping ones share articles, and would count them twice."""
    kept: list[Score] = []
    for score in sorted(scores, key=lambda score: score.window, reverse=True):
        if not kept or score.window.end < kept[-1].window.start:
            kept.append(score)
    return kept[::-1]


def likeliest_steps(scores: Sequence[Score]) -> Iterator[Step]:
    """The best split, and if that looks real, the best within each side. Every one is a test of the family."""
    splits = range(FEWEST_A_SIDE, len(scores) - FEWEST_A_SIDE + 1)
    if not splits:
        return
    from scipy.stats import t

    values, freedom = np.array([score.value for score in scores]), len(scores) - 2
    misfit, split = min((at * values[:at].var() + (len(values) - at) * values[at:].var(), at) for at in splits)
    # An odd window widens the scatter as much as it moves a mean. A run of close scores is no surer than its intervals.
    variance = max(misfit / freedom, np.mean([score.standard_error**2 for score in scores]), _LEAST_VARIANCE)
    size = abs(values[split:].mean() - values[:split].mean())
    strength = size / np.sqrt(variance * (1 / split + 1 / (len(values) - split)))
    p_value = min(1.0, len(splits) * 2 * float(t.sf(strength, freedom)))

    days = [(score.window.end - scores[0].window.end).days for score in scores]
    line_misfit = np.sum((values - np.polyval(np.polyfit(days, values, 1), days)) ** 2)
    yield Step(scores[:split], scores[split:], p_value, bool(line_misfit < misfit))
    if p_value <= Q:
        yield from likeliest_steps(scores[:split])
        yield from likeliest_steps(scores[split:])
