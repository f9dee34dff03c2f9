"""The steps of scoring that read the home. The assets and the sweep both go through these."""

from collections.abc import Sequence

from tiltmeter_dagster.corpus.store import open_corpus
from tiltmeter_dagster.embedding.cache import VectorCache
from tiltmeter_dagster.home import Home
from tiltmeter_dagster.method.arrays import Vectors
from tiltmeter_dagster.method.article_phrases import ArticlePhrases, count_article_phrases
from tiltmeter_dagster.method.likeness import word_vectors
from tiltmeter_dagster.method.member_phrases import MemberPhrases
from tiltmeter_dagster.method.reading import Reading
from tiltmeter_dagster.method.settings import Method
from tiltmeter_dagster.method.stories import Clusters
from tiltmeter_dagster.scoring.evidence import Evidence
from tiltmeter_dagster.scoring.manifest import Manifest, manifest_for, scorable_manifest
from tiltmeter_dagster.scoring.measuring import clusters_from
from tiltmeter_dagster.scoring.memo import remembered
from tiltmeter_dagster.scoring.readings import read_articles
from tiltmeter_dagster.scoring.reference_corpus import ReferenceCorpus, member_phrases_in, select_speeches
from tiltmeter_dagster.scoring.speech_examples import SpeechExamples, find_examples
from tiltmeter_dagster.scoring.spoken import Spoken, read_speeches
from tiltmeter_dagster.window import Window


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
