"""What assets share: their settings, and how a result gets its data version and its tables in the UI."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypedDict

import dagster as dg

from tiltmeter_dagster import __version__
from tiltmeter_dagster.assets.partitions import DAYS
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.days import Days, DaySummary, combined_hash


class _Options(TypedDict, total=False):
    code_version: str
    partitions_def: dg.PartitionsDefinition[str]
    backfill_policy: dg.BackfillPolicy


VERSIONED: _Options = {"code_version": __version__}
PER_DAY: _Options = {**VERSIONED, "partitions_def": DAYS, "backfill_policy": dg.BackfillPolicy.multi_run(31)}
PER_WINDOW: _Options = {
    **VERSIONED,
    "partitions_def": DAYS,
    "backfill_policy": dg.BackfillPolicy.multi_run(1),
}

_PREVIEW_ROWS = 10
# Every asset shows this first, and each of its input hashes is that of the asset which it names.
CONTENT_HASH, INPUT_HASHES = "content hash", "input hashes"


def described(
    content_hash: str, metadata: Mapping[str, Any], checks: Sequence[dg.AssetCheckResult] = ()
) -> dg.MaterializeResult[None]:
    """Dagster gets no value: the data lies in the corpus, the cache or a folder."""
    shown = {CONTENT_HASH: content_hash, **metadata}
    return dg.MaterializeResult(data_version=dg.DataVersion(content_hash), metadata=shown, check_results=checks)


def made_from(artifacts: Artifacts, assets: Iterable[str]) -> dict[str, Any]:
    return {INPUT_HASHES: {asset: artifacts.record(asset).sha256 for asset in assets}}


def described_days(context: dg.AssetExecutionContext, summaries: Days) -> dg.MaterializeResult[None]:
    """Dagster takes one data version for a run, so each day carries its own hash as metadata."""
    for day, summary in summaries.items():
        context.add_asset_metadata(day_metadata(summary), partition_key=str(day))
    return dg.MaterializeResult(data_version=dg.DataVersion(combined_hash(summaries)))


def day_metadata(summary: DaySummary) -> dict[str, Any]:
    return {
        CONTENT_HASH: summary.content_hash,
        INPUT_HASHES: summary.inputs,
        summary.counted: sum(summary.per_outlet.values()),
        "per outlet": summary.per_outlet,
        "preview": preview(summary.preview),
        "made with": summary.made_with,
    }


def table(rows: Iterable[Mapping[str, Any]]) -> dg.MetadataValue[Any]:
    """A table, not Markdown, so that a headline can never become a link or an image in the UI."""
    records = [dg.TableRecord(dict(row)) for row in rows]
    if not records:
        return dg.MetadataValue.text("none")
    schema = dg.TableSchema([dg.TableColumn(name) for name in records[0].data])
    return dg.MetadataValue.table(records, schema)


def preview(rows: Iterable[Mapping[str, Any]]) -> dg.MetadataValue[Any]:
    return table(islice(rows, _PREVIEW_ROWS))
