"""Going back to the text: published vectors and counts could be forged, and only the articles can show it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.formats.cuts import kept_spans, reading_from
from tiltmeter_dagster.formats.inputs import PHRASES, Inputs, phrases_file
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, count_article_phrases
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evidence import quoter
from tiltmeter_dagster.pipeline.readings import read_articles
from tiltmeter_dagster.pipeline.reference_corpus import member_phrases_in, select_speeches
from tiltmeter_dagster.pipeline.speech_examples import find_examples
from tiltmeter_dagster.pipeline.spoken import read_speeches
from tiltmeter_dagster.release.verification.differences import VECTOR_TOLERANCE, first_other_row, must_match
from tiltmeter_dagster.release.verification.scores import compare_evidence
from tiltmeter_dagster.release.verification.subject import NO_CORPUS, Done, Omitted, Subject
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Payload
from tiltmeter_dagster.text.embedding.cache import VectorCache
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.likeness import dimensions_used


def recompute_inputs(subject: Subject) -> Done:
    of_speeches = ["speeches.json", "speech_examples.json"]
    files = [*of_speeches, PHRASES, *subject.inputs.arrays()]
    if not subject.corpus:
        omitted = [Omitted(what, NO_CORPUS) for what in (*of_speeches, "inputs/", "in evidence.json, the quotations")]
        summary = "Vectors, counts and quotations: taken as published. Check them with --corpus, or with `refetch`."
        return Done(summary, files, omitted)
    method, manifest = subject.method, subject.contents.manifest
    with subject.corpus_as_released(subject.corpus) as corpus:
        reference = select_speeches(corpus, subject.contents.ratings.window.end, method.speech_days)
        must_match(subject.folder, "speeches.json", documents.readable(reference))
        spoken = read_speeches(corpus, reference.speeches)  # with no cache, which could be forged too
        counts = member_phrases_in(spoken, reference, method.min_members_per_phrase)
        examples = find_examples(corpus, spoken, reference, counts, subject.contents.evidence.phrases_shown())
        must_match(subject.folder, "speech_examples.json", documents.readable(examples))
        readings = read_articles(corpus, subject.panel, manifest.articles)
        cuts = kept_spans((queries.payload(corpus, entry.sha256) for entry in manifest.articles), readings)
    must_match(subject.folder, PHRASES, phrases_file(counts))
    found = steps.article_phrases_of(method, manifest, readings, counts)
    vectors = steps.vectors_of(steps.vector_cache(subject.home), method, readings)
    published, recomputed = subject.inputs.arrays(), Inputs(*vectors, cuts, found, counts).arrays()
    for name, arrays in recomputed.items():
        for key, array in arrays.items():
            if (row := first_other_row(published[name][key], array)) is not None:
                raise TiltmeterError(f"{name} differs from what the corpus gives, in row {row} of {key}.")
    compare_evidence(subject, quoter(readings, method))
    return Done(
        "Vectors, counts and quotations: made again from the corpus's articles and speeches. "
        f"Counts are exact on any CPU, and vectors agree within {VECTOR_TOLERANCE:.5f}.",
        files,
    )


def forged_inputs(subject: Subject, texts: Mapping[int, Payload]) -> dict[int, list[str]]:
    """For some of the manifest's articles, what of their published inputs does not follow from their text."""
    if not texts:
        return {}
    method, inputs = subject.method, subject.inputs
    readings = [reading_from(text, inputs.cuts[inputs.cuts[:, 0] == row]) for row, text in texts.items()]
    found = count_article_phrases(readings, np.zeros(len(readings), np.int64), inputs.counts.vocabulary, method)
    meanings = _embed(method, readings)[0]
    forged = {}
    for at, row in enumerate(texts):
        holds = {
            "vector": first_other_row(inputs.meanings[row], meanings[at]) is None,
            # The weights of words depend on the whole window. Which words there are does not.
            "words": set(np.flatnonzero(inputs.words[row]).tolist()) <= dimensions_used(readings[at]),
            "phrases": _phrases_of(inputs.found, row) == _phrases_of(found, at),
        }
        forged[row] = [name for name, true in holds.items() if not true]
    return forged


def _phrases_of(found: ArticlePhrases, article: int) -> list[object]:
    own = found.article == article
    return [found.phrase[own].tolist(), found.depth[own].tolist(), found.opening_pairs[article]]


def _embed(method: Method, readings: Sequence[Reading]) -> tuple[Vectors, Vectors]:
    """With an empty cache, because a home's own could be forged too."""
    with TemporaryDirectory() as folder:
        return steps.vectors_of(VectorCache(Path(folder) / "vectors.sqlite"), method, readings)
