"""inputs/ in a release: the vectors and phrase counts from which every score follows. They hold no text."""

import io
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tiltmeter_dagster.core.arrays import Ints, Vectors, smallest
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import read_text
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.formats.cuts import kept_spans
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Speaker, vocabulary_of
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus

PHRASES = "inputs/phrases.txt"
VECTORS, CUTS = "inputs/vectors.npz", "inputs/cuts.npz"
ARTICLE_COUNTS, MEMBER_COUNTS = "inputs/article_phrases.npz", "inputs/member_phrases.npz"
_STEPS = {
    "meanings": steps.meaning_vectors.name,
    "words": steps.word_vectors.name,
    "found": steps.article_phrases.name,
    "counts": steps.member_phrases.name,
}
_FORMAT_VERSION = 1
_LAST_WITHOUT_STATEMENTS = 2  # of the method's versions
_MOST_BYTES = 8 * 2**30

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Inputs:
    """Articles are in the manifest's order, and members in that of speeches.json."""

    meanings: Vectors
    words: Vectors
    cuts: Ints
    found: ArticlePhrases
    counts: MemberPhrases

    @classmethod
    def of(cls, evaluation: Evaluation, corpus: Corpus) -> Self:
        texts = (queries.payload(corpus, entry.sha256) for entry in evaluation[steps.snapshot_manifest].articles)
        cuts = kept_spans(texts, evaluation[steps.blind_read].articles)
        return replace(cls.without_cuts(evaluation), cuts=cuts)

    @classmethod
    def without_cuts(cls, evaluation: Evaluation) -> Self:
        return cls(cuts=np.zeros((0, 4), np.int64), **{name: evaluation.value(step) for name, step in _STEPS.items()})

    def by_step(self) -> dict[str, object]:
        return {step: getattr(self, name) for name, step in _STEPS.items()}

    def arrays(self) -> dict[str, Arrays]:
        counts = self.counts
        table: dict[str, Any] = {"user_counts": counts.user_counts, "users": counts.users, "speeches": counts.speeches}
        table |= {"statements": counts.statements, "is_name": counts.is_name}
        files: dict[str, dict[str, Any]] = {
            VECTORS: {"meanings": self.meanings, "words": self.words},
            CUTS: {"kept": self.cuts},
            ARTICLE_COUNTS: vars(self.found),
            MEMBER_COUNTS: table | {"known": counts.vocabulary.known},
        }
        return {name: {key: each for key, each in own.items() if each is not None} for name, own in files.items()}


def phrases_file(counts: MemberPhrases) -> bytes:
    return "\n".join([f"# {NOTICE}", *counts.vocabulary.phrases, ""]).encode()


def input_files(inputs: Inputs) -> dict[str, bytes]:
    files = {PHRASES: phrases_file(inputs.counts)}
    for name, arrays in inputs.arrays().items():
        packed: dict[str, Any] = {key: smallest(array) for key, array in arrays.items()}
        np.savez_compressed(content := io.BytesIO(), format_version=_FORMAT_VERSION, **packed)
        with zipfile.ZipFile(content, "a") as archive:
            archive.comment = NOTICE.encode()
        files[name] = content.getvalue()
    return files


def read_inputs(
    release: Path, speakers: list[Speaker], article_count: int, method: Method, method_version: int
) -> Inputs:
    vectors, cuts, found, said = (
        read_arrays(release / name) for name in (VECTORS, CUTS, ARTICLE_COUNTS, MEMBER_COUNTS)
    )
    try:
        vocabulary = vocabulary_of(read_text(release / PHRASES).split("\n")[1:-1], said.pop("known"), method)
        counts = MemberPhrases(speakers, vocabulary, **said)
        counts.table().check_format()  # an index out of range would crash the process
        inputs = Inputs(vectors["meanings"], vectors["words"], cuts["kept"], ArticlePhrases(**found), counts)
        if unknown := (vectors.keys() - {"meanings", "words"}) | (cuts.keys() - {"kept"}):
            raise ValueError(f"there is no array called {min(unknown)} in this format")
        if {len(inputs.meanings), len(inputs.words), len(inputs.found.is_copy)} != {article_count}:
            raise ValueError(f"the manifest has {article_count} articles")
        later = {"statements": counts.statements, "is_name": counts.is_name} | vars(inputs.found)
        lengths = {"statements": len(counts.speeches), "is_name": len(vocabulary.known), "words": article_count}
        for name, array in later.items() if method_version > _LAST_WITHOUT_STATEMENTS else ():
            if array is None or len(array) != lengths.get(name, len(array)):
                raise ValueError(f"{name} is missing, or has the wrong length")
    except (LookupError, TypeError, ValueError) as error:
        raise TiltmeterError(f"The files in {release / 'inputs'} do not fit together: {error}") from error
    return inputs


def read_arrays(path: Path) -> Arrays:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it unpacks to over {_MOST_BYTES // 2**30} GB")
        with np.load(path, allow_pickle=False) as archive:
            arrays = {key: archive[key] for key in archive}
        if (version := np.asarray(arrays.pop("format_version", None)).tolist()) != _FORMAT_VERSION:
            raise ValueError(f"its format_version is {version!r:.80}, which was never released")
    except (EOFError, MemoryError, OSError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise TiltmeterError(f"{path} cannot be read: {error}") from error
    return {key: array.astype(np.int64) if array.dtype.kind == "u" else array for key, array in arrays.items()}
