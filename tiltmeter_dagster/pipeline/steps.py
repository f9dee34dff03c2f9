"""The steps of scoring that read the home. The assets and the sweep both go through these."""

from collections.abc import Sequence

from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, count_article_phrases
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.pipeline.evidence import Evidence
from tiltmeter_dagster.pipeline.manifest import Manifest, manifest_for, scorable_manifest
from tiltmeter_dagster.pipeline.measuring import clusters_from
from tiltmeter_dagster.pipeline.memo import remembered
from tiltmeter_dagster.pipeline.readings import read_articles
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, member_phrases_in, select_speeches
from tiltmeter_dagster.pipeline.speech_examples import SpeechExamples, find_examples
from tiltmeter_dagster.pipeline.spoken import Spoken, read_speeches
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.embedding.cache import VectorCache
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters
from tiltmeter_dagster.text.stories.likeness import word_vectors


@remembered
def any_manifest_of(home: Home, days: Window) -> Manifest:
    """Also of days that could not be scored."""
    with open_corpus(home.corpus_file) as corpus:
        return manifest_for(corpus, home.panel, days)


def manifest_of(home: Home, method: Method, window: Window) -> Manifest:
    with open_corpus(home.corpus_file) as corpus:
        return scorable_manifest(corpus, home.panel, method, any_manifest_of(home, window))


@remembered
def speeches_of(home: Home, method: Method, window: Window) -> ReferenceCorpus:
    with open_corpus(home.corpus_file) as corpus:
        return select_speeches(corpus, window.end, method.speech_days)


@remembered
def readings_of(home: Home, manifest: Manifest) -> list[Reading]:
    with open_corpus(home.corpus_file) as corpus:
        return read_articles(corpus, home.panel, manifest.articles)


@remembered
def _spoken(home: Home, reference: ReferenceCorpus) -> Spoken:
    with open_corpus(home.corpus_file) as corpus:
        return read_speeches(corpus, reference.speeches, home.speech_cache)


@remembered
def member_phrases_of(home: Home, method: Method, reference: ReferenceCorpus) -> MemberPhrases:
    return member_phrases_in(_spoken(home, reference), reference, method.min_members_per_phrase)


def speech_examples_of(
    home: Home, reference: ReferenceCorpus, counts: MemberPhrases, evidence: Evidence
) -> SpeechExamples:
    with open_corpus(home.corpus_file) as corpus:
        return find_examples(corpus, _spoken(home, reference), reference, counts, evidence.phrases_shown())


@remembered
def article_phrases_of(
    method: Method, manifest: Manifest, readings: Sequence[Reading], counts: MemberPhrases
) -> ArticlePhrases:
    return count_article_phrases(readings, manifest.outlet_of_article(), counts.vocabulary, method)


@remembered
def word_vectors_of(readings: Sequence[Reading]) -> Vectors:
    return word_vectors(readings)


def passages_of(method: Method, readings: Sequence[Reading]) -> list[str]:
    return [reading.passage(method.lede_words) for reading in readings]


def vector_cache(home: Home) -> VectorCache:
    return VectorCache(home.vectors_file, home.settings.embedding_device)


def vectors_of(cache: VectorCache, method: Method, readings: Sequence[Reading]) -> tuple[Vectors, Vectors]:
    """Embeds whatever the cache lacks: Dagster will run a window whose days were never materialised."""
    return cache.vectors(method.embedding_model, passages_of(method, readings)), word_vectors_of(readings)


def clusters_of(home: Home, method: Method, readings: Sequence[Reading]) -> Clusters:
    return clusters_from(method, *vectors_of(vector_cache(home), method, readings))
