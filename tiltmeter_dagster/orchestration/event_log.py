"""Sparing Dagster's SQLite event log a checkpoint for every event."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from tiltmeter_dagster.core.home import Home


@contextmanager
def held_open(home: Home, run_id: str) -> Iterator[None]:
    """Dagster connects anew for each event, and the last connection to close folds the write-ahead log in and syncs.

    An idle connection of ours is then the last. With other storage, or on any error, the run only takes longer.
    """
    folder = home.dagster / "history" / "runs"
    with ExitStack() as stack:
        for name in ("index", run_id) if (folder / "index.db").exists() else ():
            with suppress(sqlite3.Error):
                idle = stack.enter_context(closing(sqlite3.connect(folder / f"{name}.db")))
                idle.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM sqlite_master")
        yield
