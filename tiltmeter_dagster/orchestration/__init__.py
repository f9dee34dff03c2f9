"""Running things: Dagster's jobs and services, backfills, the cluster, and the operator's checks."""
