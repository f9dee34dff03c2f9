"""The phrases of each floor speech, with a cache: consecutive windows share nearly all their speeches.

The cache is derived data. Deleting it costs time and changes no result.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

import numpy as np

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.arrays import smallest
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text import phrases
from tiltmeter_dagster.text.phrases import Found, Lexicon

_FORMAT_VERSION = 1
_MEAN_BATCH = 256


@dataclass(frozen=True)
class Spoken:
    lexicon: Lexicon
    found: Found  # a text is a speech's place among those asked for


def read_speeches(corpus: Corpus, speeches: Sequence[str], cache_folder: Path | None = None) -> Spoken:
    """`speeches` are payload hashes."""
    lexicon, parts = Lexicon(), []
    with progress.bar("Reading speeches", len(speeches)) as advance:
        for first, batch in _batches(speeches):
            path = cache_folder and cache_folder / f"{content_hash([_made_with(), batch])}.npz"
            if not (found := path and _load(path, lexicon)):
                found = lexicon.find(queries.payload(corpus, key).body for key in batch)
                if path:
                    _save(path, lexicon, found)
            parts.append((found.text + first, found.key, found.first, found.last))
            advance(len(batch))
    return Spoken(lexicon, Found(*map(np.concatenate, zip(*parts, strict=True))))


def _batches(speeches: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    """A speech's own hash says whether a batch ends with it, so a day more or less changes only the outer ones."""
    first = 0
    for end, key in enumerate(speeches, start=1):
        if int(key[:8], 16) % _MEAN_BATCH == 0 or end == len(speeches):
            yield first, speeches[first:end]
            first = end


@cache
def _made_with() -> str:
    source = sha256(Path(phrases.__file__).read_bytes())
    return content_hash([_FORMAT_VERSION, source, metadata.version("pystemmer"), metadata.version("scikit-learn")])


def _save(path: Path, lexicon: Lexicon, found: Found) -> None:
    stems, pairs = lexicon.spelled_out(found.key)
    arrays = [smallest(each) for each in (found.text, pairs, found.first, found.last)]
    np.savez(content := io.BytesIO(), np.frombuffer("\n".join(stems).encode(), np.uint8), *arrays)
    write_atomically(path, content.getvalue())


def _load(path: Path, lexicon: Lexicon) -> Found | None:
    """None if it is missing or damaged, which a zip file's checksums show."""
    with suppress(OSError, EOFError, ValueError, zipfile.BadZipFile), np.load(path) as kept:
        stems, text, pairs, first, last = kept.values()
        keys = lexicon.keys_from(stems.tobytes().decode().split("\n"), pairs)
        path.touch()  # so that it is not pruned while windows still use it
        return Found(text.astype(np.int64), keys, first.astype(np.int64), last.astype(np.int64))
    return None
