"""The commands `cluster backfill` and `cluster worker`. What needs the extra is imported only when one runs."""

import os
import socket
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from tiltmeter_dagster.cli.backfill import FirstEnd, LastEnd, Step, Workers, run_backfill
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.terminal import err, say

if TYPE_CHECKING:
    from tiltmeter_dagster.orchestration.cluster.addresses import Addresses

_EXTRA = ("dagster_celery", "dagster_postgres", "redis", "s3fs")

Scratch = Annotated[
    Path | None, typer.Option(metavar="DIR", help="For texts and caches. Default: in your user cache folder.")
]


def backfill(context: typer.Context, start: FirstEnd, end: LastEnd, step: Step = 1, workers: Workers = None) -> None:
    """Coordinate a backfill: the cluster's workers embed and score, and the drafts are written in this home."""
    addresses = _addresses()
    from tiltmeter_dagster.orchestration.cluster.coordinator import score_on_cluster

    run_backfill(context.obj, start, end, step, partial(score_on_cluster, addresses=addresses, processes=workers))


def worker(context: typer.Context, scratch: Scratch = None, workers: Workers = None) -> None:
    """Embed and score for a coordinator until stopped. Needs no home."""
    from tiltmeter_dagster.orchestration.processes import ONE_BLAS_THREAD
    from tiltmeter_dagster.text.embedding.encoder import usable_cores

    addresses = _addresses()
    folder = (scratch or user_cache_path("tiltmeter", appauthor=False) / "worker").expanduser().resolve()
    if (folder / "corpus.sqlite").exists():
        raise UsageError(f"{folder} is a home. Give the worker a folder of its own with --scratch.")
    if any(os.environ.get(name) != value for name, value in ONE_BLAS_THREAD.items()):
        # BLAS counts its threads when it is loaded, which has happened by now.
        os.execve(sys.executable, sys.orig_argv, os.environ | ONE_BLAS_THREAD)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise TiltmeterError(f"Another worker uses {folder}. Give this one its own with --scratch.") from None
    with lock:
        _work(addresses, folder, workers or usable_cores(), context.obj.verbose)


def _addresses() -> "Addresses":
    from tiltmeter_dagster.orchestration.cluster.addresses import Addresses

    if not all(map(find_spec, _EXTRA)):
        raise TiltmeterError(
            "This needs the optional extra `cluster`. In tiltmeter's folder, run: pip install '.[cluster]'. "
            "On one machine, `tiltmeter backfill` needs nothing more."
        )
    return Addresses.from_environment()


def _work(addresses: "Addresses", folder: Path, processes: int, verbose: bool) -> None:
    from dagster_celery.tasks import create_execute_job_task

    from tiltmeter_dagster.core.software import running_software
    from tiltmeter_dagster.orchestration.cluster.instance import celery_of, cluster_instance
    from tiltmeter_dagster.orchestration.cluster.job import SCRATCH_VARIABLE
    from tiltmeter_dagster.orchestration.cluster.worker import clear_desks

    clear_desks(folder)
    running_software()  # the code as it was loaded, whatever is installed later
    os.environ.update({"DAGSTER_HOME": str(folder / "cluster"), SCRATCH_VARIABLE: str(folder)})
    with cluster_instance(folder / "cluster", addresses) as instance:
        celery = celery_of(instance)
    create_execute_job_task(celery)
    name = f"{os.getpid()}@{socket.gethostname()}"
    say(f"Worker {name} is taking orders, {processes} at a time. Ctrl-C stops it.", err)
    options = [f"--hostname={name}", f"--concurrency={processes}", f"--loglevel={'INFO' if verbose else 'WARNING'}"]
    celery.worker_main(["--quiet", "worker", "--without-gossip", "--without-mingle", *options])
