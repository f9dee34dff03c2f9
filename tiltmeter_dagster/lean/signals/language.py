"""The language signal: an outlet's mean phrase lean (D3)."""

from dataclasses import replace

from tiltmeter_dagster.core.arrays import Floats, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.lean.combining import Signal
from tiltmeter_dagster.lean.language import ESTIMATE_SETTINGS, Language, weight_errors
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.scale import SCALE_SETTINGS, PartyPhrases, leans_without_each_fold
from tiltmeter_dagster.text.stories.clusters import Clusters


@step(*SCALE_SETTINGS, *ESTIMATE_SETTINGS, is_signal=True)
def language(
    method: Method,
    language_scores: Language,
    story_clusters: Clusters,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
) -> Signal:
    def errors() -> Floats:
        return weight_errors(leans_without_each_fold(member_phrases, party_phrases, method), language_scores, method)

    estimate = language_scores.estimate
    parts, shares = (language_scores.by_cluster(each, story_clusters.count) for each in (estimate.part, estimate.share))
    sizes = ratio(shares.sum(axis=1), shares.power(2).sum(axis=1))
    return replace(Signal.mean_of(parts, shares, weight=1), errors=errors, sample_sizes=sizes, is_required=True)
