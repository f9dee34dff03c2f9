"""95% intervals: score the window again and again, on other stories and on other members' words (D6)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, group_sums, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.coverage import Coverage
from tiltmeter_dagster.lean.language import Language, estimate
from tiltmeter_dagster.lean.many_rounds import scores_of_rounds
from tiltmeter_dagster.lean.orientation import Orientation
from tiltmeter_dagster.lean.scale import Leans
from tiltmeter_dagster.text.stories.clusters import Clusters

_MOST_CELLS = 1_000_000


@dataclass(frozen=True)
class Intervals:
    low: Floats
    high: Floats
    draws: Floats  # rounds × outlets


class Resampler:
    """Scores the window with each cluster counted any number of times.

    Every cluster is a unit, shared or not, because articles on one event are not independent.
    """

    def __init__(
        self, clusters: Clusters, coverage: Coverage, language: Language, orientation: Orientation, method: Method
    ) -> None:
        self.cluster_count, self._method = clusters.count, method
        self._chance_level = orientation.selection_agreement.chance_level
        self._parts = language.by_cluster(language.estimate.part, clusters.count)
        self._shares = language.by_cluster(language.estimate.share, clusters.count)
        self._matrix = coverage.matrix[:, coverage.political]
        self._story_clusters = coverage.story_clusters[coverage.political]

    @property
    def rounds_at_once(self) -> int:
        return max(_MOST_CELLS // max(self._matrix.size, self.cluster_count), 1)

    def scores(self, times: Floats, language_shift: Floats | float = 0.0) -> Floats:
        """Rounds × outlets, from rounds × clusters."""
        heard = (self._shares @ times.T).T
        language = np.where(heard > 0, ratio((self._parts @ times.T).T, heard), np.nan) + language_shift
        stories = times[:, self._story_clusters]
        return scores_of_rounds(self._matrix, stories, language, self._chance_level, self._method)


def weight_errors(replicates: Iterable[Leans], language: Language, method: Method) -> Floats:
    """Folds × outlets. Summed with standard normal factors, they vary as the jackknife says that language does."""
    outlet, count = language.uses.outlet_of_report, len(language.scores)
    parts = np.array([estimate(language.uses, leans, count, method).part for leans in replicates])
    parts = (parts - parts.mean(axis=0)) * np.sqrt(1 - 1 / len(parts))
    errors: Floats = np.array([group_sums(outlet, each, count) for each in parts])
    # A wrong weight that meets one story by chance is already in the spread of the stories. Count it only once.
    by_chance = group_sums(outlet, ((parts - language.estimate.share * errors[:, outlet]) ** 2).sum(axis=0), count)
    variance = (errors**2).sum(axis=0)
    return errors * np.sqrt(ratio(np.maximum(variance - by_chance, 0), variance))


def bootstrap_intervals(resampler: Resampler, errors: Floats, score: Floats, method: Method) -> Intervals:
    random, count = np.random.default_rng(method.seed), resampler.cluster_count
    draws = np.empty((method.bootstrap_rounds, len(score)))
    for first in range(0, len(draws), resampler.rounds_at_once):
        batch = draws[first : first + resampler.rounds_at_once]
        times, factors = np.empty((len(batch), count)), np.empty((len(batch), len(errors)))
        for at in range(len(batch)):  # in turn, so that the draws do not depend on the size of a batch
            times[at] = np.bincount(random.integers(count, size=count), None, count)
            factors[at] = random.standard_normal(len(errors))
        batch[:] = resampler.scores(times, factors @ errors)

    # A round that cannot place an outlet says nothing about it: count it at both extremes.
    low = np.quantile(np.nan_to_num(draws, nan=-1), 0.025, axis=0)
    high = np.quantile(np.nan_to_num(draws, nan=1), 0.975, axis=0)
    return Intervals(np.minimum(low, score), np.maximum(high, score), draws)
