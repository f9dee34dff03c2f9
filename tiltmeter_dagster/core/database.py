"""Opening SQLite files that several processes write at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

# A large import holds the write lock for minutes; a collector should wait for it, not fail.
_BUSY_SECONDS = 600


def connect(path: Path, schema: str) -> sqlite3.Connection:
    """Opens `path`, first creating it from `schema` if it does not exist."""
    if not path.exists():
        _create(path, schema)
    return sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)


def _create(path: Path, schema: str) -> None:
    # Built aside and renamed, so no process can open a file that has only some of its tables.
    scratch = path.with_name(f".{path.name}.partial")
    with FileLock(path.with_name(f".{path.name}.lock")):
        if path.exists():
            return
        scratch.unlink(missing_ok=True)
        connection = sqlite3.connect(scratch, isolation_level=None)
        connection.executescript(f"BEGIN; {schema}; COMMIT; PRAGMA journal_mode = WAL;")
        connection.close()
        scratch.replace(path)


@contextmanager
def transaction(connection: sqlite3.Connection, *, write: bool) -> Iterator[None]:
    """All or nothing. A writer takes the lock before it reads, so what it read cannot go stale."""
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def is_out_of_room(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
