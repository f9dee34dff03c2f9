"""Telling the operator of failed runs. A run does the telling, so that a preview of the sensor sends nothing."""

import dagster as dg
import httpx

from tiltmeter_dagster.assets import runs
from tiltmeter_dagster.core.configuration.settings import Settings
from tiltmeter_dagster.core.errors import InputsChanged
from tiltmeter_dagster.core.home import Home

_FAILED_RUN_TAG = "tiltmeter/failed_run"


@dg.op(retry_policy=dg.RetryPolicy(max_retries=2, delay=10))
def post_to_webhook(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    run = context.instance.get_run_by_id(context.run.tags.get(_FAILED_RUN_TAG, ""))
    if not (run and home.settings.webhook_url):
        raise dg.Failure(f"This needs a webhook_url, and a run's id as the tag {_FAILED_RUN_TAG}.", allow_retries=False)
    call_webhook(home.settings, run.job_name, run.run_id, _cause(context.instance, run))


@dg.job
def send_alert() -> None:
    """Tell the webhook_url of settings.yaml why a run failed."""
    post_to_webhook()


@dg.run_failure_sensor(
    monitor_all_code_locations=True,
    request_job=send_alert,
    minimum_interval_seconds=15,
    default_status=dg.DefaultSensorStatus.RUNNING,
)
def report_failed_runs(context: dg.RunFailureSensorContext, home: dg.ResourceParam[Home]) -> dg.RunRequest | None:
    """Tells the webhook_url of settings.yaml about each failed run. With none set, it does nothing."""
    run = context.dagster_run
    if not home.settings.webhook_url or run.job_name == send_alert.name or _mends_itself(context):
        return None
    return dg.RunRequest(run_key=run.run_id, tags={_FAILED_RUN_TAG: run.run_id})


def _mends_itself(context: dg.RunFailureSensorContext) -> bool:
    """Work that a shutdown or newly arrived data cut short is asked for again."""
    errors = (event.step_failure_data.error for event in context.get_step_failure_events())
    overtaken = any(error and (error.cause or error).cls_name == InputsChanged.__name__ for error in errors)
    return runs.was_stopped(context.dagster_run) or (overtaken and "dagster/sensor_name" in context.dagster_run.tags)


def _cause(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str:
    def events(kind: dg.DagsterEventType) -> list[dg.DagsterEvent]:
        return [entry.get_dagster_event() for entry in instance.all_logs(run.run_id, of_type=kind)]

    checks = (event.asset_check_evaluation_data for event in events(dg.DagsterEventType.ASSET_CHECK_EVALUATION))
    verdicts = [
        check.description for check in checks if not check.passed and check.severity == dg.AssetCheckSeverity.ERROR
    ]
    errors = (event.step_failure_data.error for event in events(dg.DagsterEventType.STEP_FAILURE))
    causes = verdicts or [(error.cause or error).message for error in errors if error]
    # Of a process that died, only the last event before the failure tells how.
    last_words = [*events(dg.DagsterEventType.ENGINE_EVENT)[-1:], *events(dg.DagsterEventType.RUN_FAILURE)]
    return "\n".join(cause.strip() for cause in causes or [event.message for event in last_words] if cause)


_LONGEST_ERROR = 2000


def call_webhook(settings: Settings, job: str, run_id: str, error: str) -> None:
    # Chat services show `text`, so it holds nothing that came from outside; that goes in `error`.
    message = {"text": f"tiltmeter: {job} failed (run {run_id})", "job": job, "run_id": run_id}
    message["error"] = error[:_LONGEST_ERROR]
    httpx.post(str(settings.webhook_url), json=message, timeout=settings.request_seconds).raise_for_status()
