"""95% intervals: score the window again and again, on other stories and on other members' words (D6)."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.method.arrays import Floats, group_sums, ratio
from tiltmeter_dagster.method.congress import PartyPhrases, leans_without_each_fold
from tiltmeter_dagster.method.correspondence import correspondence_axes
from tiltmeter_dagster.method.coverage import Coverage
from tiltmeter_dagster.method.language import Language, estimate
from tiltmeter_dagster.method.member_phrases import MemberPhrases
from tiltmeter_dagster.method.orientation import Orientation, Signals, join
from tiltmeter_dagster.method.settings import Method
from tiltmeter_dagster.method.stories import Clusters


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

    def signals(self, times: Floats, language_shift: Floats | float = 0.0) -> Signals:
        heard = self._shares @ times
        language = np.where(heard > 0, ratio(self._parts @ times, heard), np.nan) + language_shift
        # Drawing a story twice and doubling its column give the same axes.
        axes = correspondence_axes(self._matrix * times[self._story_clusters], self._method.leading_axes)
        return join(axes, language, self._chance_level, self._method)


def weight_errors(counts: MemberPhrases, congress: PartyPhrases, language: Language, method: Method) -> Floats:
    """Folds × outlets. Summed with standard normal factors, they vary as the jackknife says that language does."""
    replicates = leans_without_each_fold(counts, congress, method)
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
    for draw in draws:
        times_drawn = np.bincount(random.integers(count, size=count), None, count).astype(float)
        draw[:] = resampler.signals(times_drawn, random.standard_normal(len(errors)) @ errors).score

    # A round that cannot place an outlet says nothing about it: count it at both extremes.
    low = np.quantile(np.nan_to_num(draws, nan=-1), 0.025, axis=0)
    high = np.quantile(np.nan_to_num(draws, nan=1), 0.975, axis=0)
    return Intervals(np.minimum(low, score), np.maximum(high, score), draws)
