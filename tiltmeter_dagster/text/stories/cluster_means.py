"""Clusters as their mean vectors, and how similar two are: roughly and quickly, or exactly.

For unit vectors, the mean cosine between two clusters is the dot product of their means.
Their similarity is that, plus half of each one's mean allowance.
"""

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Vectors
from tiltmeter_dagster.text.stories.neighbours import TILE, blocks, pair_cosines


class ClusterMeans:
    """A cluster goes by the row of one of its vectors. It overwrites `vectors`, to save a copy of them."""

    def __init__(self, vectors: Vectors, allowances: Floats) -> None:
        self.sizes, self.bonus = np.ones(len(vectors)), allowances / 2
        self._rough = vectors
        # Only a merged cluster needs double precision, and at most one in two vectors starts one.
        self._precise = np.empty((len(vectors) // 2, vectors.shape[1]))
        self._slot, self._slots_used = np.full(len(vectors), -1), 0

    def merge(self, all_kept: Ints, all_absorbed: Ints) -> None:
        for block in blocks(len(all_kept), TILE):
            kept, absorbed = all_kept[block], all_absorbed[block]
            share = self.sizes[absorbed] / (self.sizes[kept] + self.sizes[absorbed])
            means = self._means(kept)
            means += (self._means(absorbed) - means) * share[:, None]
            self.bonus[kept] += (self.bonus[absorbed] - self.bonus[kept]) * share
            self.sizes[kept] += self.sizes[absorbed]
            self._slot[kept] = np.maximum(self._slot[kept], self._slot[absorbed])
            new = kept[self._slot[kept] < 0]
            self._slot[new] = self._slots_used + np.arange(len(new))
            self._slots_used += len(new)
            self._precise[self._slot[kept]] = self._rough[kept] = means

    def rough_pairs(self, ones: Ints, others: Ints) -> Floats:
        return pair_cosines(self._rough, ones, others, np.float32) + self.bonus[ones] + self.bonus[others]

    def rough_table(self, rows: Ints, columns: Ints) -> Vectors:
        table, means = np.empty((len(rows), len(columns)), np.float32), self._rough[rows]
        for tile in blocks(len(columns), TILE):
            table[:, tile] = means @ self._rough[columns[tile]].T + self.bonus[columns[tile]].astype(np.float32)
        table += self.bonus[rows, None].astype(np.float32)
        return table

    def exact_nearest(self, clusters: Ints, candidates: Ints) -> tuple[Ints, Floats]:
        """The most similar other candidate, the first of several, with the same bits from any BLAS."""
        nearest, similarity = clusters.copy(), np.full(len(clusters), -np.inf)
        for block in blocks(len(clusters), TILE):
            rows = clusters[block]
            high, low = _split(self._means(rows))
            for tile in blocks(len(candidates), TILE):
                columns = candidates[tile]
                other_high, other_low = _split(self._means(columns))
                table = high @ other_high.T + (high @ other_low.T + low @ other_high.T)
                table += self.bonus[rows, None] + self.bonus[columns]
                table[rows[:, None] == columns] = -np.inf
                best = table.max(axis=1)
                nearest[block] = np.where(best > similarity[block], columns[table.argmax(axis=1)], nearest[block])
                similarity[block] = np.maximum(best, similarity[block])
        return nearest, similarity

    def _means(self, clusters: Ints) -> Floats:
        means, slots = self._rough[clusters].astype(np.float64), self._slot[clusters]
        means[slots >= 0] = self._precise[slots[slots >= 0]]
        return means


def _split(means: Floats) -> tuple[Floats, Floats]:
    """Two parts with so few bits that their dot products are never rounded, in whatever order they are summed.

    That holds for vectors no longer than one, of up to 4,096 dimensions.
    """
    high = np.rint(means * 2.0**26) * 2.0**-26
    return high, np.rint((means - high) * 2.0**47) * 2.0**-47
