"""Keeping Dagster's UI and daemon up, on loopback, for one home."""

import signal
import socket
import time
from contextlib import ExitStack, suppress

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import lock_or_refuse
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.terminal import say
from tiltmeter_dagster.orchestration.dead_runs import cancel_dead_runs, stop_launched_runs
from tiltmeter_dagster.orchestration.runs import open_instance
from tiltmeter_dagster.orchestration.services import service

_HOST = "127.0.0.1"
_SECONDS_BETWEEN_CHECKS = 10


def run_until_stopped(home: Home, port: int, *, read_only: bool, verbose: bool) -> None:
    if _is_answering(port):
        raise TiltmeterError(f"Port {port} is in use. Choose another with --port.")
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), open_instance(home) as instance, ExitStack() as stack:
        services = []
        if not read_only:
            refusal = f"`tiltmeter up` is already running for {home.root}."
            stack.enter_context(lock_or_refuse(home.dagster / ".daemon.lock", refusal))
            stop_launched_runs(instance, home)
            stack.callback(stop_launched_runs, instance, home)
            services.append(stack.enter_context(service(home, verbose, "daemon", "run")))
        options = ["--host", _HOST, "--port", str(port), *(["--read-only"] if read_only else [])]
        services.append(stack.enter_context(service(home, verbose, "webserver", *options)))
        announced, checked = False, time.monotonic()
        while all(each.poll() is None for each in services):
            if not announced and (announced := _is_answering(port)):
                running = "It is read-only" if read_only else "Schedules and the sensor are running"
                say(f"Dagster is at http://{_HOST}:{port} for {home.root}. {running}. Ctrl-C stops it.")
            # Here, because a sensor may change nothing, and a run would wait behind the dead ones.
            if not read_only and time.monotonic() - checked > _SECONDS_BETWEEN_CHECKS:
                cancel_dead_runs(instance, home)
                checked = time.monotonic()
            time.sleep(0.5)
        raise TiltmeterError(f"Dagster stopped by itself. Its logs are in {home.dagster}.")


def _is_answering(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_HOST, port)) == 0
