"""The steps from the corpus to a window's ratings and evidence. None reads a rater's value.

One with a group is a Dagster asset, and its docstring is what the UI says of it. The signals are in lean/signals/.
"""

from dataclasses import replace
from datetime import date

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Vectors, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.events.document import Events
from tiltmeter_dagster.events.finding import find_events
from tiltmeter_dagster.lean import combining, coverage, language, scale
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, count_article_phrases, political_articles
from tiltmeter_dagster.lean.bootstrap import Intervals, bootstrap_intervals
from tiltmeter_dagster.lean.checks import Checks, run_checks
from tiltmeter_dagster.lean.combining import Parts, Signals
from tiltmeter_dagster.lean.correspondence import Axes, correspondence_axes
from tiltmeter_dagster.lean.coverage import Coverage
from tiltmeter_dagster.lean.language import Language
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, count_member_phrases
from tiltmeter_dagster.lean.orientation import Orientation, orient
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.pipeline.evidence import Evidence, Quoter, gather_evidence, quoter_of
from tiltmeter_dagster.pipeline.manifest import manifest_for, scorable_manifest
from tiltmeter_dagster.pipeline.ratings import Ratings, build_ratings, rate_outlets
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, reference_for
from tiltmeter_dagster.pipeline.scale_file import COUNTED_WITH, ready_scale
from tiltmeter_dagster.pipeline.speech_examples import SpeechExamples, find_examples
from tiltmeter_dagster.pipeline.texts import Readings, SpeechPhrases, Texts
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text.stories import likeness
from tiltmeter_dagster.text.stories.clusters import Clusters, QuietAllowance, cluster

_ELIGIBILITY = ("min_articles", "max_unseen_share")
_WORDING = ("anchor", "phrases", "read_words", "read_quotations", "read_furniture")


@step(*COUNTED_WITH, "speech_days", "statement_days", group="congress")
def reference_corpus(method: Method, corpus: Corpus, last_day: date) -> ReferenceCorpus:
    """The two parties' speeches and statements of the two years up to the window's last day, and who made each.

    In a home without speeches, the ready scale stands in for them, and nothing can be released.
    """
    return reference_for(corpus, last_day, method)


@step("anchor", "phrases")
def speech_phrases(method: Method, texts: Texts, reference_corpus: ReferenceCorpus) -> SpeechPhrases:
    return texts.read_speeches(reference_corpus.texts, method)


@step("anchor", "phrases", "min_members_per_phrase", group="congress")
def member_phrases(method: Method, reference_corpus: ReferenceCorpus, speech_phrases: SpeechPhrases) -> MemberPhrases:
    """In how many speeches and statements each member used each phrase that several members use."""
    if reference_corpus.ready_scale:
        return ready_scale().counts
    members, spoken_by = reference_corpus.speakers, np.array(reference_corpus.speaker_of_text)
    is_statement = np.arange(len(spoken_by)) >= len(reference_corpus.speeches)
    return count_member_phrases(members, spoken_by, is_statement, speech_phrases.lexicon, speech_phrases.found, method)


@step(*scale.SCALE_SETTINGS, group="congress")
def party_phrases(method: Method, member_phrases: MemberPhrases) -> PartyPhrases:
    """A lean for each phrase, on a scale whose zero and unit come from Congress. Negative is Democratic.

    It includes a test of whether such leans tell the parties of held-out members apart.
    """
    return scale.party_phrases(member_phrases, method)


@step()
def listed_articles(corpus: Corpus, panel: Panel, window: Window) -> Manifest:
    """Also of days that could not be scored."""
    return manifest_for(corpus, panel, window)


@step(*_ELIGIBILITY, group="stories")
def snapshot_manifest(method: Method, corpus: Corpus, panel: Panel, listed_articles: Manifest) -> Manifest:
    """Exactly which articles the window is scored on: outlet, URL, headline, times and the text's SHA-256."""
    return scorable_manifest(corpus, panel, method, listed_articles)


@step(
    *("max_text_words", "boilerplate_paragraph_repeats", "boilerplate_repeats", "boilerplate_run_words"),
    *("boilerplate_share", "slogan_share"),
    group="stories",
)
def blind_read(method: Method, texts: Texts, panel: Panel, snapshot_manifest: Manifest) -> Readings:
    """Each article as it is measured: without its outlet's name and domain, its byline and boilerplate."""
    return texts.read_articles(panel, snapshot_manifest.articles, method)


@step(*_WORDING, "depth_starts", group="stories")
def article_phrases(
    method: Method, snapshot_manifest: Manifest, blind_read: Readings, member_phrases: MemberPhrases
) -> ArticlePhrases:
    """Which of Congress's phrases each article uses outside quotations, and how near the top."""
    outlets = snapshot_manifest.outlet_of_article()
    return count_article_phrases(blind_read.articles, outlets, member_phrases.vocabulary, method)


@step("embedding_model", "lede_words")
def meaning_vectors(method: Method, texts: Texts, blind_read: Readings) -> Vectors:
    """Embeds whatever the vector cache lacks: Dagster will run a window whose days were never materialised."""
    passages = [reading.passage(method.lede_words) for reading in blind_read.articles]
    return texts.vectors.vectors(method.embedding_model, passages)


@step("anchor", "compared_words", "word_dimensions")
def word_vectors(method: Method, blind_read: Readings) -> Vectors:
    return likeness.word_vectors(blind_read.articles, method)


@step(
    *("word_share", "story_distance", "quiet_allowance", "quiet_neighbours", "quiet_cosine", "crowded_cosine"),
    group="stories",
)
def story_clusters(method: Method, meaning_vectors: Vectors, word_vectors: Vectors) -> Clusters:
    """The window's articles, grouped into stories: average linkage on how far apart they are in meaning and words."""
    quiet = QuietAllowance(method.quiet_allowance, method.quiet_neighbours, method.quiet_cosine, method.crowded_cosine)
    vectors = likeness.story_vectors(meaning_vectors, word_vectors, method.word_share)
    return cluster(vectors, method.story_distance, quiet)


@step(*_ELIGIBILITY, "political_share", "political_story_share", "unseen_ridge", group="stories")
def coverage_matrix(
    method: Method,
    snapshot_manifest: Manifest,
    article_phrases: ArticlePhrases,
    member_phrases: MemberPhrases,
    story_clusters: Clusters,
) -> Coverage:
    """Which outlet covered which story. A story is a cluster with articles from at least two outlets."""
    political = political_articles(article_phrases, member_phrases.vocabulary, method.political_share)
    return coverage.coverage_matrix(snapshot_manifest, political, article_phrases.is_copy, story_clusters, method)


@step("leading_axes", group="stories")
def ca_axis(method: Method, coverage_matrix: Coverage) -> Axes:
    """The leading axes of a correspondence analysis of political stories. They have no left or right yet.

    On real news the first axis mostly measures the mix of topics. It is reported, but it is not the score.
    """
    return correspondence_axes(coverage_matrix.matrix, method.leading_axes)


@step(
    *(*_ELIGIBILITY, "min_political_share", "min_phrases", "political_share", "party_name_credit", "depth_credit"),
    *language.ESTIMATE_SETTINGS,
    group="scores",
)
def language_scores(
    method: Method,
    snapshot_manifest: Manifest,
    article_phrases: ArticlePhrases,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    story_clusters: Clusters,
) -> Language:
    """How far each outlet's political articles use one party's phrases, with every use that was counted."""
    vocabulary, leans = member_phrases.vocabulary, party_phrases.leans
    return language.language_scores(snapshot_manifest, article_phrases, vocabulary, leans, story_clusters, method)


@step()
def direct_lean(direct_signals: Signals) -> Floats:
    return combining.lean(direct_signals, combining.observed(direct_signals))


@step("score", group="scores")
def orientation(method: Method, signals: Signals, party_phrases: PartyPhrases) -> Orientation:
    """The coverage axes, pointed left and right by congressional language, and the joined score.

    Story selection counts only as far as it agrees with language beyond chance.
    """
    return orient(signals, party_phrases.held_out, method)


@step("score", "bootstrap_rounds", "widen_small_samples", "seed", group="scores")
def bootstrap_cis(method: Method, signals: Signals, orientation: Orientation) -> Intervals:
    """A 95% interval for each score, from scoring the window again on other draws of stories and of members."""
    return bootstrap_intervals(signals, orientation.score, method)


@step()
def scores_with_parties_swapped(
    evaluation: Evaluation, article_phrases: ArticlePhrases, member_phrases: MemberPhrases, orientation: Orientation
) -> Floats:
    """As if every article named one party for the other. The stories stay as they are."""
    swapped = replace(article_phrases, phrase=member_phrases.vocabulary.swapped[article_phrases.phrase])
    try:
        again: Orientation = evaluation.variant(article_phrases=swapped).value("orientation")
    except NotMeasurable:
        return np.full(len(orientation.score), np.nan)
    return again.score


@step("anchor", "score", "seed", group="scores")
def method_checks(
    method: Method,
    panel: Panel,
    snapshot_manifest: Manifest,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    coverage_matrix: Coverage,
    language_scores: Language,
    signals: Signals,
    scores_with_parties_swapped: Floats,
) -> Checks:
    """The checks that need no rater: held-out members, split halves, swapped party names, and feed scope."""
    articles = np.array([*snapshot_manifest.article_counts().values()], dtype=float)
    political_share = ratio(language_scores.political_articles.astype(float), articles)
    stories, swapped = int(coverage_matrix.political.sum()), scores_with_parties_swapped
    return run_checks(signals, member_phrases.speakers, party_phrases, stories, swapped, political_share, panel, method)


@step(*(name for name in Method.model_fields if name != "sweep"), group="scores")
def ratings(
    method: Method,
    method_version: int,
    panel: Panel,
    snapshot_manifest: Manifest,
    reference_corpus: ReferenceCorpus,
    article_phrases: ArticlePhrases,
    language_scores: Language,
    orientation: Orientation,
    bootstrap_cis: Intervals,
    method_checks: Checks,
) -> Ratings:
    """The content of ratings.json: each outlet's score, interval and signals, or why it has none. Ungated."""
    outlets = rate_outlets(
        snapshot_manifest, article_phrases, language_scores, orientation, bootstrap_cis, panel, method
    )
    return build_ratings(
        outlets, snapshot_manifest, reference_corpus, orientation, method_checks, panel, method, method_version
    )


@step(*_ELIGIBILITY, "anchor", "embedding_model", group="evidence")
def news_events(
    method: Method,
    snapshot_manifest: Manifest,
    blind_read: Readings,
    meaning_vectors: Vectors,
    story_clusters: Clusters,
) -> Events:
    """Stories grouped into events, which of those are political, and who was absent from each. No score reads them."""
    return find_events(snapshot_manifest, blind_read.articles, meaning_vectors, story_clusters, method)


@step(*_WORDING)
def quoter(method: Method, blind_read: Readings) -> Quoter:
    return quoter_of(blind_read.articles, method)


@step("score")
def score_parts(method: Method, coverage_matrix: Coverage, signals: Signals) -> Parts:
    return combining.parts_of_scores(signals, coverage_matrix.story_clusters, method)


@step("score")
def cluster_parts(method: Method, signals: Signals) -> sparse.csr_array:
    return combining.parts_by_cluster(signals, method)


@step(group="evidence")
def outlet_evidence(
    snapshot_manifest: Manifest,
    story_clusters: Clusters,
    coverage_matrix: Coverage,
    article_phrases: ArticlePhrases,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    language_scores: Language,
    orientation: Orientation,
    score_parts: Parts,
    cluster_parts: sparse.csr_array,
    quoter: Quoter,
    news_events: Events | None,
) -> Evidence:
    """The stories and phrases that moved each outlet most, each way, as headlines and short quotations."""
    return gather_evidence(
        snapshot_manifest,
        story_clusters,
        coverage_matrix,
        article_phrases,
        member_phrases,
        party_phrases,
        language_scores,
        orientation,
        score_parts,
        cluster_parts,
        quoter,
        news_events,
    )


@step("anchor", group="evidence")
def speech_examples(
    method: Method,
    corpus: Corpus,
    reference_corpus: ReferenceCorpus,
    speech_phrases: SpeechPhrases,
    member_phrases: MemberPhrases,
    outlet_evidence: Evidence,
) -> SpeechExamples:
    """For each phrase that the pages show, a speech or statement that uses it."""
    if reference_corpus.ready_scale:
        return SpeechExamples(examples={})
    shown = outlet_evidence.phrases_shown()
    return find_examples(corpus, speech_phrases, reference_corpus, member_phrases, shown, method.anchor)
