"""The product's definitions on a clock that a test steps. The daemon loads this file.

Cron follows the real time, so a sensor evaluates the schedules whenever the clock has moved.
"""

import json
from datetime import datetime

import dagster as dg

from tiltmeter_dagster.core.home import Home, default_root
from tiltmeter_dagster.definitions import build_definitions
from tiltmeter_dagster.resources.clock import Clock


def last_step():
    return json.loads((default_root() / "clock.json").read_text())


class SteppedClock(Clock):
    def now(self):
        return datetime.fromisoformat(last_step()["now"])


product = build_definitions(clock=SteppedClock())


@dg.sensor(jobs=product.jobs, minimum_interval_seconds=1, default_status=dg.DefaultSensorStatus.RUNNING)
def cron(context, home: dg.ResourceParam[Home], clock: Clock):
    step, repository, requests = last_step(), context.repository_def, []
    for name in step["schedules"] if context.cursor != step["now"] else ():
        schedule = repository.get_schedule_def(name)
        with dg.build_schedule_context(
            context.instance, clock.now(), {"home": home, "clock": clock}, repository
        ) as tick:
            requests += [
                dg.RunRequest(job_name=schedule.job_name, partition_key=each.partition_key, tags=each.tags)
                for each in schedule.evaluate_tick(tick).run_requests
            ]
    return dg.SensorResult(requests, cursor=step["now"])


defs = dg.Definitions.merge(product, dg.Definitions(sensors=[cron]))
