"""Which windows a backfill scores, and which days it must embed for them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from tiltmeter_dagster.core.errors import NotMeasurable, UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps


@dataclass(frozen=True)
class Outcome:
    window: Window
    not_measurable: str | None = None  # the reason; without one, the window has its draft


def windows_ending(first: date, last: date, step: int, window_days: int) -> list[Window]:
    if first > last:
        raise UsageError(f"--start ({first}) is after --end ({last}). Both are last days of windows.")
    return [Window.ending(day, window_days) for day in Window(first, last).days[::step]]


def hopeless_at_first(home: Home, windows: Iterable[Window]) -> Iterator[Outcome]:
    """The leading windows that lack articles or speeches. That shows in a moment, and embedding can take hours."""
    for window in windows:
        try:
            steps.manifest_of(home, home.method, window)
            steps.speeches_of(home, home.method, window)
        except NotMeasurable as error:
            yield Outcome(window, str(error))
        else:
            return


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
