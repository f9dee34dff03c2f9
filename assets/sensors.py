"""The sensors: one asks for a release when a window has passed the gate, and one reports failures."""

import dagster as dg

from tiltmeter_dagster.assets import jobs
from tiltmeter_dagster.assets.summaries import PASSED, SNAPSHOT, WINDOW_OVER
from tiltmeter_dagster.home import Home
from tiltmeter_dagster.release.drafts import withhold_draft
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.resources.window import START_TAG
from tiltmeter_dagster.scoring.calendar import is_on_cadence
from tiltmeter_dagster.webhook import call_webhook
from tiltmeter_dagster.window import Window


@dg.sensor(job=jobs.publish_window, minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
def publish_passed_windows(
    context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home], clock: Clock
) -> dg.SensorResult:
    """Publishes each finished window on the declared cadence, or records it as withheld if it failed the gate."""
    # An @asset_sensor would see only the last of several windows scored between two ticks.
    since = dg.AssetRecordsFilter(dg.AssetKey("evidence_pages"), after_storage_id=int(context.cursor or 0))
    records = context.instance.fetch_materializations(since, limit=1000, ascending=True).records
    newest = {
        str(draft.metadata[SNAPSHOT].value): (record.storage_id, draft.metadata)
        for record in records
        if (draft := record.asset_materialization)
    }
    requests, held_back = [], []
    for snapshot_id, (event, facts) in newest.items():
        window = Window.from_snapshot_id(snapshot_id)
        if home.release(window).exists():
            continue
        if not (facts[WINDOW_OVER].value and is_on_cadence(window, home.method)):
            held_back.append(snapshot_id)
        elif not facts[PASSED].value:
            withhold_draft(home, window, clock.now())
            held_back.append(snapshot_id)
        else:
            tags = {START_TAG: str(window.start)}
            requests.append(dg.RunRequest(f"{snapshot_id}:{event}", partition_key=str(window.end), tags=tags))
    skip_reason = f"Held back: {', '.join(held_back)}." if held_back else "No newly scored window to publish."
    return dg.SensorResult(
        run_requests=requests,
        skip_reason=None if requests else skip_reason,
        cursor=str(records[-1].storage_id) if records else context.cursor,
    )


@dg.run_failure_sensor(
    monitor_all_code_locations=True, minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING
)
def report_failed_runs(context: dg.RunFailureSensorContext, home: dg.ResourceParam[Home]) -> None:
    """Tells the webhook_url of settings.yaml about each failed run. With none set, it does nothing."""
    if home.settings.webhook_url:
        errors = (event.step_failure_data.error for event in context.get_step_failure_events())
        causes = [(error.cause or error).message.strip() for error in errors if error]
        run = context.dagster_run
        call_webhook(home.settings, run.job_name, run.run_id, "\n".join(causes) or str(context.failure_event.message))
