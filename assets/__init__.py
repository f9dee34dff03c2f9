"""Dagster assets with their checks, jobs, schedules and sensors. Wiring only: the work is elsewhere."""

import warnings

# Features that Dagster calls unfinished. Its version is held to one minor release, and tests cover both.
warnings.filterwarnings("ignore", ".*(backfill_policy|BackfillPolicy|partitions_def on an AssetCheckSpec)")
warnings.filterwarnings("ignore", "Parameter `(allow_nonexistent_upstream_partitions|owners)`")
