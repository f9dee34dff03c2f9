"""The vector cache. It is derived data: deleting it costs time and changes no result."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tiltmeter_dagster.core import database, progress
from tiltmeter_dagster.core.configuration.method import EmbeddingModel
from tiltmeter_dagster.core.configuration.settings import CPU
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.text.embedding.encoder import encode

_SCHEMA = "CREATE TABLE vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL); PRAGMA user_version = 1"


class VectorCache:
    def __init__(self, path: Path, device: str = CPU) -> None:
        self.path, self.device = path, device

    def vectors(self, model: EmbeddingModel, passages: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector per passage, computing and keeping those that are missing."""
        vectors, rows_of = np.empty((0, 0), np.float32), defaultdict(list)
        if not passages:
            return vectors
        for row, passage in enumerate(passages):
            rows_of[passage].append(row)
        with self._connection() as connection:
            for passage, blob in self._find_or_compute(connection, model, list(rows_of)):
                vector = np.frombuffer(blob, "<f4")
                if not len(vectors):
                    vectors = np.empty((len(passages), len(vector)), np.float32)
                for row in rows_of[passage]:
                    vectors[row] = vector
        return vectors

    def add(self, by_key: Mapping[str, bytes]) -> None:
        with self._connection() as connection:
            _insert(connection, by_key.items())

    def rows(self) -> dict[str, bytes]:
        with self._connection() as connection:
            return dict(connection.execute("SELECT key, vector FROM vectors ORDER BY key"))

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(database.connect(self.path, _SCHEMA)) as connection:
                yield connection
        except sqlite3.DatabaseError as error:
            raise TiltmeterError(
                f"{self.path}: {error}. It is only a cache: if the disk is not full, delete it and run again."
            ) from error

    def _key(self, model: EmbeddingModel, passage: str) -> str:
        """Devices differ in the last bits. The CPU goes unnamed, as in caches from before there was a choice."""
        return content_hash([model.revision, model.weights_sha256, passage] + [self.device] * (self.device != CPU))

    def _find_or_compute(
        self, connection: sqlite3.Connection, model: EmbeddingModel, passages: list[str]
    ) -> Iterator[tuple[str, bytes]]:
        wanted = {self._key(model, passage): passage for passage in passages}
        for key, blob in _stored(connection, wanted):
            yield wanted.pop(key), blob
        if wanted:
            with progress.bar("Embedding articles", len(wanted)) as advance:
                for rows in self._compute(connection, model, wanted):
                    yield from ((wanted[key], blob) for key, blob in rows)
                    advance(len(rows))

    def _compute(
        self, connection: sqlite3.Connection, model: EmbeddingModel, wanted: dict[str, str]
    ) -> Iterator[list[tuple[str, bytes]]]:
        connection.execute("PRAGMA synchronous = NORMAL")
        keys = list(wanted)
        for positions, vectors in encode(model, list(wanted.values()), self.device):
            rows = [(keys[at], each.astype("<f4").tobytes()) for at, each in zip(positions, vectors, strict=True)]
            _insert(connection, rows)
            yield rows


def _insert(connection: sqlite3.Connection, rows: Iterable[tuple[str, bytes]]) -> None:
    with database.transaction(connection, write=True):
        connection.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)


def _stored(connection: sqlite3.Connection, keys: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    query = "SELECT key, vector FROM vectors WHERE key IN (SELECT value FROM json_each(?))"
    return connection.execute(query, (json.dumps(list(keys)),))
