"""Going back to the text: published vectors and counts could be forged, and only the articles can show it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.formats.contents import PageDocuments
from tiltmeter_dagster.formats.cuts import reading_from
from tiltmeter_dagster.formats.inputs import PHRASES, Inputs, phrases_file
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, count_article_phrases
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.release.verification.differences import VECTOR_TOLERANCE, first_other_row, must_match
from tiltmeter_dagster.release.verification.subject import NO_CORPUS, OTHER_CODE, Done, Omitted, Subject
from tiltmeter_dagster.store.corpus.records import Payload
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.embedding.cache import VectorCache
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.likeness import dimensions_used


def recompute_inputs(subject: Subject) -> Done:
    contents = subject.contents
    of_speeches = ["speeches.json", *["speech_examples.json"] * isinstance(contents, PageDocuments)]
    files = [*of_speeches, PHRASES, *subject.inputs.arrays()]
    if not subject.corpus:
        omitted = [Omitted(what, NO_CORPUS) for what in (*of_speeches, "inputs/", "in evidence.json, the quotations")]
        summary = "Vectors, counts and quotations: taken as published. Check them with --corpus, or with `refetch`."
        return Done(summary, files, omitted)
    evaluation, omitted = subject.evaluation(outlet_evidence=contents.evidence), []
    must_match(subject.folder, "speeches.json", documents.readable(evaluation[steps.reference_corpus]))
    for name in of_speeches[1:]:
        examples = documents.readable(evaluation[steps.speech_examples])
        if not subject.agrees(partial(must_match, subject.folder, name, examples)):
            omitted.append(Omitted(name, OTHER_CODE))
    with open_corpus(subject.home.corpus_file) as corpus:
        inputs = Inputs.of(evaluation, corpus)
    must_match(subject.folder, PHRASES, phrases_file(inputs.counts))
    published = subject.inputs.arrays()
    for name, arrays in inputs.arrays().items():
        for key, array in published[name].items():  # an earlier version published fewer
            if (row := first_other_row(array, arrays[key])) is not None:
                raise TiltmeterError(f"{name} differs from what the corpus gives, in row {row} of {key}.")
    return Done(
        "Vectors and counts: made again from the corpus's articles and speeches. "
        f"Counts are exact on any CPU, and vectors agree within {VECTOR_TOLERANCE:.5f}.",
        files,
        omitted,
    )


def forged_inputs(subject: Subject, texts: Mapping[int, Payload]) -> dict[int, list[str]]:
    """For some of the manifest's articles, what of their published inputs does not follow from their text."""
    if not texts:
        return {}
    method, inputs = subject.method, subject.inputs
    readings = [reading_from(text, inputs.cuts[inputs.cuts[:, 0] == row]) for row, text in texts.items()]
    found = count_article_phrases(readings, np.zeros(len(readings), np.int64), inputs.counts.vocabulary, method)
    meanings = _embed(method, readings)
    forged = {}
    for at, row in enumerate(texts):
        holds = {
            "vector": first_other_row(inputs.meanings[row], meanings[at]) is None,
            # The weights of words depend on the whole window. Which words there are does not.
            "words": set(np.flatnonzero(inputs.words[row]).tolist()) <= dimensions_used(readings[at], method),
            "phrases": _phrases_of(inputs.found, row) == _phrases_of(found, at),
            "length": inputs.found.words is None or inputs.found.words[row] == len(readings[at].text.split()),
        }
        forged[row] = [name for name, true in holds.items() if not true]
    return forged


def _phrases_of(found: ArticlePhrases, article: int) -> list[object]:
    own = found.article == article
    return [found.phrase[own].tolist(), found.depth[own].tolist(), found.opening_pairs[article]]


def _embed(method: Method, readings: Sequence[Reading]) -> Vectors:
    """With an empty cache, because a home's own could be forged too."""
    with TemporaryDirectory() as folder:
        passages = [reading.passage(method.lede_words) for reading in readings]
        return VectorCache(Path(folder) / "vectors.sqlite").vectors(method.embedding_model, passages)
