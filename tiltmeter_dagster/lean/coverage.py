"""The outlet × story matrix: who covered what (D3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.text.stories.clusters import Clusters

MIN_OUTLETS = 3


@dataclass(frozen=True)
class Coverage:
    story_clusters: Ints  # the cluster behind each column
    ran: Ints  # a row per outlet of the panel: 1 where it ran the story, however many times
    blind: Ints  # 1 where the story broke while we could not see the outlet
    unseen: Floats  # there, the chance that it ran the story after all
    political: Mask  # per story: at least half of its articles are

    @property
    def matrix(self) -> Floats:
        """With nothing in the other stories' columns: who runs sport says what kind of feed we read."""
        return (self.ran + self.unseen) * self.political


def coverage_matrix(
    outlet_of_article: Ints,
    seen_at: Floats,
    is_political: Mask,
    is_copy: Mask,
    clusters: Clusters,
    eligible: Mask,
    unseen_spells: Sequence[tuple[int, float, float]],
) -> Coverage:
    """A story is a cluster that two of the eligible outlets covered. A spell is an outlet, a start and an end."""
    covered = np.zeros((len(eligible), clusters.count), dtype=bool)
    covered[outlet_of_article, clusters.of_article] = True
    covered[~eligible] = False
    stories = np.flatnonzero(covered.sum(axis=0) >= 2)
    if not len(stories):
        raise NotMeasurable(
            "The outlets have no shared stories in this window: no two of them covered the same event. "
            "Widen the window with --start, or add outlets that report on the same news."
        )
    broke = np.full(clusters.count, np.inf)
    np.minimum.at(broke, clusters.of_article, seen_at)
    ran = covered[:, stories]
    blind = np.zeros_like(ran)
    for outlet, start, end in unseen_spells:
        blind[outlet] |= (start < broke[stories]) & (broke[stories] <= end)
    unseen = np.zeros(ran.shape)
    for outlet in np.flatnonzero(eligible & blind.any(axis=1)).tolist():
        unseen[outlet] = _chances(ran[outlet], np.delete(ran, outlet, axis=0), blind[outlet])
    political, articles = (np.bincount(clusters.of_article, each)[stories] for each in (is_political, ~is_copy))
    return Coverage(
        stories, ran.astype(np.int64), blind.astype(np.int64), unseen, 2 * political >= np.maximum(articles, 1)
    )


def _chances(ran: Mask, others: Mask, blind: Mask) -> Floats:
    """How likely one outlet is to have run each story that we could not see, going by who else ran it."""
    company = np.column_stack([others.T, np.ones(len(ran))])
    # A story that only one other outlet ran is in the matrix because this one ran it, so it teaches nothing.
    telling = others.sum(axis=0) >= 2
    known = company[telling & ~blind]
    habits = np.linalg.solve(known.T @ known + np.eye(company.shape[1]), known.T @ ran[telling & ~blind])
    expected = np.clip(company @ habits, 0, 1) * (telling & blind)
    # It may have run some of them later, in our sight. Only the rest is spread over the gaps.
    owed, gaps = max(expected.sum() - (ran & telling & blind).sum(), 0), expected * ~ran
    chances: Floats = gaps * owed / max(gaps.sum(), 1e-12)
    return chances
