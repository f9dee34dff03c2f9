"""Long-lived worker processes, each with one BLAS thread and a contiguous share of the work."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.garbage import collect_garbage_seldom

Item = TypeVar("Item")
Result = TypeVar("Result")

ONE_BLAS_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_SECONDS_TO_STOP = 5


def contiguous_shares(items: Sequence[Item], workers: int) -> list[Sequence[Item]]:
    edges = [len(items) * share // workers for share in range(workers + 1)]
    return [items[first:last] for first, last in pairwise(edges) if first < last]


def in_processes(
    work: Callable[[Sequence[Item]], Iterable[Result]], items: Sequence[Item], workers: int
) -> Generator[Result, None, None]:
    """Yields what `work` yields for each share, as it comes. A failure, or closing this, stops every worker."""
    # Not forked: a child would inherit open databases, and BLAS with its threads already counted.
    spawning = multiprocessing.get_context("spawn")
    running: dict[Connection, BaseProcess] = {}
    try:
        with _environment(ONE_BLAS_THREAD):
            for share in contiguous_shares(items, workers):
                results, sender = spawning.Pipe(duplex=False)
                with sender:
                    process = spawning.Process(target=_serve, args=(work, share, sender))
                    process.start()
                running[results] = process
        while running:
            ready = wait(list(running))
            yield from _receive(next(each for each in running if each in ready), running)
    finally:
        _stop(list(running.values()))


def _receive(results: Connection, running: dict[Connection, BaseProcess]) -> Iterator[Result]:
    try:
        message = results.recv()
    except EOFError:
        results.close()
        (process := running.pop(results)).join()
        if process.exitcode:
            raise TiltmeterError(
                f"A worker ended with status {process.exitcode}. Finished windows are kept, so run the command "
                "again. If memory ran out, give fewer --workers."
            ) from None
        return
    if isinstance(message, Exception):
        raise message
    yield message


def _stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _SECONDS_TO_STOP
    for process in processes:
        with suppress(KeyboardInterrupt):
            process.join(max(deadline - time.monotonic(), 0))
        process.kill()
        process.join()


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


def _serve(work: Callable[[Sequence[Item]], Iterable[Result]], share: Sequence[Item], sender: Connection) -> None:
    collect_garbage_seldom()
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    try:
        for result in work(share):
            sender.send(result)
    except (KeyboardInterrupt, BrokenPipeError):
        raise SystemExit(130) from None
    except (TiltmeterError, OSError) as error:
        sender.send(error)


def _end_with_the_parent() -> None:
    """Asks first, so that a run under way can record that it ended."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_SECONDS_TO_STOP)
        os._exit(1)
