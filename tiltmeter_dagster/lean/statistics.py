"""Permutation tests: how often would a shuffle do as well?"""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats

_SHUFFLES = 999
_ROUNDING = 1e-9


@dataclass(frozen=True)
class PermutationTest:
    statistic: float
    chance_level: float  # one shuffle in twenty exceeds this
    p_value: float
    sample_size: int


NO_TEST = PermutationTest(statistic=0.0, chance_level=1.0, p_value=1.0, sample_size=0)


def shuffles(values: Floats, seed: int) -> Floats:
    """A column per shuffle of `values`."""
    return np.random.default_rng(seed).permuted(np.tile(values[:, None], _SHUFFLES), axis=0)


def permutation_test(observed: float, shuffled: Floats, sample_size: int) -> PermutationTest:
    as_good = int((shuffled >= observed - _ROUNDING).sum())
    p_value = (1 + as_good) / (1 + len(shuffled))
    return PermutationTest(float(observed), float(np.quantile(shuffled, 0.95)), p_value, sample_size)
