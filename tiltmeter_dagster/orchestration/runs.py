"""Running the UI's own jobs in this process, on the home's Dagster instance, so that the runs show there."""

import logging
import signal
import threading
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import Self

import dagster as dg
from filelock import FileLock

from tiltmeter_dagster.assets import jobs, sensors, site
from tiltmeter_dagster.assets.congress import FETCH_TAG, congress_members, congress_speeches, congress_statements
from tiltmeter_dagster.assets.partitions import FIRST_WINDOW_END, range_tags
from tiltmeter_dagster.assets.publication import CORRECTION_TAG
from tiltmeter_dagster.assets.steps import NONE_FAILED
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.errors import GateNotPassed, TiltmeterError, UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.definitions import build_definitions
from tiltmeter_dagster.orchestration import event_log
from tiltmeter_dagster.orchestration.dead_runs import BACKFILL_TAG, COMMAND_LINE_TAG, cancel_dead_runs
from tiltmeter_dagster.pipeline.days import check_measurable, embed_window, recorded_days
from tiltmeter_dagster.pipeline.read_ahead import speeches_read_ahead
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.resources.home import HomeResource
from tiltmeter_dagster.resources.web import Web
from tiltmeter_dagster.resources.window import START_TAG
from tiltmeter_dagster.store.cache import cache_of


def open_instance(home: Home) -> dg.DagsterInstance:
    # Two processes that both find Dagster's databases missing would both try to make them.
    with FileLock(home.dagster / ".lock"):
        instance = dg.DagsterInstance.from_config(str(home.dagster))
        instance.get_runs_count()
    return instance


@dataclass(frozen=True)
class Runner:
    home: Home
    instance: dg.DagsterInstance
    verbose: bool
    clock: Clock
    web: Web
    backfill: str | None = None

    def at(self, moment: datetime) -> Self:
        return replace(self, clock=Clock(stopped_at=moment.isoformat()))

    def collect_feeds(self) -> None:
        self._run(jobs.collect_feeds.name, self.clock.now().date())

    def collect_congress(self, period: Window) -> None:
        # A run in this process stops at its first failure, and one source's outage must not cost the other.
        failures = []
        for asset in (congress_members, congress_speeches, congress_statements):
            try:
                self._run(jobs.collect_congress.name, None, {FETCH_TAG: period.snapshot_id}, [asset.key])
            except TiltmeterError as error:
                failures.append(str(error))
        if failures:
            raise TiltmeterError("\n".join(failures))

    def collect_statements(self, period: Window) -> None:
        self._run(jobs.collect_congress.name, None, {FETCH_TAG: period.snapshot_id}, [congress_statements.key])

    def collect_revisits(self) -> None:
        self._run(jobs.collect_revisits.name, None)

    def check_partition(self, window: Window) -> None:
        if not FIRST_WINDOW_END <= window.end <= self.clock.now().date():
            raise UsageError(f"A window ends between {FIRST_WINDOW_END} and today (UTC), not on {window.end}.")

    def score(self, window: Window) -> None:
        self.check_partition(window)
        with speeches_read_ahead(self.home, window):
            check_measurable(self.home, window)
            if recorded_days(window) == window:
                self.embed(window)
            else:  # the window's own run then describes its last days
                embed_window(self.home, window)
        self.score_embedded(window)

    def embed(self, period: Window) -> None:
        self._run(jobs.backfill_days.name, None, range_tags(period))

    def annotate(self, period: Window) -> None:
        self._run(jobs.annotate_days.name, None, range_tags(period))

    def score_embedded(self, window: Window, tags: Mapping[str, str] | None = None) -> None:
        self._run(jobs.score_window.name, window.end, {START_TAG: str(window.start), **(tags or {})})

    def measure_series(self, window: Window) -> None:
        self.check_partition(window)
        self._run(jobs.measure_series.name, window.end, {START_TAG: str(window.start)})

    def score_standing(self, window: Window) -> None:
        self.check_partition(window)
        self._run(jobs.score_standing.name, window.end, {START_TAG: str(window.start)})

    def publish(self, window: Window, correction: str | None = None) -> None:
        tags = {START_TAG: str(window.start)} | ({CORRECTION_TAG: correction} if correction else {})
        self._run(jobs.publish_window.name, window.end, tags)

    def run_sensor(self) -> None:
        """Does what the daemon's sensors ask for, until they ask for nothing more."""
        for sensor in (sensors.publish_passed_windows, site.refresh_site):
            while request := self._request_of(sensor):
                day = date.fromisoformat(request.partition_key) if request.partition_key else None
                self._run(request.job_name or sensor.job_name or "", day, request.tags)

    def _request_of(self, sensor: dg.SensorDefinition) -> dg.RunRequest | None:
        repository, resources = self._definitions.get_repository_def(), {"home": self.home, "clock": self.clock}
        with dg.build_sensor_context(self.instance, repository_def=repository, resources=resources) as context:
            return next(iter(sensor.evaluate_tick(context).run_requests or []), None)

    @cached_property
    def _definitions(self) -> dg.Definitions:
        return build_definitions(HomeResource(root=str(self.home.root)), self.clock, self.web)

    def _run(
        self,
        name: str,
        partition: date | None,
        tags: Mapping[str, str] | None = None,
        assets: list[dg.AssetKey] | None = None,
    ) -> None:
        job = self._definitions.resolve_job_def(name)
        level = logging.DEBUG if self.verbose else logging.CRITICAL
        origin = {COMMAND_LINE_TAG: "true"} | ({BACKFILL_TAG: self.backfill} if self.backfill else {})
        run_id = str(uuid.uuid4())
        try:
            with progress.bar(f"Running {name}"), event_log.held_open(self.home, run_id):
                result = job.execute_in_process(
                    run_config={"loggers": {"console": {"config": {"log_level": logging.getLevelName(level)}}}},
                    instance=self.instance,
                    run_id=run_id,
                    asset_selection=assets,
                    partition_key=str(partition) if partition else None,
                    tags={**job.run_tags, **(tags or {}), **origin},
                )
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
        except dg.DagsterError as error:
            if type(error).__name__ == "DagsterAssetCheckFailedError":  # not among Dagster's public names
                raise GateNotPassed("The gate no longer passes: the reference values changed.") from error
            raise _actionable_cause(error) from None
        for check in result.get_asset_check_evaluations():
            if check.check_name == NONE_FAILED and not check.passed:
                say(f"Warning: {check.description}", err)


@contextmanager
def runner(
    home: Home,
    *,
    verbose: bool = False,
    allow_private: bool = False,
    backfill: str | None = None,
    show_progress: bool = True,
) -> Iterator[Runner]:
    # Stopped as by Ctrl-C, a run records that it ended.
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        instance = stack.enter_context(open_instance(home))
        stack.callback(cache_of(home).forget)
        cancel_dead_runs(instance, home)
        if show_progress:
            stack.enter_context(progress.shown_on(err))
        yield Runner(home, instance, verbose, Clock(), Web(allow_private=allow_private), backfill)


def _actionable_cause(error: BaseException) -> BaseException:
    """Our own error, inside Dagster's."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, TiltmeterError | OSError):
        cause = cause.__cause__
    return cause or error
