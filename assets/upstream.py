"""Linking a window to the assets that only describe the corpus. Dagster runs a window whatever state they are in."""

from datetime import date

import dagster as dg

from tiltmeter_dagster.assets import runs, summaries
from tiltmeter_dagster.assets.results import CONTENT_HASH, INPUT_HASHES, day_metadata
from tiltmeter_dagster.assets.summaries import Metadata
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.pipeline import days, steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts


def described_inputs(context: dg.AssetExecutionContext, home: Home, artifacts: Artifacts, asset: str) -> dict[str, str]:
    """The content hashes of those that an asset read. One that is missing or out of date is described anew."""
    if asset == steps.reference_corpus.name:
        stored = {"congress_members": summaries.of_members, "congress_speeches": summaries.of_speeches}
        stored["congress_statements"] = summaries.of_statements
        return {name: _stored(context, name, *describe(home)) for name, describe in stored.items()}
    of_days = {steps.snapshot_manifest.name: _days_behind_manifest, steps.story_clusters.name: _days_behind_clusters}
    return of_days[asset](context, home, artifacts[steps.snapshot_manifest]) if asset in of_days else {}


def _days_behind_manifest(context: dg.AssetExecutionContext, home: Home, manifest: Manifest) -> dict[str, str]:
    polls = days.polls_by_day(home, days.recorded_days(manifest.window))
    articles = days.listed(home, manifest, polls)
    for asset, described in (("raw_feeds", polls), ("payloads", articles)):
        for day, summary in described.items():
            if _shown(context.instance, asset, day) != (summary.content_hash, summary.inputs):
                _record(context, asset, day, summary)
    return {f"payloads {day}": summary.content_hash for day, summary in articles.items()}


def _days_behind_clusters(context: dg.AssetExecutionContext, home: Home, manifest: Manifest) -> dict[str, str]:
    recorded = days.recorded_days(manifest.window)
    hashes = days.embedding_hashes(home, manifest, recorded)
    if stale := [day for day in hashes if _shown(context.instance, "embeddings", day)[0] != hashes[day]]:
        embedded = days.embedded(home, manifest, recorded)
        for day in stale:
            _record(context, "embeddings", day, embedded[day])
    return {f"embeddings {day}": digest for day, digest in hashes.items()}


def _stored(context: dg.AssetExecutionContext, asset: str, digest: str, metadata: Metadata) -> str:
    if _shown(context.instance, asset, None)[0] != digest:
        _log(context, asset, None, digest, metadata)
    return digest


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
