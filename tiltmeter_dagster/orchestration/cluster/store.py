"""The shared store: a folder or an S3 prefix of gzipped documents, each named by the SHA-256 of its content."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import fsspec
from pydantic import ValidationError

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import sha256

Value = TypeVar("Value")

_LAYOUT = "tiltmeter-2"  # the format version of everything in it


class Unusable(TiltmeterError):
    """A document is missing, or is not what its name says."""


class Store:
    def __init__(self, url: str) -> None:
        self.url = url
        self._is_folder = not url.startswith("s3://")
        # Other machines write here, so no listing may be remembered.
        self._files, self._root = fsspec.core.url_to_fs(url, use_listings_cache=False)

    def put(self, value: object) -> str:
        content = documents.compact(value)
        key = sha256(content)
        packed = gzip.compress(content, compresslevel=1, mtime=0)
        with self._reaching():
            # Written even if the name exists, which mends a damaged copy. S3 shows an object whole or not at all.
            if self._is_folder:
                write_atomically(Path(self._path(key)), packed)
            else:
                self._files.pipe_file(self._path(key), packed)
        return key

    def get(self, kind: type[Value], key: str) -> Value:
        with self._reaching():
            try:
                content = gzip.decompress(self._files.cat_file(self._path(key)))
            except FileNotFoundError:
                raise self._unusable(key, "is missing") from None
            except (EOFError, gzip.BadGzipFile, zlib.error):
                raise self._unusable(key, "is damaged") from None
        if sha256(content) != key:
            raise self._unusable(key, "does not match its hash")
        try:
            return documents.parse(kind, content)
        except ValidationError:
            raise self._unusable(key, f"is not of the kind {kind.__name__}") from None

    def _path(self, key: str) -> str:
        if not re.fullmatch("[0-9a-f]{64}", key):
            raise self._unusable(repr(key), "is not named by a hash")
        return f"{self._root}/{_LAYOUT}/{key[:2]}/{key}.json.gz"

    def _unusable(self, key: str, why: str) -> Unusable:
        return Unusable(f"The document {key} in {self.url} {why}. Check that all use one store, and run again.")

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except TiltmeterError:
            raise
        except Exception as error:  # the S3 client's errors share no base class
            raise TiltmeterError(f"Could not use the store {self.url}: {error}") from None
