"""The outlet × story matrix: who covered what (D3)."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.text.stories.clusters import Clusters


@dataclass(frozen=True)
class Coverage:
    story_clusters: Ints  # the cluster behind each column
    ran: Ints  # a row per outlet of the panel: 1 where it ran the story, however many times
    blind: Ints  # 1 where the story broke while we could not see the outlet
    unseen: Floats  # there, the chance that it ran the story after all
    political: Mask  # per story: enough of its articles are

    @property
    def matrix(self) -> Floats:
        """With nothing in the other stories' columns: who runs sport says what kind of feed we read."""
        return (self.ran + self.unseen) * self.political


def shared_clusters(manifest: Manifest, clusters: Clusters, eligible: Mask) -> tuple[Mask, Ints]:
    """Which eligible outlet covered which cluster, and the stories: the clusters that two of them covered."""
    covered = np.zeros((len(eligible), clusters.count), dtype=bool)
    covered[manifest.outlet_of_article(), clusters.of_article] = True
    covered[~eligible] = False
    return covered, np.flatnonzero(covered.sum(axis=0) >= 2)


def articles_in(clusters: Clusters, chosen: Ints) -> list[list[int]]:
    articles: list[list[int]] = [[] for _ in range(clusters.count)]
    for article, cluster in enumerate(clusters.of_article.tolist()):
        articles[cluster].append(article)
    return [articles[cluster] for cluster in chosen.tolist()]


def coverage_matrix(
    manifest: Manifest, is_political: Mask, is_copy: Mask, clusters: Clusters, method: Method
) -> Coverage:
    eligible = manifest.eligible(method)
    covered, stories = shared_clusters(manifest, clusters, eligible)
    if not len(stories):
        raise NotMeasurable(
            "The outlets have no shared stories in this window: no two of them covered the same event. "
            "Widen the window with --start, or add outlets that report on the same news."
        )
    broke = np.full(clusters.count, np.inf)
    np.minimum.at(broke, clusters.of_article, manifest.seen_at())
    ran = covered[:, stories]
    blind = np.zeros_like(ran)
    for outlet, start, end in manifest.unseen_spells():
        blind[outlet] |= (start < broke[stories]) & (broke[stories] <= end)
    unseen = np.zeros(ran.shape)
    for outlet in np.flatnonzero(eligible & blind.any(axis=1)).tolist():
        unseen[outlet] = _chances(ran[outlet], np.delete(ran, outlet, axis=0), blind[outlet], method.unseen_ridge)
    political, articles = (np.bincount(clusters.of_article, each)[stories] for each in (is_political, ~is_copy))
    is_political = political >= method.political_story_share * np.maximum(articles, 1)
    return Coverage(stories, ran.astype(np.int64), blind.astype(np.int64), unseen, is_political)


def _chances(ran: Mask, others: Mask, blind: Mask, ridge: float) -> Floats:
    """How likely one outlet is to have run each story that we could not see, going by who else ran it."""
    predictors = np.column_stack([others.T, np.ones(len(ran))])
    # A story that only one other outlet ran is in the matrix because this one ran it, so it teaches nothing.
    informative = others.sum(axis=0) >= 2
    known = predictors[informative & ~blind]
    coefficients = np.linalg.solve(
        known.T @ known + ridge * np.eye(predictors.shape[1]), known.T @ ran[informative & ~blind]
    )
    expected = np.clip(predictors @ coefficients, 0, 1) * (informative & blind)
    # It may have run some of them later, in our sight. Only the rest is spread over the gaps.
    remaining, gaps = max(expected.sum() - (ran & informative & blind).sum(), 0), expected * ~ran
    chances: Floats = gaps * remaining / max(gaps.sum(), 1e-12)
    return chances
