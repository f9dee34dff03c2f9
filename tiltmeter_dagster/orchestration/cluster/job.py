"""The job that a cluster's workers run on the cluster's instance, and the process that takes it from the queue."""

import os
import shutil
import socket
import sys
from pathlib import Path

import dagster as dg
from dagster_celery.tasks import create_execute_job_task

from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.files import lock_or_refuse
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.orchestration.cluster.addresses import Addresses
from tiltmeter_dagster.orchestration.cluster.instance import celery_of, cluster_instance
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.orchestration.cluster.worker import TEMPORARY, carry_out
from tiltmeter_dagster.text.embedding.encoder import usable_cores

_SCRATCH_VARIABLE = "TILTMETER_SCRATCH"
RECEIPT_TAG = "tiltmeter/receipt"
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_ONE_BLAS_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class OrderConfig(dg.Config):
    order: str
    vectors: list[str]


@dg.op
def order(context: dg.OpExecutionContext, config: OrderConfig) -> None:
    """Embeds a stretch of days, or scores a window, from the shared store."""
    store, scratch = Store(Addresses.from_environment().store), Path(os.environ[_SCRATCH_VARIABLE])
    receipt = carry_out(store, scratch, config.order, config.vectors)
    context.instance.add_run_tags(context.run.run_id, {RECEIPT_TAG: receipt})


@dg.job(executor_def=dg.in_process_executor, resource_defs={"io_manager": dg.mem_io_manager})
def carry_out_order() -> None:
    order()


def the_job() -> dg.JobDefinition:
    return carry_out_order


def serve(addresses: Addresses, folder: Path, processes: int | None, *, verbose: bool) -> None:
    if (folder / "corpus.sqlite").exists():
        raise UsageError(f"{folder} is a home. Give the worker a folder of its own with --scratch.")
    if any(os.environ.get(name) != value for name, value in _ONE_BLAS_THREAD.items()):
        # BLAS counts its threads when it is loaded, which has happened by now.
        os.execve(sys.executable, sys.orig_argv, os.environ | _ONE_BLAS_THREAD)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with lock_or_refuse(folder / ".lock", f"Another worker uses {folder}. Give this one its own with --scratch."):
        shutil.rmtree(folder / TEMPORARY, ignore_errors=True)  # what a killed worker left
        running_software()  # the code as it was loaded, whatever is installed later
        os.environ.update({"DAGSTER_HOME": str(folder / "cluster"), _SCRATCH_VARIABLE: str(folder)})
        with cluster_instance(folder / "cluster", addresses) as instance:
            celery = celery_of(instance)
        create_execute_job_task(celery)
        name, count = f"{os.getpid()}@{socket.gethostname()}", processes or usable_cores()
        say(f"Worker {name} is taking orders, {count} at a time. Ctrl-C stops it.", err)
        options = [f"--hostname={name}", f"--concurrency={count}", f"--loglevel={'INFO' if verbose else 'WARNING'}"]
        celery.worker_main(["--quiet", "worker", "--without-gossip", "--without-mingle", *options])
