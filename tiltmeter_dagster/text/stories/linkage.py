"""Average linkage without the n × n matrix: mutual nearest neighbours merge, in rounds.

Each cluster keeps a shortlist, and a ceiling on its similarity to any cluster that is not on it.
A mean never exceeds its largest term, so both stay true as others merge, and few clusters need a new search.
"""

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, Vectors
from tiltmeter_dagster.text.stories.cluster_means import ClusterMeans
from tiltmeter_dagster.text.stories.neighbours import LISTED, Neighbours, blocks, largest

_NOBODY = -1
_SEARCHED_AT_ONCE = 2**23  # pairs


def link(vectors: Vectors, allowances: Floats, near: Neighbours, least_similarity: float) -> Ints:
    """For each vector, the row by which its cluster goes. Ties go to the lower row. It overwrites `vectors`."""
    linkage = _Linkage(ClusterMeans(vectors, allowances), near, least_similarity)
    while linkage.merge_a_round():
        pass
    return linkage.roots


class _Linkage:
    def __init__(self, means: ClusterMeans, near: Neighbours, least_similarity: float) -> None:
        self._means, self._least = means, least_similarity
        self._error = near.error * (1 + 2 * np.abs(means.bonus).max())
        self.roots = np.arange(len(near.index))
        self._nearest, self._outdated = self.roots.copy(), self.roots.copy()
        self._is_active = np.ones(len(self.roots), bool)
        # The second half of a row takes in the list of a cluster that is absorbed.
        self._listed = np.full((len(self.roots), 2 * LISTED), _NOBODY)
        self._similarity = np.full((len(self.roots), LISTED), -np.inf)
        self._ceiling = near.cosine[:, -1] + means.bonus + means.bonus.max() + self._error
        self._shortlist(self.roots, near.index, near.cosine + means.bonus[:, None] + means.bonus[near.index])

    def merge_a_round(self) -> bool:
        self._find_nearest(self._outdated)
        active, nearest = np.flatnonzero(self._is_active), self._nearest
        if len(active) < 2:
            return False
        kept = active[(nearest[nearest[active]] == active) & (active < nearest[active])]
        if not len(kept):  # ties can leave a ring with no mutual pair
            kept = active[[self._means.exact_nearest(active, active)[1].argmax()]]
        absorbed = nearest[kept]
        self._merge(kept, absorbed)
        active = np.flatnonzero(self._is_active)
        self._outdated = active[np.isin(nearest[active], kept) | ~self._is_active[nearest[active]]]
        self._update_lists(self._outdated)
        return True

    def _merge(self, kept: Ints, absorbed: Ints) -> None:
        both = np.stack([kept, absorbed])
        self._ceiling[kept] = np.average(self._ceiling[both], axis=0, weights=self._means.sizes[both])
        self._listed[kept, LISTED:] = self._listed[absorbed, :LISTED]
        self._means.merge(kept, absorbed)
        self._is_active[absorbed] = False
        renamed = np.arange(len(self.roots))
        renamed[absorbed] = kept
        self.roots = renamed[self.roots]

    def _update_lists(self, clusters: Ints) -> None:
        listed = self._listed[clusters]
        listed = np.sort(np.where(listed == _NOBODY, clusters[:, None], self.roots[listed]), axis=1)
        is_first = np.diff(listed, axis=1, prepend=_NOBODY) != 0
        row, place = np.nonzero(is_first & (listed != clusters[:, None]) & self._is_active[listed])
        similarity = np.full(listed.shape, -np.inf)
        similarity[row, place] = self._means.rough_pairs(clusters[row], listed[row, place])
        self._shortlist(clusters, listed, similarity)

    def _shortlist(self, clusters: Ints, candidates: Ints, similarity: Floats) -> None:
        """Keeps the best of the candidates that could merge, and raises the ceiling over the rest."""
        order = np.argsort(-similarity, axis=1)
        candidates, similarity = np.take_along_axis(candidates, order, 1), np.take_along_axis(similarity, order, 1)
        stays = (similarity + self._error > self._least) & (np.arange(order.shape[1]) < LISTED)
        dropped = np.where(stays, -np.inf, similarity).max(axis=1)
        self._ceiling[clusters] = np.maximum(self._ceiling[clusters], dropped + self._error)
        width = min(LISTED, order.shape[1])
        self._listed[clusters], self._similarity[clusters] = _NOBODY, -np.inf
        self._listed[clusters, :width] = np.where(stays, candidates, _NOBODY)[:, :width]
        self._similarity[clusters, :width] = np.where(stays, similarity, -np.inf)[:, :width]

    def _may_miss_the_nearest(self, clusters: Ints) -> Mask:
        ceiling = self._ceiling[clusters]
        may_miss: Mask = (ceiling > self._least) & (ceiling >= self._similarity[clusters, 0] - self._error)
        return may_miss

    def _search(self, clusters: Ints) -> Mask:
        """Lists these clusters' neighbours afresh. Returns who contends in near-ties too wide for a list."""
        active, contends = np.flatnonzero(self._is_active), np.zeros(len(self.roots), bool)
        for block in blocks(len(clusters), max(1, _SEARCHED_AT_ONCE // len(active))):
            rows = clusters[block]
            table = self._means.rough_table(rows, active)
            table[np.arange(len(rows)), np.searchsorted(active, rows)] = -np.inf
            places, similarity = largest(table, LISTED + 1)
            self._ceiling[rows] = -np.inf
            self._shortlist(rows, active[places], similarity.astype(np.float64))
            tied = self._may_miss_the_nearest(rows)
            contends[active] |= (table[tied] >= self._similarity[rows[tied], :1] - 2 * self._error).any(axis=0)
        return contends

    def _find_nearest(self, clusters: Ints) -> None:
        """Also retires those with no neighbour near enough: no later mean can be nearer."""
        contends = self._search(clusters[self._may_miss_the_nearest(clusters)])
        similarity = self._similarity[clusters]
        best, is_listed = similarity[:, 0], self._listed[clusters, 0] != _NOBODY
        close = (similarity >= best[:, None] - 2 * self._error) & (similarity > -np.inf)
        unsure = is_listed & (close[:, 1] | (best - self._error <= self._least))
        contends[self._listed[clusters[unsure], :LISTED][close[unsure]]] = True
        self._nearest[clusters] = np.where(is_listed, self._listed[clusters, 0], clusters)
        self._nearest[clusters[unsure]], best[unsure] = self._means.exact_nearest(
            clusters[unsure], np.flatnonzero(contends)
        )
        self._is_active[clusters] = best > self._least
