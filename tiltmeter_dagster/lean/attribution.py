"""Which stories and phrases moved each outlet's score, and which way (D10). Positive is rightward."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, group_sums, ratio
from tiltmeter_dagster.lean.coverage import Coverage
from tiltmeter_dagster.lean.language import Language, balanced
from tiltmeter_dagster.lean.orientation import Signals
from tiltmeter_dagster.text.stories.clusters import Clusters


def pull_of_uses(language: Language, leans: Floats) -> Floats:
    """Each use's part in its outlet's language score. An outlet's parts add up to that score."""
    uses, estimate = language.uses, language.estimate
    within_report = uses.credit / group_sums(uses.report, uses.credit, len(estimate.part))[uses.report]
    pulls = within_report * estimate.share[uses.report] * balanced(leans[uses.phrase], estimate.left_factor)
    # What was taken off a report, as usual for its story or as over the limit, is spread over its uses.
    taken_off = group_sums(uses.report, pulls, len(estimate.part)) - estimate.part
    return pulls - within_report * taken_off[uses.report]


@dataclass(frozen=True)
class Parts:
    """On the published scale. Together they are each outlet's score."""

    stories: Floats  # outlets × stories: its wording of the story, and its choice to cover or skip it
    alone: Floats  # its wording of what no other outlet covered
    start: Floats  # where an outlet that chose stories as the whole panel does would begin


def parts_of_scores(clusters: Clusters, coverage: Coverage, language: Language, signals: Signals) -> Parts:
    wording = language.by_cluster(language.estimate.part, clusters.count)
    shared = wording[:, coverage.story_clusters].toarray()
    counts = coverage.matrix
    attention = ratio(counts, counts.sum(axis=1, keepdims=True)) - ratio(counts.sum(axis=0), counts.sum())
    weight = np.where(np.isnan(signals.selection), 0.0, signals.selection_weight)[:, None]
    stories = weight * attention * signals.story_pull + (1 - weight) * shared
    alone = (1 - weight[:, 0]) * (wording.sum(axis=1) - shared.sum(axis=1))
    # The sum passes through tanh, which shrinks all of its parts alike.
    score = np.nan_to_num(signals.score) if signals.selection_weight < 1 else np.zeros(len(alone))
    shrink = np.where(score == 0, 1, ratio(np.abs(score), np.abs(np.arctanh(score.clip(-0.999999, 0.999999)))))
    stories, alone = stories * shrink[:, None], alone * shrink
    return Parts(stories, alone, signals.score - stories.sum(axis=1) - alone)
