"""Dagster's daemon and webserver as child processes, each with a log of bounded size."""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import entry_points
from logging.handlers import RotatingFileHandler
from pathlib import Path
from threading import Thread

from tiltmeter_dagster.core.home import HOME_VARIABLE, Home

_SECONDS_TO_STOP = 20
_LOG_BYTES = 10_000_000


@contextmanager
def service(home: Home, verbose: bool, name: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    environment = os.environ | {HOME_VARIABLE: str(home.root), "DAGSTER_HOME": str(home.dagster)}
    # By entry point, because Dagster's own commands are not on the PATH unless the venv is active.
    command = [sys.executable, "-m", __name__, f"dagster-{name}", *arguments, "--workspace", "workspace.yaml"]
    log = home.dagster / (f"{name}-read-only.log" if "--read-only" in arguments else f"{name}.log")
    output, errors = (None, None) if verbose else (subprocess.PIPE, subprocess.STDOUT)
    process = subprocess.Popen(
        command, cwd=home.dagster, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=errors
    )
    writer = Thread(target=write_log, args=(process.stdout or (), log), daemon=True)
    writer.start()
    try:
        yield process
    finally:
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            process.terminate()
            process.wait(_SECONDS_TO_STOP)
        process.kill()
        process.wait()
        writer.join(1)  # for the last words of one that stopped by itself


def write_log(lines: Iterable[bytes], path: Path, most_bytes: int = _LOG_BYTES) -> None:
    """Keeps the newest lines in `path`, and those before them in `path`.1."""
    with closing(RotatingFileHandler(path, maxBytes=most_bytes, backupCount=1, encoding="utf-8")) as log:
        for line in lines:
            log.handle(logging.makeLogRecord({"msg": line.decode(errors="replace").rstrip()}))


def _end_with_the_parent() -> None:
    """Standard input closes however `up` ends. A daemon that outlived it would run beside the next one."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    Thread(target=_end_with_the_parent, daemon=True).start()
    (command,) = entry_points(group="console_scripts", name=sys.argv.pop(1))
    command.load()()
