"""The job that a cluster's workers run. It is not among the home's definitions, and runs on the cluster's instance."""

import os
from functools import partial
from pathlib import Path

import dagster as dg

from tiltmeter_dagster.assets import jobs
from tiltmeter_dagster.assets.failures import actionable_cause
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.definitions import build_definitions
from tiltmeter_dagster.orchestration.cluster.addresses import Addresses
from tiltmeter_dagster.orchestration.cluster.orders import WORKER_ASSETS
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.orchestration.cluster.worker import carry_out
from tiltmeter_dagster.resources.home import HomeResource
from tiltmeter_dagster.resources.window import START_TAG

SCRATCH_VARIABLE = "TILTMETER_SCRATCH"
RECEIPT_TAG = "tiltmeter/receipt"
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class OrderConfig(dg.Config):
    order: str
    vectors: list[str]


@dg.op
def order(context: dg.OpExecutionContext, config: OrderConfig) -> None:
    """Embeds a stretch of days, or scores a window, from the shared store."""
    store, scratch = Store(Addresses.from_environment().store), Path(os.environ[SCRATCH_VARIABLE])
    receipt = carry_out(store, scratch, config.order, config.vectors, partial(_materialise, context.run.run_id))
    context.instance.add_run_tags(context.run.run_id, {RECEIPT_TAG: receipt})


@dg.job(executor_def=dg.in_process_executor, resource_defs={"io_manager": dg.mem_io_manager})
def carry_out_order() -> None:
    order()


def _materialise(run_id: str, bench: Home, window: Window) -> None:
    """The home's own assets, under the id of the cluster's run, which the results then name."""

    class OnTheBench(HomeResource):
        def create_resource(self, context: dg.InitResourceContext) -> Home:
            return bench

    job = build_definitions(OnTheBench()).resolve_job_def(jobs.score_window.name)
    try:
        job.execute_in_process(
            run_config=QUIET,
            asset_selection=[dg.AssetKey(asset) for asset in WORKER_ASSETS],
            partition_key=str(window.end),
            tags={START_TAG: str(window.start)},
            run_id=run_id,
        )
    except dg.DagsterError as error:
        raise actionable_cause(error) from None
