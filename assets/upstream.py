"""Linking a window to the assets that only describe the corpus. Dagster runs a window whatever state they are in."""

from collections.abc import Callable
from datetime import date

import dagster as dg

from tiltmeter_dagster.assets import runs
from tiltmeter_dagster.assets.results import CONTENT_HASH, day_metadata
from tiltmeter_dagster.assets.summaries import Metadata
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.pipeline import days
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.resources.artifacts import INPUT_HASHES


def days_behind_manifest(context: dg.AssetExecutionContext, home: Home, manifest: Manifest) -> dict[str, str]:
    polls = days.polls_by_day(home, manifest.window)
    articles = days.listed(home, manifest, polls)
    for asset, summaries in (("raw_feeds", polls), ("payloads", articles)):
        for day, summary in summaries.items():
            if _shown(context.instance, asset, day) != (summary.content_hash, summary.inputs):
                _record(context, asset, day, summary)
    return {f"payloads {day}": summary.content_hash for day, summary in articles.items()}


def days_behind_clusters(context: dg.AssetExecutionContext, home: Home, manifest: Manifest) -> dict[str, str]:
    hashes = days.embedding_hashes(home, manifest)
    if stale := [day for day in hashes if _shown(context.instance, "embeddings", day)[0] != hashes[day]]:
        summaries = days.embedded(home, manifest)
        for day in stale:
            _record(context, "embeddings", day, summaries[day])
    return {f"embeddings {day}": digest for day, digest in hashes.items()}


def stored_behind(
    context: dg.AssetExecutionContext, home: Home, **assets: Callable[[Home], tuple[str, Metadata]]
) -> dict[str, str]:
    """For assets without partitions, each given with the function that describes it."""
    hashes = {}
    for asset, describe in assets.items():
        hashes[asset], metadata = describe(home)
        if _shown(context.instance, asset, None)[0] != hashes[asset]:
            _log(context, asset, None, hashes[asset], metadata)
    return hashes


def _shown(instance: dg.DagsterInstance, asset: str, day: date | None) -> tuple[object, object]:
    made = next((record.asset_materialization for record in runs.latest(instance, asset, day)), None)
    shown = {name: each.value for name, each in made.metadata.items()} if made else {}
    return shown.get(CONTENT_HASH), shown.get(INPUT_HASHES)


def _record(context: dg.AssetExecutionContext, asset: str, day: date, summary: days.DaySummary) -> None:
    _log(context, asset, day, summary.content_hash, day_metadata(summary))


def _log(context: dg.AssetExecutionContext, asset: str, day: date | None, digest: str, metadata: Metadata) -> None:
    made = dg.AssetMaterialization(
        asset,
        description="Described anew by a window that read it.",
        metadata={CONTENT_HASH: digest, **metadata},
        partition=str(day) if day else None,
        tags={"dagster/data_version": digest},
    )
    context.log_event(made)
