"""Using every core for `score`: while a second process embeds, this one does whatever needs no vector."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date

from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import days, measuring, steps
from tiltmeter_dagster.pipeline.memo import remembering
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.embedding.background import Embedder, background_embedder

# A smaller window has too little to do meanwhile to pay for a process.
_FEWEST_ARTICLES = 2000


@contextmanager
def head_start(home: Home, window: Window, today: date) -> Iterator[None]:
    """Within it, the window's runs find those steps done, and the vectors on their way."""
    with ExitStack() as stack:
        stack.enter_context(remembering(home))
        if window.end <= today and _is_large(home, window):  # a later window is about to be refused
            embedder = stack.enter_context(background_embedder())
            with suppress(NotMeasurable):  # the runs will meet it too, and report it
                _begin(home, window, embedder)
        yield


def _is_large(home: Home, window: Window) -> bool:
    with open_corpus(home.corpus_file) as corpus:
        return queries.has_articles(corpus, window, _FEWEST_ARTICLES)


def _begin(home: Home, window: Window, embedder: Embedder) -> None:
    method = home.method
    reference, manifest = steps.speeches_of(home, method, window), steps.manifest_of(home, method, window)
    readings = steps.readings_of(home, manifest)
    embedder.begin(steps.vector_cache(home), method.embedding_model, steps.passages_of(method, readings))
    days.articles_by_day(home, window)
    counts = steps.member_phrases_of(home, method, reference)
    measuring.fold_leans_of(method, counts, measuring.party_phrases_of(method, counts))
    steps.article_phrases_of(method, manifest, readings, counts)
    steps.word_vectors_of(readings)
