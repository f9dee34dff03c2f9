"""What Dagster's records say of earlier runs: whether work is done, under way, or worth another try."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta

import dagster as dg

from tiltmeter_dagster.assets.summaries import WINDOW_OVER
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.resources.other_windows import last_made
from tiltmeter_dagster.resources.window import PARTITION_TAG

_RETRY_AFTER = timedelta(hours=12)
# A process that dies this often, as for want of memory, would die again.
_MOST_DEATHS = 3
_REASON_TAG = "dagster/failure_reason"
_OWN_FAULTS = ("STEP_FAILURE", "RUN_EXCEPTION")


def of_day(day: date) -> dict[str, str]:
    return {PARTITION_TAG: str(day)}


def under_way(instance: dg.DagsterInstance, job: str, tags: Mapping[str, str]) -> bool:
    return any(not run.is_finished for run in instance.get_runs(dg.RunsFilter(job_name=job, tags=dict(tags))))


def failed_lately(
    instance: dg.DagsterInstance, job: str, tags: Mapping[str, str], since: datetime | None = None
) -> bool:
    """Whether another run would most likely fail the same way. One that was stopped or killed says little."""
    earliest = max(filter(None, (since, datetime.now(UTC) - _RETRY_AFTER)))  # runs carry the real time
    failed = [dg.DagsterRunStatus.FAILURE]
    runs = instance.get_runs(dg.RunsFilter(job_name=job, tags=dict(tags), statuses=failed, created_after=earliest))
    return len(runs) >= _MOST_DEATHS or any(run.tags.get(_REASON_TAG) in _OWN_FAULTS for run in runs)


def tried_lately(instance: dg.DagsterInstance, job: str, tags: Mapping[str, str]) -> bool:
    return under_way(instance, job, tags) or failed_lately(instance, job, tags)


def was_stopped(run: dg.DagsterRun) -> bool:
    """Whether it failed only because it was told to end, as when the machine shuts down."""
    return run.tags.get(_REASON_TAG) == "UNEXPECTED_TERMINATION"


def latest(instance: dg.DagsterInstance, asset: str, day: date | None) -> list[dg.EventLogRecord]:
    search = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=[str(day)] if day else None)
    return list(instance.fetch_materializations(search, limit=1).records)


def finished_draft(instance: dg.DagsterInstance, window: Window) -> dg.EventLogRecord | None:
    """The record of the window's latest draft, unless that was made before the window was over."""
    record = last_made(instance, dg.AssetKey("evidence_pages"), window)
    draft = record and record.asset_materialization
    return record if draft and draft.metadata[WINDOW_OVER].value else None
