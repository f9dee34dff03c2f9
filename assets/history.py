"""Dagster's own history: the runs behind a window, and deleting old ones."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import dagster as dg

from tiltmeter_dagster.assets import jobs
from tiltmeter_dagster.home import Home
from tiltmeter_dagster.pruning import kept_since
from tiltmeter_dagster.scoring.artifacts import Artifacts, Lineage, Step
from tiltmeter_dagster.window import Window

_FINISHED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]


def lineage_of(instance: dg.DagsterInstance, home: Home, window: Window) -> Lineage:
    """From the ratings back to the feeds."""
    return Lineage(steps=[*Artifacts(home, window).steps_behind("ratings"), *_collection_steps(instance, window)])


def _collection_steps(instance: dg.DagsterInstance, window: Window) -> Iterator[Step]:
    """These keep their data in the corpus, so only Dagster knows their latest run, if they had one."""
    wanted: list[tuple[str, str | None]] = [("congress_speeches", None), ("congress_members", None)]
    wanted += [(asset, str(day)) for asset in ("embeddings", "payloads", "raw_feeds") for day in window.days]
    for asset, day in wanted:
        search = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=[day] if day else None)
        for record in instance.fetch_materializations(search, limit=1).records:
            if made := record.asset_materialization:
                digest = made.metadata["content hash"].value if day else (made.tags or {})["dagster/data_version"]
                yield Step(asset, day, str(digest), record.run_id)


def prune_runs(instance: dg.DagsterInstance, home: Home, now: datetime) -> int:
    polled_before = now - timedelta(days=home.settings.keep_polling_runs_days)
    searches = (
        dg.RunsFilter(job_name=jobs.collect_feeds.name, statuses=_FINISHED, created_before=polled_before),
        dg.RunsFilter(statuses=_FINISHED, created_before=kept_since(home, now)),
    )
    old = {run_id for search in searches for run_id in instance.get_run_ids(search)}
    for run_id in old:
        instance.delete_run(run_id)
        for emptied in (home.dagster / "history" / "runs").glob(f"{run_id}.db*"):  # Dagster leaves the file
            emptied.unlink()
    return len(old)
