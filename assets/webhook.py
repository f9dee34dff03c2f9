"""Telling the operator's own webhook that a run failed."""

import httpx

from tiltmeter_dagster.core.configuration.settings import Settings

_LONGEST_ERROR = 2000


def call_webhook(settings: Settings, job: str, run_id: str, error: str) -> None:
    # Chat services show `text`, so it holds nothing that came from outside; that goes in `error`.
    message = {"text": f"tiltmeter: {job} failed (run {run_id})", "job": job, "run_id": run_id}
    message["error"] = error[:_LONGEST_ERROR]
    httpx.post(str(settings.webhook_url), json=message, timeout=settings.request_seconds).raise_for_status()
