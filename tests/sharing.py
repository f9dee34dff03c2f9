"""Work for the tests of worker processes, in a module that a new process can import quickly."""

import os
import signal
import time

from tiltmeter_dagster.core.errors import UsageError


def describe(share):
    yield list(share), os.getpid(), os.environ["OPENBLAS_NUM_THREADS"]


def linger(share):
    yield os.getpid()
    time.sleep(120)


def refuse(share):
    raise UsageError("Not this one.")


def die(share):
    os.kill(os.getpid(), signal.SIGKILL)
