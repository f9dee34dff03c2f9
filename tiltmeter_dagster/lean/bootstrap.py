"""95% intervals: score the window again and again, on other stories and on other members' words (D6).

Every cluster is a unit, shared or not, because articles on one event are not independent.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtrit

from tiltmeter_dagster.core.arrays import Floats
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.combining import Estimate, Signals, lean, score

_MOST_CELLS = 1_000_000
_TAIL = 0.025


@dataclass(frozen=True)
class Intervals:
    low: Floats
    high: Floats
    draws: Floats  # rounds × outlets


def cluster_count(signals: Signals) -> int:
    return int(next(iter(signals.values())).parts.shape[1])


def resampled_scores(signals: Signals, times: Floats, noise: Mapping[str, Floats], method: Method) -> Floats:
    """Rounds × outlets, from rounds × clusters. `noise` is added to the signals that it names."""

    def estimate(name: str, direct_lean: Floats) -> Estimate:
        values, weight = signals[name].resample(times, direct_lean)
        return values + noise.get(name, 0.0), weight

    direct = {name: estimate(name, np.zeros(0)) for name, signal in signals.items() if not signal.is_fitted}
    direct_lean = lean(signals, direct)
    counted = [name for name in signals if name not in direct and (name == method.score or signals[name].has_weight)]
    return score(signals, direct | {name: estimate(name, direct_lean) for name in counted}, method)


def tail_shares(signals: Signals, method: Method) -> Floats:
    """Of each outlet's draws, at either end. With few stories, plain percentiles are too narrow (Hesterberg 2015)."""
    sizes = np.min([each.sample_sizes for each in signals.values() if each.sample_sizes is not None], axis=0).clip(2)
    if not method.widen_small_samples:
        return np.full(len(sizes), _TAIL)
    tails: Floats = ndtr(np.sqrt(sizes / (sizes - 1)) * stdtrit(sizes - 1, _TAIL))
    return tails


def bootstrap_intervals(signals: Signals, scores: Floats, method: Method) -> Intervals:
    random, count = np.random.default_rng(method.seed), cluster_count(signals)
    errors = {name: signal.errors() for name, signal in signals.items() if signal.errors}
    draws = np.empty((method.bootstrap_rounds, len(scores)))
    at_once = max(_MOST_CELLS // max(count, *(signal.parts.nnz for signal in signals.values())), 1)
    for first in range(0, len(draws), at_once):
        batch = draws[first : first + at_once]
        times, noise = np.empty((len(batch), count)), {name: np.empty_like(batch) for name in errors}
        for at in range(len(batch)):  # in turn, so that the draws do not depend on the size of a batch
            times[at] = np.bincount(random.integers(count, size=count), None, count)
            for name, terms in errors.items():
                noise[name][at] = random.standard_normal(len(terms)) @ terms
        batch[:] = resampled_scores(signals, times, noise, method)
    # A round that cannot place an outlet says nothing about it: count it at both extremes.
    tails = tail_shares(signals, method)
    low = np.array([*map(np.quantile, np.nan_to_num(draws, nan=-1).T, tails)])
    high = np.array([*map(np.quantile, np.nan_to_num(draws, nan=1).T, 1 - tails)])
    return Intervals(np.minimum(low, scores), np.maximum(high, scores), draws)
