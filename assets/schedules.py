"""The schedules: collect, score each window once it is over, however late that is noticed, and look after the home."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

import dagster as dg

from tiltmeter_dagster.assets import jobs, upkeep
from tiltmeter_dagster.assets.collection import ONLY_DUE_TAG
from tiltmeter_dagster.assets.summaries import SNAPSHOT, WINDOW_OVER
from tiltmeter_dagster.collect.rounds import any_feed_is_due
from tiltmeter_dagster.home import Home
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.scoring.calendar import recent_windows
from tiltmeter_dagster.window import Window

_ON: dict[str, Any] = {"execution_timezone": "UTC", "default_status": dg.DefaultScheduleStatus.RUNNING}
_RETRY_AFTER = timedelta(hours=12)
_NOT_COLLECTING = dg.SkipReason("This home does not collect: its panel has no feeds, or is fictional.")


@dg.schedule(job=jobs.collect_feeds, cron_schedule="*/5 * * * *", **_ON)
def poll_feeds(home: dg.ResourceParam[Home], clock: Clock) -> dg.RunRequest | dg.SkipReason:
    """Polls each feed when it is due: a busy one every five minutes, a quiet one every half hour."""
    if not _collects(home):
        return _NOT_COLLECTING
    if not any_feed_is_due(home, clock.now()):
        return dg.SkipReason("No feed is due.")
    return dg.RunRequest(partition_key=str(clock.now().date()), tags={ONLY_DUE_TAG: "true"})


@dg.schedule(job=jobs.collect_congress, cron_schedule="10 * * * *", **_ON)
def update_congress(
    context: dg.ScheduleEvaluationContext, home: dg.ResourceParam[Home]
) -> dg.RunRequest | dg.SkipReason:
    """Fetches what is new in the Congressional Record twice a day, and within the hour on a new home."""
    if not _collects(home):
        return _NOT_COLLECTING
    lately = dg.RunsFilter(job_name=jobs.collect_congress.name, created_after=datetime.now(UTC) - _RETRY_AFTER)
    if any(run.status != dg.DagsterRunStatus.CANCELED for run in context.instance.get_runs(lately)):
        return dg.SkipReason("It was fetched, or tried, in the last twelve hours.")
    return dg.RunRequest()


@dg.schedule(job=jobs.backfill_days, cron_schedule="5 * * * *", **_ON)
def close_finished_days(
    context: dg.ScheduleEvaluationContext, home: dg.ResourceParam[Home], clock: Clock
) -> Iterator[dg.RunRequest]:
    """Embeds each day once it is over, and fills in the days on which the machine was off."""
    for window in recent_windows(home, clock.now()):
        embedded = _latest(context.instance, "embeddings", window.end)
        closed = embedded and window.is_over(datetime.fromtimestamp(embedded[0].timestamp, UTC))
        if not closed and not _tried_lately(context.instance, jobs.backfill_days.name, window.end):
            yield dg.RunRequest(run_key=str(window.end), partition_key=str(window.end))


@dg.schedule(job=jobs.score_window, cron_schedule="20 * * * *", **_ON)
def score_finished_windows(
    context: dg.ScheduleEvaluationContext, home: dg.ResourceParam[Home], clock: Clock
) -> Iterator[dg.RunRequest]:
    """Scores each window once it is over, including those missed while the machine was off."""
    instance = context.instance
    for window in recent_windows(home, clock.now()):
        if not _was_scored(instance, window) and not _tried_lately(instance, jobs.score_window.name, window.end):
            yield dg.RunRequest(run_key=window.snapshot_id, partition_key=str(window.end))


@dg.schedule(job=upkeep.sign_checkpoint, cron_schedule="2 * * * *", **_ON)
def sign_daily_checkpoint(context: dg.ScheduleEvaluationContext, clock: Clock) -> dg.RunRequest | dg.SkipReason:
    """Signs and commits a checkpoint in the first hour of each day in which the machine is on."""
    return _once_a_day(context.instance, upkeep.sign_checkpoint.name, clock.now().date())


@dg.schedule(job=upkeep.prune_home, cron_schedule="40 * * * *", **_ON)
def prune_daily(context: dg.ScheduleEvaluationContext, clock: Clock) -> dg.RunRequest | dg.SkipReason:
    """Deletes old drafts and run records once a day."""
    return _once_a_day(context.instance, upkeep.prune_home.name, clock.now().date())


def _once_a_day(instance: dg.DagsterInstance, job: str, day: date) -> dg.RunRequest | dg.SkipReason:
    tags = {"tiltmeter/day": str(day)}
    done = instance.get_runs_count(dg.RunsFilter(job_name=job, tags=tags, statuses=[dg.DagsterRunStatus.SUCCESS]))
    if done or _tried_lately(instance, job, day, "tiltmeter/day"):
        return dg.SkipReason("It was done today, or tried in the last twelve hours.")
    return dg.RunRequest(tags=tags)


def _collects(home: Home) -> bool:
    return not home.panel.fictional and any(outlet.feeds for outlet in home.panel.outlets)


def _latest(instance: dg.DagsterInstance, asset: str, partition: date) -> list[dg.EventLogRecord]:
    records = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=[str(partition)])
    return list(instance.fetch_materializations(records, limit=100).records)


def _was_scored(instance: dg.DagsterInstance, window: Window) -> bool:
    """A draft made before the window was over does not count, nor does one with another first day."""
    drafts = (record.asset_materialization for record in _latest(instance, "evidence_pages", window.end))
    return any(
        draft and draft.metadata[SNAPSHOT].value == window.snapshot_id and draft.metadata[WINDOW_OVER].value
        for draft in drafts
    )


def _tried_lately(instance: dg.DagsterInstance, job: str, day: date, tag: str = "dagster/partition") -> bool:
    """Whether a run is under way, or failed so lately that another would most likely fail the same way."""
    runs = instance.get_run_records(dg.RunsFilter(job_name=job, tags={tag: str(day)}))
    return any(
        not run.dagster_run.is_finished
        or (run.dagster_run.is_failure and run.create_timestamp > datetime.now(UTC) - _RETRY_AFTER)
        for run in runs
    )
