"""Which stories and phrases moved each outlet's score, and which way (D10). Positive is rightward."""

import numpy as np

from tiltmeter_dagster.method.arrays import Floats, group_sums, ratio
from tiltmeter_dagster.method.coverage import Coverage
from tiltmeter_dagster.method.language import Language, balanced
from tiltmeter_dagster.method.orientation import Signals
from tiltmeter_dagster.method.stories import Clusters


def pull_of_uses(language: Language, leans: Floats) -> Floats:
    """Each use's part in its outlet's language score. An outlet's parts add up to that score."""
    uses, estimate = language.uses, language.estimate
    within_report = uses.credit / group_sums(uses.report, uses.credit, len(estimate.part))[uses.report]
    pulls = within_report * estimate.share[uses.report] * balanced(leans[uses.phrase], estimate.left_factor)
    # What was taken off a report, as usual for its story or as over the limit, is spread over its uses.
    taken_off = group_sums(uses.report, pulls, len(estimate.part)) - estimate.part
    return pulls - within_report * taken_off[uses.report]


def pull_of_stories(clusters: Clusters, coverage: Coverage, language: Language, signals: Signals) -> Floats:
    """Outlets × stories: the outlet's wording of the story, and its choice to cover or skip it."""
    wording = language.by_cluster(language.estimate.part, clusters.count)
    counts = coverage.matrix
    attention = ratio(counts, counts.sum(axis=1, keepdims=True)) - ratio(counts.sum(axis=0), counts.sum())
    weight = np.where(np.isnan(signals.selection), 0.0, signals.selection_weight)[:, None]
    pulls: Floats = weight * attention * signals.story_pull
    pulls += (1 - weight) * wording[:, coverage.story_clusters].toarray()
    return pulls
