"""The sensor that sees each window on the cadence through to a release, or to the record that it was withheld.

It goes by what the home holds, not by events, so whatever a crash cut short is asked for again. It only reads:
the UI evaluates it for a preview too.
"""

from datetime import UTC, datetime

import dagster as dg

from tiltmeter_dagster.assets import jobs, runs
from tiltmeter_dagster.assets.partitions import DAYS
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import Attempt
from tiltmeter_dagster.release.clearance import draft_is_current
from tiltmeter_dagster.release.drafts import read_draft, unreleased_on_cadence, withhold_draft
from tiltmeter_dagster.resources.clock import Clock

_REASONS_SHOWN = 5


@dg.op
def record_as_withheld(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], window: dg.ResourceParam[Window], clock: Clock
) -> None:
    context.log.info(withhold_draft(home, window, clock.now(), context.run.run_id).explanation())


@dg.job(partitions_def=DAYS)
def withhold_window() -> None:
    """Put a draft that failed the gate on the public record."""
    record_as_withheld()


@dg.sensor(
    jobs=[jobs.publish_window, jobs.score_window, withhold_window],
    minimum_interval_seconds=15,
    default_status=dg.DefaultSensorStatus.RUNNING,
)
def publish_passed_windows(
    context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home], clock: Clock
) -> dg.RunRequest | dg.SkipReason:
    """Publishes each finished window on the declared cadence, or records it as withheld if it failed the gate."""
    held_back = []
    # Oldest first and one at a time, because a release's series read the releases before it.
    for window in unreleased_on_cadence(home):
        if not (draft := runs.finished_draft(context.instance, window)):
            continue
        if _is_being_worked_on(context.instance, window, draft):
            return dg.SkipReason(f"Waiting for the run of {window.snapshot_id}.")
        step = _next_step(context.instance, home, window, draft, clock.now())
        if isinstance(step, dg.RunRequest):
            return step
        held_back.append(f"Held back: {window.snapshot_id}. {step}")
    return dg.SkipReason("\n".join(held_back[::-1][:_REASONS_SHOWN]) or "No finished window awaits its release.")


def _is_being_worked_on(instance: dg.DagsterInstance, window: Window, draft: dg.EventLogRecord) -> bool:
    drafting = instance.get_run_by_id(draft.run_id)  # it may go on to publish
    return bool(drafting and not drafting.is_finished) or any(
        runs.under_way(instance, job, runs.of_day(window.end))
        for job in (jobs.publish_window.name, jobs.score_window.name, withhold_window.name)
    )


def _next_step(
    instance: dg.DagsterInstance, home: Home, window: Window, draft: dg.EventLogRecord, now: datetime
) -> dg.RunRequest | str:
    """The run that the window needs, or why it gets none."""
    try:
        ratings, verdict = read_draft(home, window)
    except (OSError, TiltmeterError):
        verdict = None
    if verdict and not verdict.passed:
        if Attempt(home, window, now).is_withheld(ratings, verdict):
            return verdict.findings()
        job = withhold_window.name
    elif runs.under_way(instance, jobs.annotate_days.name, {}):
        return "Articles are being annotated, and its pages on topics and people need that."
    else:
        is_current = verdict and draft_is_current(home, window, now)
        job = (jobs.publish_window if is_current else jobs.score_window).name
    if runs.failed_lately(instance, job, runs.of_day(window.end), since=datetime.fromtimestamp(draft.timestamp, UTC)):
        return f"Its {job} run failed, and is tried again after twelve hours."
    return dg.RunRequest(job_name=job, partition_key=str(window.end))
