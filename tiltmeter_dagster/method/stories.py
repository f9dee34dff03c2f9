"""Grouping articles into stories: average linkage on cosine distance (D3).

For unit vectors, the mean cosine between two clusters is the dot product of their mean vectors.
Merging mutual nearest neighbours in rounds therefore gives the clusters of the textbook algorithm
without its n × n matrix, which for a fortnight of busy feeds takes gigabytes.

On a crowded subject, articles about different events are alike; on a quiet one, articles about the same event
may share little. So the fewer close neighbours an article has, the more its distances are shortened.
"""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.method.arrays import Floats, Ints, Vectors

_BLOCK_ROWS = 512
_NEIGHBOURS = 10
# Their mean cosine on a quiet and on a crowded subject. Without the upper end, a big story would split itself.
_QUIET, _CROWDED = 0.3, 0.45


@dataclass(frozen=True)
class Clusters:
    of_article: Ints

    @property
    def count(self) -> int:
        return int(self.of_article.max()) + 1


def cluster(vectors: Vectors, max_distance: float, quiet_allowance: float = 0) -> Clusters:
    """Neither the order of the vectors nor copies of one change the clusters or their numbers."""
    rows = np.ascontiguousarray(vectors).view(f"V{vectors[0].nbytes}")[:, 0]
    _, first, copy_of = np.unique(rows, return_index=True, return_inverse=True)
    distinct = vectors[first]
    # A last column holds the allowance: the mean of a cluster's is again all that is needed.
    means = np.column_stack([distinct, quiet_allowance * quietness(distinct) if quiet_allowance else [0] * len(first)])
    roots = _merge(means.astype(np.float64), np.ones(len(first)), 1 - max_distance)
    return Clusters(np.unique(roots, return_inverse=True)[1][copy_of])


def quietness(vectors: Vectors) -> Floats:
    """How far each vector's nearest neighbours fall short of a crowd."""
    closeness, neighbours = np.zeros(len(vectors)), min(_NEIGHBOURS, len(vectors) - 1)
    exact = vectors.astype(np.float64)
    for first in range(0, len(vectors) if neighbours else 0, _BLOCK_ROWS):
        cosines = exact[first : first + _BLOCK_ROWS] @ exact.T
        np.fill_diagonal(cosines[:, first:], -np.inf)
        cosines.partition(-neighbours, axis=1)
        closeness[first : first + _BLOCK_ROWS] = cosines[:, -neighbours:].mean(axis=1)
    return _CROWDED - np.clip(closeness, _QUIET, _CROWDED)


def _merge(means: Floats, sizes: Floats, least_similarity: float) -> Ints:
    roots = np.arange(len(means))
    nearest, similarity = roots.copy(), np.zeros(len(means))
    active = outdated = roots.copy()
    while len(active) > 1:
        nearest[outdated], similarity[outdated] = _nearest(means, outdated, active)
        # A mean of similarities never exceeds the largest, so a cluster with no near neighbour is final.
        active = active[similarity[active] > least_similarity]
        if not len(active):
            break
        kept = active[(nearest[nearest[active]] == active) & (active < nearest[active])]
        if not len(kept):  # rounding can leave a ring of near-ties with no mutual pair
            kept = active[[similarity[active].argmax()]]
        absorbed = nearest[kept]
        total = sizes[kept] + sizes[absorbed]
        means[kept] += (means[absorbed] - means[kept]) * (sizes[absorbed] / total)[:, None]
        sizes[kept] = total
        renamed = np.arange(len(means))
        renamed[absorbed] = kept
        roots = renamed[roots]
        active = np.setdiff1d(active, absorbed)
        outdated = active[np.isin(nearest[active], kept) | ~np.isin(nearest[active], active)]
    return roots


def _nearest(means: Floats, clusters: Ints, candidates: Ints) -> tuple[Ints, Floats]:
    nearest, similarity = np.empty_like(clusters), np.empty(len(clusters))
    candidate_means = means[candidates]
    allowances = candidate_means[:, -1] / 2
    for first in range(0, len(clusters), _BLOCK_ROWS):
        block = slice(first, first + _BLOCK_ROWS)
        cosines = means[clusters[block], :-1] @ candidate_means[:, :-1].T + allowances
        rows = np.arange(len(cosines))
        cosines[rows, np.searchsorted(candidates, clusters[block])] = -np.inf
        best = cosines.argmax(axis=1)
        nearest[block], similarity[block] = candidates[best], cosines[rows, best]
    return nearest, similarity + means[clusters, -1] / 2
