"""The cluster's Dagster instance: runs are stored in PostgreSQL, and launched as Celery tasks through Redis."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

import dagster as dg
import psycopg2
import redis
import yaml
from kombu.exceptions import KombuError
from sqlalchemy.exc import OperationalError

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.orchestration.cluster.addresses import BROKER, DATABASE, Addresses

QUEUE = "dagster"
_SECONDS_TO_CONNECT = 10
_DATABASE_WITH_DRIVER = f"{DATABASE}_WITH_DRIVER"
_ERRORS: dict[str, tuple[type[Exception], ...]] = {
    BROKER: (redis.RedisError, KombuError),
    DATABASE: (psycopg2.Error, OperationalError),
}

# It names variables, never their values, because Dagster sends this configuration along with each task.
_CONFIGURATION = {
    "telemetry": {"enabled": False},
    "storage": {"postgres": {"postgres_url": {"env": _DATABASE_WITH_DRIVER}}},
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"},
    "run_launcher": {
        "module": "dagster_celery.launcher",
        "class": "CeleryRunLauncher",
        "config": {"broker": {"env": BROKER}, "backend": {"env": BROKER}, "default_queue": QUEUE},
    },
}


@contextmanager
def cluster_instance(folder: Path, addresses: Addresses) -> Iterator[dg.DagsterInstance]:
    write_atomically(folder / "dagster.yaml", yaml.safe_dump(_CONFIGURATION).encode())
    # SQLAlchemy's default driver is not the one that dagster-postgres installs.
    os.environ[_DATABASE_WITH_DRIVER] = addresses.database.replace("postgresql", "postgresql+psycopg2", 1)
    with _reaching(BROKER, addresses), redis.from_url(addresses.broker, socket_timeout=_SECONDS_TO_CONNECT) as broker:
        broker.ping()
    with _reaching(DATABASE, addresses):
        connection = psycopg2.connect(addresses.database, connect_timeout=_SECONDS_TO_CONNECT)
    with closing(connection):
        # Machines that start together would all try to make Dagster's tables.
        connection.cursor().execute("SELECT pg_advisory_lock(hashtext('tiltmeter'))")
        instance = dg.DagsterInstance.from_config(str(folder))
        instance.get_runs_count()
        instance.all_asset_keys()
    with instance, _reaching(BROKER, addresses), _reaching(DATABASE, addresses):
        yield instance


def celery_of(instance: dg.DagsterInstance) -> Any:
    return cast(Any, instance.run_launcher).celery


@contextmanager
def _reaching(variable: str, addresses: Addresses) -> Iterator[None]:
    try:
        yield
    except _ERRORS[variable] as error:
        raise TiltmeterError(addresses.without_passwords(f"Could not use {variable}: {error}".strip())) from None
