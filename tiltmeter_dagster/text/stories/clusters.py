"""Grouping articles into stories: average linkage on cosine distance (D3).

On a crowded subject, articles about different events are alike; on a quiet one, articles about the same event
may share little. So the fewer close neighbours an article has, the more its distances are shortened.
"""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Vectors
from tiltmeter_dagster.text.stories.linkage import link
from tiltmeter_dagster.text.stories.neighbours import TILE, Neighbours, blocks, closeness, nearest_neighbours


@dataclass(frozen=True)
class QuietAllowance:
    strength: float
    neighbours: int
    # Their mean cosine on a quiet and on a crowded subject. Without the upper end, a big story would split itself.
    quiet: float
    crowded: float


@dataclass(frozen=True)
class Clusters:
    of_article: Ints

    @property
    def count(self) -> int:
        return int(self.of_article.max()) + 1


def cluster(vectors: Vectors, max_distance: float, allowance: QuietAllowance | None = None) -> Clusters:
    """Neither the order of the vectors nor copies of one change the clusters or their numbers."""
    distinct, copy_of = _in_order_of_content(vectors)
    near = nearest_neighbours(distinct)
    allowances = shortening(distinct, near, allowance) if allowance and allowance.strength else np.zeros(len(distinct))
    roots = link(distinct, allowances, near, 1 - max_distance)
    return Clusters(np.unique(roots, return_inverse=True)[1][copy_of])


def shortening(vectors: Vectors, near: Neighbours, allowance: QuietAllowance) -> Floats:
    """Each vector's allowance, by how far its nearest neighbours fall short of a crowd."""
    means, quiet, crowded = np.zeros(len(vectors)), allowance.quiet, allowance.crowded
    if (count := min(allowance.neighbours, len(vectors) - 1)) > 0:
        means = near.cosine[:, :count].mean(axis=1, dtype=np.float64)
        unclipped = np.flatnonzero((means > quiet - near.error) & (means < crowded + near.error))
        means[unclipped] = closeness(vectors, near, unclipped, count)
    return allowance.strength * (crowded - np.clip(means, quiet, crowded))


def _in_order_of_content(vectors: Vectors) -> tuple[Vectors, Ints]:
    """The distinct vectors, sorted by their bytes, and where each went. np.unique would hold three copies."""
    rows = np.ascontiguousarray(vectors).view(f"V{vectors[0].nbytes}")[:, 0]
    order, is_new = np.argsort(rows), np.ones(len(rows), bool)
    for block in blocks(len(rows) - 1, TILE):
        is_new[1:][block] = rows[order[1:][block]] != rows[order[:-1][block]]
    return vectors[order[is_new]], (is_new.cumsum() - 1)[np.argsort(order)]
