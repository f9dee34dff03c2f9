"""Each vector's nearest neighbours, from one single-precision pass over all pairs, a tile at a time.

The last bits of such a cosine depend on the BLAS library and its threads. They narrow a choice and never make one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Vectors

LISTED = 24
TILE = 2048
# So few that the rows gathered for them stay in the processor's cache.
_PAIRS_AT_ONCE = 64


@dataclass(frozen=True)
class Neighbours:
    """A row for each vector, nearest first. Where there are too few vectors, the last cosines are -inf."""

    index: Ints
    cosine: Vectors
    error: float  # no cosine is further than this from the true one


def blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, count, size))


def nearest_neighbours(vectors: Vectors) -> Neighbours:
    index = np.zeros((len(vectors), LISTED), np.int64)
    cosine = np.full(index.shape, -np.inf, np.float32)
    tiles = list(blocks(len(vectors), TILE))
    for rows in tiles:
        cosines = vectors[rows] @ vectors[rows].T
        np.fill_diagonal(cosines, -np.inf)
        best, values = largest(cosines, LISTED)
        index[rows, : best.shape[1]], cosine[rows, : best.shape[1]] = rows.start + best, values
    for rows, columns in combinations(tiles, 2):
        cosines = vectors[rows] @ vectors[columns].T
        row, column = np.divmod(np.flatnonzero(cosines > cosine[rows, -1, None]), cosines.shape[1])
        _admit(index, cosine, rows.start + row, columns.start + column, cosines[row, column])
        row, column = np.divmod(np.flatnonzero(cosines > cosine[columns, -1].copy()), cosines.shape[1])
        _admit(index, cosine, columns.start + column, rows.start + row, cosines[row, column])
    # The worst case of a sum in any order, with room for rounding its terms and adding an allowance.
    longest = float(np.einsum("ij,ij->i", vectors, vectors).max(initial=1))
    return Neighbours(index, cosine, (vectors.shape[1] + 16) * 2.0**-24 * longest)


def largest(values: Vectors, count: int) -> tuple[Ints, Vectors]:
    """The places and values of each row's largest, in falling order."""
    count = min(count, values.shape[1])
    places = np.argpartition(values, -count, axis=1)[:, -count:]
    places = np.take_along_axis(places, np.argsort(-np.take_along_axis(values, places, 1), axis=1), 1)
    return places, np.take_along_axis(values, places, 1)


def _admit(index: Ints, cosine: Vectors, owner: Ints, neighbour: Ints, value: Vectors) -> None:
    order = np.argsort(owner)
    owners, first, counts = np.unique(owner[order], return_index=True, return_counts=True)
    room = ((0, 0), (0, counts.max(initial=0)))
    indices, cosines = np.pad(index[owners], room), np.pad(cosine[owners], room, constant_values=-np.inf)
    row = np.repeat(np.arange(len(owners)), counts)
    place = LISTED + np.arange(len(row)) - first[row]
    indices[row, place], cosines[row, place] = neighbour[order], value[order]
    best, cosine[owners] = largest(cosines, LISTED)
    index[owners] = np.take_along_axis(indices, best, 1)


def pair_cosines(vectors: Vectors | Floats, ones: Ints, others: Ints, precision: type[np.floating]) -> Floats:
    """Summed without BLAS, so always in the same order."""
    cosines = np.empty(len(ones))
    for pairs in blocks(len(ones), _PAIRS_AT_ONCE):
        cosines[pairs] = np.einsum("ij,ij->i", vectors[ones[pairs]], vectors[others[pairs]], dtype=precision)
    return cosines


def closeness(vectors: Vectors, near: Neighbours, rows: Ints, count: int) -> Floats:
    """For those rows, the mean cosine with the `count` nearest, in double precision."""
    least = near.cosine[rows, count - 1] - 2 * near.error
    contends = near.cosine[rows] >= least[:, None]
    row, place = np.nonzero(contends)
    cosines = np.full(contends.shape, -np.inf)
    cosines[row, place] = pair_cosines(vectors, rows[row], near.index[rows[row], place], np.float64)
    for at in np.flatnonzero(contends[:, -1]):  # a near-tie runs past the end of the list
        others = np.flatnonzero(vectors @ vectors[rows[at]] >= least[at])
        others = others[others != rows[at]]
        best = np.sort(pair_cosines(vectors, np.full_like(others, rows[at]), others, np.float64))[-count:]
        cosines[at] = np.pad(best, (LISTED - count, 0), constant_values=-np.inf)
    means: Floats = np.sort(cosines, axis=1)[:, -count:].mean(axis=1)
    return means
