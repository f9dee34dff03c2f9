"""Giving a partition back to its own window, after a run for one with another first day.

Dagster runs no partitioned asset without a partition, and shows whatever was last filed under it.
"""

import dagster as dg

from tiltmeter_dagster.core.window import Window

SNAPSHOT = "snapshot"
_MOST_LOOKED_AT = 100


def restore_partition(instance: dg.DagsterInstance, run_id: str, other: Window, own: Window) -> None:
    note = f"Run {run_id} made {other.snapshot_id}, which also ends on this day. Its results are in that run."
    for entry in instance.all_logs(run_id, of_type=dg.DagsterEventType.ASSET_MATERIALIZATION):
        if (made := entry.asset_materialization) and is_of(made, other):
            missing = {"note": f"Nothing was made for this partition's own window, {own.snapshot_id}."}
            earlier = last_made(instance, made.asset_key, own)
            shown = earlier and earlier.asset_materialization
            shown = shown or dg.AssetMaterialization(made.asset_key, metadata=missing, partition=made.partition)
            instance.report_runless_asset_event(shown._replace(description=note))


def last_made(instance: dg.DagsterInstance, asset: dg.AssetKey, window: Window) -> dg.EventLogRecord | None:
    search = dg.AssetRecordsFilter(asset, asset_partitions=[str(window.end)])
    records = instance.fetch_materializations(search, limit=_MOST_LOOKED_AT).records
    return next((record for record in records if is_of(record.asset_materialization, window)), None)


def is_of(made: dg.AssetMaterialization | None, window: Window) -> bool:
    return bool(made and SNAPSHOT in made.metadata and made.metadata[SNAPSHOT].value == window.snapshot_id)
