"""A scale as a file: who said which phrases, without a sentence of what they said. All else follows from that."""

import io
import lzma
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError
from scipy import sparse

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.arrays import Ints, smallest
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Speaker, vocabulary_of

READY = Path(__file__).with_name("ready.scale")
# The counts were made with these, so they go with the scale. Any other setting is its user's.
COUNTED_WITH = ("anchor", "phrases", "min_members_per_phrase")
_FORMAT_VERSION = 1
_MOST_BYTES = 500_000_000  # unpacked
_DAMAGE = (
    *(zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, MemoryError, RuntimeError),
    *(LookupError, TypeError, ValueError),
)


@dataclass(frozen=True, kw_only=True)
class About:
    format_version: int = _FORMAT_VERSION
    first_day: str  # empty for undated documents
    last_day: str
    speeches: int
    statements: int
    reference_hash: str
    settings: dict[str, Any]
    speakers: list[Speaker]


@dataclass(frozen=True)
class Openings:
    """The phrases in the opening of each speech, which tell what Congress says on a subject."""

    speaker: Ints
    phrases: sparse.csr_array  # speeches × phrases


@dataclass(frozen=True)
class Scale:
    content: bytes
    about: About
    counts: MemberPhrases
    openings: Openings

    @cached_property
    def sha256(self) -> str:
        return sha256(self.content)

    @property
    def is_ready_scale(self) -> bool:
        return self.content == READY.read_bytes()

    def applied_to(self, method: Method) -> Method:
        return _with(method, self.about)

    def suits(self, method: Method) -> bool:
        return counting_settings(method) == self.about.settings


def counting_settings(method: Method) -> dict[str, Any]:
    return method.model_dump(mode="json", include=set(COUNTED_WITH))


def _with(method: Method, about: About) -> Method:
    return Method.model_validate(method.model_dump() | {name: about.settings[name] for name in COUNTED_WITH})


def pack_scale(about: About, counts: MemberPhrases, openings: Openings) -> Scale:
    """It holds whole numbers alone, so the same speeches give the same file on every machine."""
    by_phrase = openings.phrases.tocsc()
    by_phrase.sort_indices()
    arrays: dict[str, Any] = {
        "known": counts.vocabulary.known,
        "is_name": counts.is_name,
        **{name: getattr(counts, name) for name in ("user_counts", "users", "speeches", "statements")},
        "opening_speakers": openings.speaker,
        "opening_counts": np.diff(by_phrase.indptr),
        "openings": by_phrase.indices,
    }
    files = {"about.json": documents.readable(about), "phrases.txt": "\n".join(counts.vocabulary.phrases).encode()}
    for name, array in arrays.items():
        np.save(saved := io.BytesIO(), smallest(array))
        files[f"{name}.npy"] = saved.getvalue()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, each in files.items():
            archive.writestr(zipfile.ZipInfo(name), each, zipfile.ZIP_LZMA)
    return Scale(content.getvalue(), about, counts, openings)


@cache
def ready_scale() -> Scale:
    return read_scale(READY)


def read_scale(path: Path) -> Scale:
    if not path.is_file():
        raise TiltmeterError(f"{path} is no scale: there is no such file.")
    if path.stat().st_size > _MOST_BYTES:
        raise TiltmeterError(f"{path} is no scale: it is over the limit of {_MOST_BYTES:,} bytes.")
    return unpack_scale(path.read_bytes(), str(path))


def unpack_scale(content: bytes, name: str) -> Scale:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it unpacks to over {_MOST_BYTES:,} bytes")
            return _scale_in(archive, content)
    except ValidationError as error:
        cause = f"about.json: {error.errors()[0]['msg']}"
    except _DAMAGE as error:
        cause = str(error)
    raise TiltmeterError(f"{name} is no scale, or is damaged: {cause}. `tiltmeter scale save` and `learn` make one.")


def _scale_in(archive: zipfile.ZipFile, content: bytes) -> Scale:
    def array(name: str, kind: type = np.int64) -> Any:
        return np.load(archive.open(f"{name}.npy"), allow_pickle=False).ravel().astype(kind)

    stated = archive.read("about.json")
    if (version := documents.parse(dict[str, Any], stated).get("format_version")) != _FORMAT_VERSION:
        raise ValueError(f"its format is {version!r:.20}, and this version of tiltmeter reads {_FORMAT_VERSION}")
    about = documents.parse(About, stated)
    phrases, known, is_name = (
        archive.read("phrases.txt").decode().split("\n"),
        array("known", bool),
        array("is_name", bool),
    )
    vocabulary = vocabulary_of(phrases, known, _with(shipped_method(), about))
    table = {name: array(name) for name in ("user_counts", "users", "speeches", "statements")}
    counts = MemberPhrases(about.speakers, vocabulary, **table, is_name=is_name)
    speaker, rows = array("opening_speakers"), array("openings")
    columns = np.concatenate([[0], np.cumsum(array("opening_counts"))])
    openings = sparse.csc_array((np.ones(len(rows)), rows, columns), shape=(len(speaker), len(phrases)))
    for each in (counts.table(), openings):
        each.check_format()  # an index out of range would crash the process
    sizes = {len(phrases), len(known), len(is_name), len(counts.user_counts)}
    is_spoken = ((speaker >= 0) & (speaker < len(about.speakers))).all()
    if len(sizes) > 1 or len(table["statements"]) != len(counts.speeches) or not is_spoken:
        raise ValueError("its tables do not fit together")
    return Scale(content, about, counts, Openings(speaker, openings.tocsr()))
