"""The steps of scoring that need no text: from a manifest, vectors and phrase counts to the signals."""

from dataclasses import dataclass

from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, political_articles
from tiltmeter_dagster.lean.bootstrap import Intervals, Resampler, bootstrap_intervals, weight_errors
from tiltmeter_dagster.lean.correspondence import Axes, correspondence_axes
from tiltmeter_dagster.lean.coverage import Coverage, coverage_matrix
from tiltmeter_dagster.lean.language import Language, language_scores
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.orientation import Orientation, orient
from tiltmeter_dagster.lean.scale import Leans, PartyPhrases, leans_without_each_fold, party_phrases
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.pipeline.memo import remembered
from tiltmeter_dagster.text.stories.clusters import Clusters, cluster
from tiltmeter_dagster.text.stories.likeness import story_vectors


@remembered
def party_phrases_of(method: Method, counts: MemberPhrases) -> PartyPhrases:
    return party_phrases(counts, method)


@remembered
def fold_leans_of(method: Method, counts: MemberPhrases, congress: PartyPhrases) -> list[Leans]:
    return list(leans_without_each_fold(counts, congress, method))


def clusters_from(method: Method, meanings: Vectors, words: Vectors) -> Clusters:
    return cluster(story_vectors(meanings, words, method.word_share), method.story_distance, method.quiet_allowance)


def coverage_of(
    method: Method, manifest: Manifest, found: ArticlePhrases, counts: MemberPhrases, clusters: Clusters
) -> Coverage:
    return coverage_matrix(
        manifest.outlet_of_article(),
        manifest.seen_at(),
        political_articles(found, counts.vocabulary, method.political_share),
        found.is_copy,
        clusters,
        manifest.eligible(method),
        manifest.unseen_spells(),
    )


def language_of(
    method: Method,
    manifest: Manifest,
    found: ArticlePhrases,
    counts: MemberPhrases,
    congress: PartyPhrases,
    clusters: Clusters,
) -> Language:
    outlets, eligible = manifest.outlet_of_article(), manifest.eligible(method)
    return language_scores(found, counts.vocabulary, congress.leans, outlets, clusters, eligible, method)


def intervals_of(
    method: Method,
    counts: MemberPhrases,
    congress: PartyPhrases,
    clusters: Clusters,
    coverage: Coverage,
    language: Language,
    orientation: Orientation,
) -> Intervals:
    resampler = Resampler(clusters, coverage, language, orientation, method)
    errors = weight_errors(fold_leans_of(method, counts, congress), language, method)
    return bootstrap_intervals(resampler, errors, orientation.signals.score, method)


@dataclass(frozen=True)
class Measurement:
    """What the assets compute one by one, for callers that want it in one go."""

    method: Method
    manifest: Manifest
    found: ArticlePhrases
    counts: MemberPhrases
    congress: PartyPhrases
    clusters: Clusters
    coverage: Coverage
    axes: Axes
    language: Language
    orientation: Orientation

    def intervals(self) -> Intervals:
        return intervals_of(
            self.method, self.counts, self.congress, self.clusters, self.coverage, self.language, self.orientation
        )


def measure(
    method: Method,
    manifest: Manifest,
    found: ArticlePhrases,
    counts: MemberPhrases,
    congress: PartyPhrases,
    clusters: Clusters,
) -> Measurement:
    coverage = coverage_of(method, manifest, found, counts, clusters)
    axes = correspondence_axes(coverage.matrix, method.leading_axes)
    language = language_of(method, manifest, found, counts, congress, clusters)
    orientation = orient(axes, language.scores, congress.held_out, method)
    return Measurement(method, manifest, found, counts, congress, clusters, coverage, axes, language, orientation)
