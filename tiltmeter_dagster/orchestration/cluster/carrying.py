"""Moving vectors and saved results between a home and the store."""

import gzip
from contextlib import closing
from pathlib import Path

from tiltmeter_dagster.core import database
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.cluster.orders import Result, Vectors
from tiltmeter_dagster.text.embedding import cache


def add_vectors(home: Home, vectors: Vectors) -> None:
    rows = ((key, bytes.fromhex(vector)) for key, vector in vectors.by_key.items())
    with (
        closing(database.connect(home.vectors_file, cache.SCHEMA)) as connection,
        database.transaction(connection, write=True),
    ):
        connection.executemany("INSERT OR IGNORE INTO vectors (key, vector) VALUES (?, ?)", rows)


def vectors_besides(home: Home, known: set[str]) -> Vectors:
    with closing(database.connect(home.vectors_file, cache.SCHEMA)) as connection:
        rows = connection.execute("SELECT key, vector FROM vectors ORDER BY key")
        return Vectors({key: vector.hex() for key, vector in rows if key not in known})


def read_result(home: Home, window: Window, asset: str) -> Result:
    return Result(gzip.decompress(_file(home, window, asset).read_bytes()).decode())


def write_result(home: Home, window: Window, asset: str, result: Result) -> None:
    """Whatever loads it checks its hash, its type and its ancestors, as for any saved result."""
    write_atomically(_file(home, window, asset), gzip.compress(result.lines.encode(), compresslevel=1, mtime=0))


def _file(home: Home, window: Window, asset: str) -> Path:
    return home.artifacts(window) / f"{asset}.jsonl.gz"
