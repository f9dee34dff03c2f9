"""Ranks, with ties averaged."""

from numpy.typing import ArrayLike

from tiltmeter_dagster.core.arrays import Floats


def ranked(values: ArrayLike, axis: int | None = None) -> Floats:
    from scipy.stats import rankdata  # takes half a second to import

    ranks: Floats = rankdata(values, axis=axis)
    return ranks
