"""Kleinberg's two-state automaton for batches: which weeks are better explained by twice the usual share."""

import numpy as np

from tiltmeter_dagster.core.arrays import Floats

BURST_FACTOR = 2


def bursts(found: Floats, expected: Floats, totals: Floats, spread: float) -> list[slice]:
    """The runs of weeks in the high state, on the cheapest path. Entering it costs the log of the number of weeks."""
    from scipy.stats import binom

    shares = np.clip(np.outer(expected / totals, [1, BURST_FACTOR]), 1e-9, 1 - 1e-9)
    misfit = -binom.logpmf(found[:, None], totals[:, None], shares) / spread
    moves = np.array([[0, np.log(len(found))], [0, 0]])
    cost, came_from = np.array([0, np.inf]), []
    for week in misfit:
        ways = cost[:, None] + moves
        came_from.append(ways.argmin(axis=0))
        cost = ways.min(axis=0) + week
    states = [int(cost.argmin())]
    for previous in came_from[:0:-1]:
        states.append(int(previous[states[-1]]))
    edges = np.flatnonzero(np.diff([0, *states[::-1], 0])).tolist()
    return [slice(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def chances(found: Floats, expected: Floats, runs: list[slice], spread: float) -> list[float]:
    """For each run, were it named beforehand: that the share of the calm weeks would give it so many articles."""
    from scipy.stats import t

    calm = np.ones(len(found), bool)
    for run in runs:
        calm[run] = False
    if not expected[calm].any():
        return [1.0] * len(runs)
    # On this scale a count's variance is the spread, over what was expected.
    level = 2 * np.sqrt(found[calm].sum() / expected[calm].sum())
    excess = np.array([2 * np.sqrt(found[run].sum() / expected[run].sum()) - level for run in runs])
    variance = np.array([spread * (1 / expected[run].sum() + 1 / expected[calm].sum()) for run in runs])
    # The spread is a median, which tells less than a mean of as many values.
    return list(t.sf(excess / np.sqrt(variance), len(found) * 2 // 3))
