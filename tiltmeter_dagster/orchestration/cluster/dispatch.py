"""Launching orders as runs, and launching again those whose worker is gone."""

import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, cast

import dagster as dg
from dagster_celery.tags import DAGSTER_CELERY_TASK_ID_TAG

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.orchestration.cluster import job
from tiltmeter_dagster.orchestration.cluster.instance import QUEUE, celery_of
from tiltmeter_dagster.orchestration.cluster.orders import Receipt
from tiltmeter_dagster.orchestration.cluster.store import Unusable

ORDER_TAG = "tiltmeter/order"
WORK_TAG = "tiltmeter/order_to"

_JOB = job.carry_out_order
# No folder of this machine is named, because a worker has its own installation.
_ORIGIN = dg.build_reconstructable_job(
    job.__name__, job.the_job.__name__, reconstructor_working_directory="/"
).get_python_origin()
_ATTEMPTS = 3
_SECONDS_TO_ANSWER = 1
# Giving up too early only repeats some work, since an order always has the same result.
_SECONDS_OF_SILENCE = 15


@dataclass(frozen=True)
class Task:
    description: str
    vectors: Sequence[str] = ()


@dataclass
class _Attempt:
    run_id: str
    number: int
    last_seen: float


@dataclass(frozen=True)
class Dispatcher:
    instance: dg.DagsterInstance
    tags: Mapping[str, str]
    accept: Callable[[str, str], Receipt]  # from an order and its receipt's hash

    def earlier_receipt(self, order: str) -> Receipt | None:
        for run in self._runs(order, [dg.DagsterRunStatus.SUCCESS]):
            try:
                return self.accept(order, run.tags[job.RECEIPT_TAG])
            except Unusable:
                continue
        return None

    def receipts(self, tasks: Mapping[str, Task]) -> Iterator[Receipt]:
        """One for each order, as they come."""
        open_orders = {order: self._adopt(order) or self._launch(order, task, 1) for order, task in tasks.items()}
        alone_since: float | None = time.monotonic()
        while open_orders:
            held, is_queue_empty = self._tasks_held(), self._is_queue_empty()
            if held is not None:
                alone_since = time.monotonic()
            elif alone_since and time.monotonic() - alone_since > _SECONDS_OF_SILENCE:
                say("No worker answers. Waiting for one: start it with `tiltmeter cluster worker`.", err)
                alone_since = None
            order_of = {attempt.run_id: order for order, attempt in open_orders.items()}
            for run in self.instance.get_runs(dg.RunsFilter(run_ids=list(order_of))):
                order = order_of[run.run_id]
                attempt = open_orders[order]
                is_queued = run.status == dg.DagsterRunStatus.STARTING and not is_queue_empty
                if run.is_success:
                    del open_orders[order]
                    yield self.accept(order, run.tags[job.RECEIPT_TAG])
                elif run.is_finished:
                    open_orders[order] = self._try_again(order, tasks[order], attempt, self._failure_of(run))
                elif is_queued or run.tags.get(DAGSTER_CELERY_TASK_ID_TAG) in (held or ()):
                    attempt.last_seen = time.monotonic()
                elif time.monotonic() - attempt.last_seen > _SECONDS_OF_SILENCE:
                    self.instance.report_run_failed(run, "Its worker is gone.")
                    open_orders[order] = self._try_again(order, tasks[order], attempt, "Its worker is gone.")

    def _runs(self, order: str, statuses: list[dg.DagsterRunStatus]) -> Sequence[dg.DagsterRun]:
        return self.instance.get_runs(dg.RunsFilter(tags={ORDER_TAG: order}, statuses=statuses))

    def _adopt(self, order: str) -> _Attempt | None:
        """Workers carry on while no coordinator runs."""
        runs = self._runs(order, [dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED])
        return _Attempt(runs[0].run_id, 1, time.monotonic()) if runs else None

    def _launch(self, order: str, task: Task, number: int) -> _Attempt:
        run = self.instance.create_run_for_job(
            _JOB,
            run_config={"ops": {"order": {"config": {"order": order, "vectors": list(task.vectors)}}}, **job.QUIET},
            tags={**self.tags, ORDER_TAG: order, WORK_TAG: task.description},
            job_code_origin=_ORIGIN,
        )
        with warnings.catch_warnings():
            # The launcher registers its task anew for each run, and reads no workspace.
            warnings.filterwarnings("ignore", "Task name 'execute_job' is already registered")
            self.instance.launch_run(run.run_id, workspace=cast(Any, None))
        return _Attempt(run.run_id, number, time.monotonic())

    def _try_again(self, order: str, task: Task, failed: _Attempt, reason: str) -> _Attempt:
        if failed.number == _ATTEMPTS:
            raise TiltmeterError(f"The order to {task.description} failed {_ATTEMPTS} times. {reason}")
        say(f"Sending the order to {task.description} again. {reason}", err)
        return self._launch(order, task, failed.number + 1)

    def _failure_of(self, run: dg.DagsterRun) -> str:
        for entry in self.instance.all_logs(run.run_id, of_type=dg.DagsterEventType.STEP_FAILURE):
            if error := entry.get_dagster_event().step_failure_data.error:
                return (error.cause or error).message.strip()
        return f"Its run, {run.run_id}, ended as {run.status.value}."

    def _tasks_held(self) -> set[str] | None:
        """None if no worker answers. Waiting for the answers is also what paces the loop."""
        workers = celery_of(self.instance).control.inspect(timeout=_SECONDS_TO_ANSWER)
        # In this order, so that a task that starts between the two questions is still seen.
        answers = [*(workers.reserved() or {}).values(), *(workers.active() or {}).values()]
        return {task["id"] for task in chain(*answers)} if answers else None

    def _is_queue_empty(self) -> bool:
        with celery_of(self.instance).connection_for_read() as connection:
            return not connection.default_channel.queue_declare(QUEUE).message_count
