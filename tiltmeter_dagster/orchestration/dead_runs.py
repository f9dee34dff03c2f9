"""Ending runs whose process is gone, or is to go. Left as started, they would hold their places in the queue."""

import os
import signal
import time
from contextlib import suppress

import dagster as dg
from filelock import Timeout

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.resources.home import run_lock

# Every run of one `tiltmeter backfill` has this tag. Its value is the range, as START_END.
BACKFILL_TAG = "tiltmeter/backfill"
COMMAND_LINE_TAG = "tiltmeter/command_line"
_WORKING = [dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
_UNDER_WAY = [dg.DagsterRunStatus.STARTING, *_WORKING]
# A run takes its lock just after it starts, and frees it just before it ends.
_SECONDS_WITHOUT_LOCK = 30
_SECONDS_TO_STOP = 15


def cancel_dead_runs(instance: dg.DagsterInstance, home: Home) -> None:
    for run in instance.get_runs(dg.RunsFilter(statuses=_WORKING)):
        if _is_working(home, run):
            continue
        last = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
        if not last or time.time() - last[0].timestamp > _SECONDS_WITHOUT_LOCK:
            _cancel(instance, run, "Its process is gone: it was killed, or the machine went down.")


def cancel_backfill_runs(instance: dg.DagsterInstance) -> None:
    """Only for the holder of the home's backfill lock, while it has no worker."""
    for run in instance.get_runs(dg.RunsFilter(statuses=_UNDER_WAY)):
        if BACKFILL_TAG in run.tags:
            _cancel(instance, run, "The backfill was stopped while this run was under way.")


def stop_launched_runs(instance: dg.DagsterInstance, home: Home) -> None:
    """Ends the runs of the daemon and the UI, while neither is running. A command's run belongs to its terminal."""
    runs = [run for run in instance.get_runs(dg.RunsFilter(statuses=_UNDER_WAY)) if COMMAND_LINE_TAG not in run.tags]
    for run in runs:
        with suppress(dg.DagsterError):  # the server that started it may be gone
            instance.run_launcher.terminate(run.run_id)
    deadline = time.monotonic() + _SECONDS_TO_STOP
    while any(_is_working(home, run) for run in runs) and time.monotonic() < deadline:
        time.sleep(0.2)
    for run in runs:
        if _is_working(home, run):
            _kill(instance, run)
        _cancel(instance, run, "tiltmeter was stopped while this run was under way.")


def process_of(instance: dg.DagsterInstance, run: dg.DagsterRun) -> int | None:
    starts = instance.all_logs(run.run_id, of_type=dg.DagsterEventType.RUN_START)
    return starts[-1].get_dagster_event().pid if starts else None


def _is_working(home: Home, run: dg.DagsterRun) -> bool:
    try:
        with run_lock(home, run.run_id).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _kill(instance: dg.DagsterInstance, run: dg.DagsterRun) -> None:
    if process := process_of(instance, run):
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


def _cancel(instance: dg.DagsterInstance, run: dg.DagsterRun, why: str) -> None:
    if (now := instance.get_run_by_id(run.run_id)) and not now.is_finished:
        instance.report_run_canceled(now, why)
