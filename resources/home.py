"""The home as a resource: the way from an asset to the corpus, the caches and the configuration."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock, FileLock

from tiltmeter_dagster.core.home import Home, default_root


class HomeResource(dg.ConfigurableResource[Home]):
    """The folder with corpus.sqlite, config/, the vector cache, drafts/ and releases/."""

    # Left unset, it is read from TILTMETER_HOME when a run starts, so no stored run names a folder.
    root: str | None = None

    def create_resource(self, context: dg.InitResourceContext) -> Home:
        return Home.at(Path(self.root) if self.root else default_root())

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Home]:
        home = self.create_resource(context)
        with run_lock(home, context.run.run_id) if context.run else nullcontext():
            yield home


def run_lock(home: Home, run_id: str) -> BaseFileLock:
    """Held while a run works. The system frees it however the process ends, so it tells a dead run from a slow one."""
    return FileLock(home.run_locks / f"{run_id}.lock", is_singleton=True)
