"""Ranks, Spearman's ρ and permutation tests."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from tiltmeter_dagster.core.arrays import Floats

_ROUNDING = 1e-9


def ranked(values: ArrayLike, axis: int | None = None) -> Floats:
    """With ties averaged."""
    from scipy.stats import rankdata  # takes half a second to import

    ranks: Floats = rankdata(values, axis=axis)
    return ranks


def spearman(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float:
    """Over the outlets in both, with tied ranks averaged. NaN where there is no ordering to compare."""
    pairs = [(ours[outlet], theirs[outlet]) for outlet in sorted(ours.keys() & theirs.keys())]
    if len(pairs) < 3 or any(len(set(column)) == 1 for column in zip(*pairs, strict=True)):
        return np.nan
    from scipy.stats import spearmanr

    return float(spearmanr(pairs).statistic)


@dataclass(frozen=True)
class PermutationTest:
    statistic: float
    chance_level: float  # a high quantile of the shuffles
    p_value: float
    sample_size: int


NO_TEST = PermutationTest(statistic=0.0, chance_level=1.0, p_value=1.0, sample_size=0)


def shuffles(values: Floats, count: int, seed: int) -> Floats:
    """A column per shuffle of `values`."""
    return np.random.default_rng(seed).permuted(np.tile(values[:, None], count), axis=0)


def permutation_test(observed: float, shuffled: Floats, sample_size: int, quantile: float = 0.95) -> PermutationTest:
    as_good = int((shuffled >= observed - _ROUNDING).sum())
    p_value = (1 + as_good) / (1 + len(shuffled))
    return PermutationTest(float(observed), float(np.quantile(shuffled, quantile)), p_value, sample_size)


def discovery_threshold(observed: Floats, shuffled: Floats, rate: float) -> float:
    """The least value that a shuffle reaches at most `rate` times as often as the data do (Tusher and others 2001)."""
    ours, theirs = np.sort(observed), np.sort(shuffled, axis=None)
    found, by_chance = (len(values) - np.searchsorted(values, ours) for values in (ours, theirs))
    # One more by chance, or the single largest value of pure noise would often pass.
    passing = ours[by_chance / len(shuffled) + 1 <= rate * found]
    return float(passing[0]) if len(passing) else np.inf
