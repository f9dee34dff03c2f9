"""Grouping articles into stories: average linkage on cosine distance (D3).

On a crowded subject, articles about different events are alike; on a quiet one, articles about the same event
may share little. So the fewer close neighbours an article has, the more its distances are shortened.
"""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Vectors
from tiltmeter_dagster.text.stories.linkage import link
from tiltmeter_dagster.text.stories.neighbours import TILE, Neighbours, blocks, closeness, nearest_neighbours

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
    distinct, copy_of = _in_order_of_content(vectors)
    near = nearest_neighbours(distinct)
    allowances = quiet_allowance * _quietness(distinct, near) if quiet_allowance else np.zeros(len(distinct))
    roots = link(distinct, allowances, near, 1 - max_distance)
    return Clusters(np.unique(roots, return_inverse=True)[1][copy_of])


def quietness(vectors: Vectors) -> Floats:
    """How far each vector's nearest neighbours fall short of a crowd."""
    return _quietness(vectors, nearest_neighbours(vectors))


def _quietness(vectors: Vectors, near: Neighbours) -> Floats:
    means = np.zeros(len(vectors))
    if (count := min(_NEIGHBOURS, len(vectors) - 1)) > 0:
        means = near.cosine[:, :count].mean(axis=1, dtype=np.float64)
        unclipped = np.flatnonzero((means > _QUIET - near.error) & (means < _CROWDED + near.error))
        means[unclipped] = closeness(vectors, near, unclipped, count)
    return _CROWDED - np.clip(means, _QUIET, _CROWDED)


def _in_order_of_content(vectors: Vectors) -> tuple[Vectors, Ints]:
    """The distinct vectors, sorted by their bytes, and where each went. np.unique would hold three copies."""
    rows = np.ascontiguousarray(vectors).view(f"V{vectors[0].nbytes}")[:, 0]
    order, is_new = np.argsort(rows), np.ones(len(rows), bool)
    for block in blocks(len(rows) - 1, TILE):
        is_new[1:][block] = rows[order[1:][block]] != rows[order[:-1][block]]
    return vectors[order[is_new]], (is_new.cumsum() - 1)[np.argsort(order)]
