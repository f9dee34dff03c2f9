"""The command `backfill`."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from filelock import FileLock, Timeout

from tiltmeter_dagster.cli.options import Globals, day_option
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.core.window import Window

if TYPE_CHECKING:
    from tiltmeter_dagster.orchestration.backfill import Outcome
    from tiltmeter_dagster.orchestration.runs import Runner

FirstEnd = Annotated[date, day_option("The last day of the first window (UTC).")]
LastEnd = Annotated[date, day_option("No window ends after this day (UTC).")]
Step = Annotated[int, typer.Option(min=1, metavar="DAYS", help="Days from one window to the next.")]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one for each core.")]

Scorer = Callable[["Runner", list[Window]], Generator["Outcome", None, None]]


def backfill(context: typer.Context, start: FirstEnd, end: LastEnd, step: Step = 1, workers: Workers = None) -> None:
    """Score the windows that end in a range of days, except those whose draft is up to date. Publishes nothing."""
    run_backfill(context.obj, start, end, step, partial(_score_here, workers=workers))


def run_backfill(options: Globals, start: date, end: date, step: int, score: Scorer) -> None:
    from tiltmeter_dagster.orchestration.backfill import windows_ending
    from tiltmeter_dagster.orchestration.runs import runner

    home = options.home()
    windows = windows_ending(start, end, step, home.method.window_days)
    with _only_backfill(home), runner(home, verbose=options.verbose, backfill=f"{start}_{end}") as runs:
        runs.check_partition(windows[0])
        runs.check_partition(windows[-1])
        runs.cancel_abandoned_backfill_runs()
        waiting = _without_current_draft(home, windows)
        with closing(score(runs, waiting)) as outcomes:
            passed_over = _follow(outcomes, len(waiting))
    say(
        f"Windows: {len(waiting) - passed_over} scored, {len(windows) - len(waiting)} up to date already, "
        f"{passed_over} not measurable."
    )
    if passed_over == len(windows):
        raise NotMeasurable("No window of this range could be measured. `tiltmeter status` shows what is stored.")
    say(f"Drafts: {home.drafts}")


@contextmanager
def _only_backfill(home: Home) -> Iterator[None]:
    try:
        lock = FileLock(home.dagster / ".backfill.lock").acquire(blocking=False)
    except Timeout:
        raise TiltmeterError(f"Another backfill is running for {home.root}. Wait for it, or stop it.") from None
    with lock:
        yield


def _without_current_draft(home: Home, windows: list[Window]) -> list[Window]:
    from tiltmeter_dagster.release.freshness import draft_is_current

    waiting = []
    with progress.bar("Checking drafts", len(windows)) as advance:
        for window in windows:
            if not draft_is_current(home, window, datetime.now(UTC)):
                waiting.append(window)
            advance(1)
    return waiting


def _follow(outcomes: Iterator["Outcome"], total: int) -> int:
    """Prints a line for each window, so that a log shows progress too. Returns how many were passed over."""
    passed_over = 0
    with progress.bar("Scoring windows", total) as advance:
        for number, outcome in enumerate(outcomes, 1):
            passed_over += outcome.not_measurable is not None
            result = f"passed over. {outcome.not_measurable}" if outcome.not_measurable else "scored."
            say(f"[{number}/{total}] {outcome.window.snapshot_id} {result}", err)
            advance(1)
    return passed_over


def _score_here(runs: "Runner", windows: list[Window], workers: int | None) -> Generator["Outcome", None, None]:
    from tiltmeter_dagster.orchestration.backfill import hopeless_at_first, stretches_of_days
    from tiltmeter_dagster.orchestration.processes import in_processes
    from tiltmeter_dagster.text.embedding.encoder import usable_cores

    yield from (hopeless := list(hopeless_at_first(runs.home, windows)))
    windows = windows[len(hopeless) :]
    stretches = stretches_of_days(windows)
    with progress.bar("Embedding days", sum(len(days.days) for days in stretches)) as advance:
        for days in stretches:
            runs.embed(days)
            advance(len(days.days))
    work = partial(_score_share, runs.home.root, runs.verbose, runs.backfill)
    yield from in_processes(work, windows, workers or usable_cores())


def _score_share(root: Path, verbose: bool, name: str | None, windows: Sequence[Window]) -> Iterator["Outcome"]:
    from tiltmeter_dagster.orchestration.backfill import Outcome
    from tiltmeter_dagster.orchestration.runs import runner
    from tiltmeter_dagster.pipeline.memo import remembering

    with runner(Home(root), verbose=verbose, backfill=name, show_progress=False) as runs, remembering(runs.home):
        for window in windows:
            try:
                runs.score_embedded(window)
            except NotMeasurable as error:
                yield Outcome(window, str(error))
            else:
                yield Outcome(window)
