"""Scoring a range of windows on every core."""

import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar

import joblib

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError, UsageError
from tiltmeter_dagster.core.files import lock_or_refuse
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.software import collect_garbage_seldom
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.dead_runs import cancel_backfill_runs
from tiltmeter_dagster.orchestration.runs import Runner, runner
from tiltmeter_dagster.pipeline.days import check_measurable
from tiltmeter_dagster.pipeline.history import has_event_ids, link_events
from tiltmeter_dagster.release.clearance import draft_is_current
from tiltmeter_dagster.store.cache import cache_of

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Outcome:
    window: Window
    not_measurable: str | None = None  # the reason; without one, the window has its draft


@dataclass(frozen=True)
class Totals:
    scored: int
    up_to_date: int
    not_measurable: int


Scorer = Callable[[Runner, list[Window]], Generator[Outcome, None, None]]


def backfill(home: Home, first: date, last: date, step: int, score: Scorer, *, verbose: bool) -> Totals:
    windows = windows_ending(first, last, step, home.method.window_days)
    refusal = f"Another backfill is running for {home.root}. Wait for it, or stop it."
    lock = lock_or_refuse(home.dagster / ".backfill.lock", refusal)
    with lock, runner(home, verbose=verbose, backfill=f"{first}_{last}") as runs:
        runs.check_partition(windows[0])
        runs.check_partition(windows[-1])
        cancel_backfill_runs(runs.instance)
        waiting = _without_current_draft(home, windows)
        new = [window for window in waiting if not has_event_ids(home, window)]
        try:
            with closing(score(runs, waiting)) as outcomes:
                passed_over = _follow(outcomes, len(waiting))
        finally:
            cancel_backfill_runs(runs.instance)
            link_events(home, new)
    return Totals(len(waiting) - passed_over, len(windows) - len(waiting), passed_over)


def score_here(runs: Runner, windows: list[Window], workers: int | None) -> Generator[Outcome, None, None]:
    yield from (unmeasurable := list(_leading_unmeasurable(runs.home, windows)))
    windows = windows[len(unmeasurable) :]
    stretches = stretches_of_days(windows)
    with progress.bar("Embedding days", sum(len(days.days) for days in stretches)) as advance:
        for days in stretches:
            runs.embed(days)
            advance(len(days.days))
    cache_of(runs.home).forget()
    yield from in_processes(partial(score_window, runs.home.root, runs.verbose, runs.backfill), windows, workers)


def score_window(
    root: Path, verbose: bool, name: str | None, window: Window, tags: dict[str, str] | None = None
) -> Outcome:
    with runner(Home(root), verbose=verbose, backfill=name, show_progress=False) as runs:
        try:
            runs.score_embedded(window, tags)
        except NotMeasurable as error:
            return Outcome(window, str(error))
    return Outcome(window)


def in_processes(work: Callable[[Item], Result], items: Sequence[Item], workers: int | None) -> Iterator[Result]:
    """Each process has one BLAS thread. A failure, or closing this, stops them all."""
    with joblib.parallel_config("loky", inner_max_num_threads=1, initializer=_set_up_worker, initargs=(os.getpid(),)):
        pool = joblib.Parallel(workers or -1, return_as="generator_unordered", batch_size=1)
    try:
        yield from pool(map(joblib.delayed(work), items))
    except BrokenProcessPool:
        raise TiltmeterError(
            "A worker was killed. Finished windows are kept, so run the command again. "
            "If memory ran out, give fewer --workers."
        ) from None


def _set_up_worker(parent: int) -> None:
    def end_with_the_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGKILL)

    collect_garbage_seldom()
    threading.Thread(target=end_with_the_parent, daemon=True).start()


def windows_ending(first: date, last: date, step: int, window_days: int) -> list[Window]:
    if first > last:
        raise UsageError(f"--start ({first}) is after --end ({last}). Both are last days of windows.")
    return [Window.ending(day, window_days) for day in Window(first, last).days[::step]]


def stretches_of_days(windows: Sequence[Window]) -> list[Window]:
    """Each day of the windows once, in stretches no longer than a window, so that memory stays a window's."""
    stretches: list[Window] = []
    for day in sorted({day for window in windows for day in window.days}):
        last = stretches[-1] if stretches else None
        if last and day - last.end == timedelta(days=1) and len(last.days) < len(windows[0].days):
            stretches[-1] = Window(last.start, day)
        else:
            stretches.append(Window(day, day))
    return stretches


def _leading_unmeasurable(home: Home, windows: Iterable[Window]) -> Iterator[Outcome]:
    """The first windows that lack articles or speeches, so that their days are not embedded."""
    for window in windows:
        try:
            check_measurable(home, window)
        except NotMeasurable as error:
            yield Outcome(window, str(error))
        else:
            return


def _without_current_draft(home: Home, windows: list[Window]) -> list[Window]:
    waiting = []
    with progress.bar("Checking drafts", len(windows)) as advance:
        for window in windows:
            if not draft_is_current(home, window, datetime.now(UTC)):
                waiting.append(window)
            advance(1)
    return waiting


def _follow(outcomes: Iterator[Outcome], total: int) -> int:
    """Prints a line for each window, so that a log shows progress too. Returns how many were passed over."""
    passed_over = 0
    with progress.bar("Scoring windows", total) as advance:
        for number, outcome in enumerate(outcomes, 1):
            passed_over += outcome.not_measurable is not None
            result = f"passed over. {outcome.not_measurable}" if outcome.not_measurable else "scored."
            say(f"[{number}/{total}] {outcome.window.snapshot_id} {result}", err)
            advance(1)
    return passed_over
