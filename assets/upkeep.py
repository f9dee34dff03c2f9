"""The jobs that look after the home and make no asset."""

from datetime import UTC, datetime

import dagster as dg

from tiltmeter_dagster.assets.history import prune_runs
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.store.pruning import prune_drafts
from tiltmeter_dagster.store.transparency.witness import sign_and_commit


@dg.op
def sign_and_commit_checkpoint(context: dg.OpExecutionContext, home: dg.ResourceParam[Home], clock: Clock) -> None:
    context.log.info(sign_and_commit(home, clock.now()).checkpoint.note)


@dg.job
def sign_checkpoint() -> None:
    """Audit the corpus, sign a checkpoint of it, and commit that to the checkpoint_repository of settings.yaml."""
    sign_and_commit_checkpoint()


@dg.op
def delete_old_drafts_and_runs(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    now = datetime.now(UTC)  # files and runs carry the real time
    context.log.info(f"Deleted {prune_drafts(home, now)} drafts and {prune_runs(context.instance, home, now)} runs.")


@dg.job
def prune_home() -> None:
    """Delete the drafts and run records that are older than settings.yaml keeps them."""
    delete_old_drafts_and_runs()
