"""Work for the tests of worker processes, in a module that a new process can import quickly."""

import os
import signal
import time

from tiltmeter_dagster.core.errors import UsageError


def describe(item):
    return item, os.getpid(), os.environ["OPENBLAS_NUM_THREADS"]


def linger(item):
    print(os.getpid(), flush=True)
    time.sleep(120)


def refuse(item):
    raise UsageError("Not this one.")


def die(item):
    os.kill(os.getpid(), signal.SIGKILL)
