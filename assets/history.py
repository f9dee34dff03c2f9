"""Dagster's own history: the runs behind a window, and deleting old ones."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import dagster as dg

from tiltmeter_dagster.assets import jobs, runs
from tiltmeter_dagster.assets.results import CONTENT_HASH
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.artifacts import Artifacts, Lineage, LineageStep
from tiltmeter_dagster.pipeline.days import recorded_days
from tiltmeter_dagster.store.pruning import kept_since

_FINISHED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]
_BUSY_SECONDS = 60


def lineage_of(instance: dg.DagsterInstance, home: Home, window: Window) -> Lineage:
    """From the ratings back to the feeds."""
    return Lineage(steps=[*Artifacts(home, window).lineage("ratings"), *_collection_steps(instance, window)])


def _collection_steps(instance: dg.DagsterInstance, window: Window) -> Iterator[LineageStep]:
    """These keep their data in the corpus, so only Dagster knows their latest run, if they had one."""
    wanted: list[tuple[str, date | None]] = [
        (f"congress_{each}", None) for each in ("statements", "speeches", "members")
    ]
    days = recorded_days(window).days
    wanted += [(asset, day) for asset in ("embeddings", "payloads", "raw_feeds") for day in days]
    for asset, day in wanted:
        for record in runs.latest(instance, asset, day):
            if made := record.asset_materialization:
                digest = made.metadata[CONTENT_HASH].value if day else (made.tags or {})["dagster/data_version"]
                yield LineageStep(asset, str(day) if day else None, str(digest), record.run_id)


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
    _prune_leftovers(instance, home)
    return len(old)


def _prune_leftovers(instance: dg.DagsterInstance, home: Home) -> None:
    """What outlives a deleted run: its checks, its lock, and the folder for its ops' outputs."""
    # Listed before the runs are, so that a run which starts meanwhile loses nothing.
    paths = [*home.run_locks.glob("*.lock"), *Path(instance.storage_directory()).glob("*-*-*-*-*")]
    kept = set(instance.get_run_ids())
    if (index := home.dagster / "history" / "runs" / "index.db").exists():  # Dagster has no call that deletes a check
        with closing(sqlite3.connect(index, timeout=_BUSY_SECONDS)) as events, events:
            # One that began after the runs were listed has its events in the same file.
            events.execute(
                "DELETE FROM asset_check_executions WHERE run_id NOT IN (SELECT value FROM json_each(?)) "
                "AND run_id NOT IN (SELECT run_id FROM event_logs WHERE run_id IS NOT NULL)",
                (json.dumps(list(kept)),),
            )
    for path in (path for path in paths if path.stem not in kept):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
