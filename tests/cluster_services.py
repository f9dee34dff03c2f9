"""Redis, PostgreSQL and an S3 server (SeaweedFS) on loopback, for the cluster's tests."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PASSWORD = "made-up-password"
BUCKET = "tiltmeter"
LOOPBACK = "127.0.0.1"


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def kill_group(process, how=signal.SIGKILL):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, how)


@contextmanager
def running(command, log, stop=signal.SIGKILL, **options):
    """In a process group of its own, all of which ends with the block."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        kill_group(process, stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        kill_group(process)
        process.wait()


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (debian and debian[-1])
    assert found, f"{name} is not on the PATH: see docs/architecture.md"
    return found


def _answers(attempt):
    def condition():
        try:
            attempt()
        except Exception:
            return False
        return True

    return condition


@contextmanager
def redis_server(folder, port):
    import redis

    command = [program("redis-server"), "--bind", LOOPBACK, "--port", port, "--save", "", "--requirepass", PASSWORD]
    url = f"redis://:{PASSWORD}@{LOOPBACK}:{port}/0"
    with running(command, folder / "redis.log", cwd=folder), redis.from_url(url) as client:
        wait_until(_answers(client.ping), "Redis")
        yield {"TILTMETER_BROKER": url}


@contextmanager
def _postgres(logs, port):
    import psycopg2

    # PostgreSQL refuses to run as root, and nobody else can enter pytest's folders.
    with tempfile.TemporaryDirectory(prefix="tiltmeter-postgres-") as name:
        folder, options = Path(name), {"cwd": name}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        (folder / "password").write_text(PASSWORD)
        create = [program("initdb"), "-D", "data", "-U", "tiltmeter", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run([*create, "-A", "scram-sha-256", "--pwfile=password"], check=True, timeout=120, **options)
        command = [program("postgres"), "-D", "data", "-h", LOOPBACK, "-p", port, "-k", "", "-F"]
        url = f"postgresql://tiltmeter:{PASSWORD}@{LOOPBACK}:{port}/postgres"
        with running(command, logs / "postgres.log", signal.SIGQUIT, **options):
            wait_until(_answers(lambda: psycopg2.connect(url).close()), "PostgreSQL")
            yield {"TILTMETER_DATABASE": url}


@contextmanager
def _without_leftover_sockets(ports):
    """SeaweedFS has no option that moves these."""
    try:
        yield
    finally:
        for port in ports:
            for path in Path("/tmp").glob(f"seaweedfs-*-grpc-{port}.sock"):
                path.unlink()


@contextmanager
def _s3(folder, ports):
    import s3fs

    keys = {"accessKey": "made-up-key", "secretKey": PASSWORD}
    identity = {"name": "tests", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    command = [program("weed"), "server", "-dir=.", f"-ip={LOOPBACK}", f"-ip.bind={LOOPBACK}", "-s3"]
    command += ["-s3.config=s3.json", f"-s3.ip.bind={LOOPBACK}", "-s3.port.iceberg=0", "-master.telemetry=false"]
    command += ["-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=0"]
    command += ["-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"]
    command += [f"-{name}={port}" for name, port in zip(names, ports, strict=True)]
    endpoint = f"http://{LOOPBACK}:{ports[0]}"
    client = s3fs.S3FileSystem(
        key=keys["accessKey"], secret=PASSWORD, endpoint_url=endpoint, client_kwargs={"region_name": "us-east-1"}
    )
    with _without_leftover_sockets(ports), running(command, folder / "s3.log", cwd=folder):
        wait_until(_answers(lambda: socket.create_connection((LOOPBACK, ports[0])).close()), "the S3 server")
        wait_until(_answers(lambda: client.makedirs(BUCKET, exist_ok=True)), "the bucket")
        wait_until(_answers(lambda: client.pipe_file(f"{BUCKET}/ready", b"yes")), "the bucket to take a file")
        yield {
            "TILTMETER_STORE": f"s3://{BUCKET}/backfills",
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_ACCESS_KEY_ID": keys["accessKey"],
            "AWS_SECRET_ACCESS_KEY": PASSWORD,
            "AWS_DEFAULT_REGION": "us-east-1",
        }


@contextmanager
def services(folder):
    """Yields the environment that leads to all three."""
    redis_port, postgres_port, *s3_ports = free_ports(10)
    with (
        redis_server(folder, redis_port) as broker,
        _postgres(folder, postgres_port) as database,
        _s3(folder, s3_ports) as s3,
    ):
        yield broker | database | s3
