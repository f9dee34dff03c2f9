"""The window assets that measure: from the window's articles to ratings.json. None reads a rater's value."""

import dagster as dg

from tiltmeter_dagster.assets import summaries, upstream
from tiltmeter_dagster.assets.collection import embeddings, payloads
from tiltmeter_dagster.assets.partitions import over_the_window
from tiltmeter_dagster.assets.results import SAVED_PER_WINDOW, saved
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases
from tiltmeter_dagster.lean.bootstrap import Intervals
from tiltmeter_dagster.lean.correspondence import Axes, correspondence_axes
from tiltmeter_dagster.lean.coverage import Coverage
from tiltmeter_dagster.lean.language import Language
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.orientation import Orientation, orient
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.pipeline import measuring, steps
from tiltmeter_dagster.pipeline.checks import Checks, run_checks
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.pipeline.ratings import Ratings, build_ratings
from tiltmeter_dagster.pipeline.readings import Readings
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.text.stories.clusters import Clusters


@dg.asset(**SAVED_PER_WINDOW, group_name="stories", deps=[over_the_window(payloads)])
def snapshot_manifest(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], window: dg.ResourceParam[Window]
) -> dg.MaterializeResult[Manifest]:
    """Exactly which articles the window is scored on: outlet, URL, headline, times and the text's SHA-256."""
    manifest = steps.manifest_of(home, home.method, window)
    return saved(manifest, summaries.of_manifest(manifest), upstream.days_behind_manifest(context, home, manifest))


@dg.asset(**SAVED_PER_WINDOW, group_name="stories")
def blind_read(home: dg.ResourceParam[Home], snapshot_manifest: Manifest) -> dg.MaterializeResult[Readings]:
    """Each article as it is measured: without its outlet's name and domain, its byline and boilerplate."""
    readings = Readings(steps.readings_of(home, snapshot_manifest))
    return saved(readings, summaries.of_readings(readings, snapshot_manifest))


@dg.asset(**SAVED_PER_WINDOW, group_name="stories")
def article_phrases(
    home: dg.ResourceParam[Home], snapshot_manifest: Manifest, blind_read: Readings, member_phrases: MemberPhrases
) -> dg.MaterializeResult[ArticlePhrases]:
    """Which of Congress's phrases each article uses in its own voice, and how near the top."""
    found = steps.article_phrases_of(home.method, snapshot_manifest, blind_read.articles, member_phrases)
    return saved(found, summaries.of_article_phrases(found, snapshot_manifest, home.panel))


@dg.asset(**SAVED_PER_WINDOW, group_name="stories", deps=[over_the_window(embeddings)])
def story_clusters(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], snapshot_manifest: Manifest, blind_read: Readings
) -> dg.MaterializeResult[Clusters]:
    """The window's articles, grouped by event: average linkage on how far apart they are in meaning and words."""
    clusters = steps.clusters_of(home, home.method, blind_read.articles)
    days = upstream.days_behind_clusters(context, home, snapshot_manifest)
    return saved(clusters, summaries.of_clusters(clusters, snapshot_manifest), days)


@dg.asset(**SAVED_PER_WINDOW, group_name="stories")
def coverage_matrix(
    home: dg.ResourceParam[Home],
    snapshot_manifest: Manifest,
    article_phrases: ArticlePhrases,
    member_phrases: MemberPhrases,
    story_clusters: Clusters,
) -> dg.MaterializeResult[Coverage]:
    """Which outlet covered which story. A story is a cluster with articles from at least two outlets."""
    coverage = measuring.coverage_of(home.method, snapshot_manifest, article_phrases, member_phrases, story_clusters)
    return saved(coverage, summaries.of_coverage(coverage, home.panel))


@dg.asset(**SAVED_PER_WINDOW, group_name="stories")
def ca_axis(home: dg.ResourceParam[Home], coverage_matrix: Coverage) -> dg.MaterializeResult[Axes]:
    """The leading axes of a correspondence analysis of political stories. They have no left or right yet.

    On real news the first axis mostly measures the mix of topics. It is reported, but it is not the score.
    """
    axes = correspondence_axes(coverage_matrix.matrix, home.method.leading_axes)
    return saved(axes, summaries.of_axes(axes, home.panel))


@dg.asset(**SAVED_PER_WINDOW, group_name="scores")
def language_scores(
    home: dg.ResourceParam[Home],
    snapshot_manifest: Manifest,
    article_phrases: ArticlePhrases,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    story_clusters: Clusters,
) -> dg.MaterializeResult[Language]:
    """How far each outlet's political articles use one party's phrases, with every use that was counted."""
    language = measuring.language_of(
        home.method, snapshot_manifest, article_phrases, member_phrases, party_phrases, story_clusters
    )
    return saved(language, summaries.of_language(language, home.panel))


@dg.asset(**SAVED_PER_WINDOW, group_name="scores")
def orientation(
    home: dg.ResourceParam[Home], ca_axis: Axes, language_scores: Language, party_phrases: PartyPhrases
) -> dg.MaterializeResult[Orientation]:
    """The coverage axes, pointed left and right by congressional language, and the joined score.

    Story selection counts only as far as it agrees with language beyond chance.
    """
    oriented = orient(ca_axis, language_scores.scores, party_phrases.held_out, home.method)
    return saved(oriented, summaries.of_orientation(oriented, home.panel))


@dg.asset(**SAVED_PER_WINDOW, group_name="scores")
def bootstrap_cis(
    home: dg.ResourceParam[Home],
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    story_clusters: Clusters,
    coverage_matrix: Coverage,
    language_scores: Language,
    orientation: Orientation,
) -> dg.MaterializeResult[Intervals]:
    """A 95% interval for each score, from scoring the window again on other draws of stories and of members."""
    intervals = measuring.intervals_of(
        home.method, member_phrases, party_phrases, story_clusters, coverage_matrix, language_scores, orientation
    )
    return saved(intervals, summaries.of_intervals(intervals, home.panel, home.method))


@dg.asset(**SAVED_PER_WINDOW, group_name="scores")
def method_checks(
    home: dg.ResourceParam[Home],
    snapshot_manifest: Manifest,
    article_phrases: ArticlePhrases,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    story_clusters: Clusters,
) -> dg.MaterializeResult[Checks]:
    """The checks that need no rater: held-out members, split halves, swapped party names, and feed scope."""
    inputs = (snapshot_manifest, article_phrases, member_phrases, party_phrases, story_clusters)
    checks = run_checks(measuring.measure(home.method, *inputs), home.panel)
    return saved(checks, summaries.of_checks(checks))


@dg.asset(**SAVED_PER_WINDOW, group_name="scores")
def ratings(
    home: dg.ResourceParam[Home],
    snapshot_manifest: Manifest,
    reference_corpus: ReferenceCorpus,
    language_scores: Language,
    orientation: Orientation,
    bootstrap_cis: Intervals,
    method_checks: Checks,
) -> dg.MaterializeResult[Ratings]:
    """The content of ratings.json: each outlet's score, interval and signals, or why it has none. Ungated."""
    built = build_ratings(
        snapshot_manifest,
        reference_corpus,
        language_scores,
        orientation,
        bootstrap_cis,
        method_checks,
        home.panel,
        home.method,
    )
    return saved(built, summaries.of_ratings(built))
