"""Progress bars for long work. They show only inside `shown_on`, so runs under the daemon stay quiet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, Task, TextColumn, TimeElapsedColumn
from rich.text import Text

_display: ContextVar[Progress | None] = ContextVar("display", default=None)


class _Count(MofNCompleteColumn):
    def render(self, task: Task) -> Text:
        return super().render(task) if task.total is not None else Text(f"{task.completed:,.0f}" * bool(task.completed))


@contextmanager
def shown_on(console: Console) -> Iterator[None]:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        _Count(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as display:
        token = _display.set(display)
        try:
            yield
        finally:
            _display.reset(token)


def note(text: str) -> None:
    """A line that stays, above the bars."""
    if display := _display.get():
        display.console.print(text, soft_wrap=True)


@contextmanager
def bar(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a function that moves the bar on by so many steps."""
    display = _display.get()
    if display is None:
        yield lambda steps: None
        return
    task = display.add_task(description, total=total)
    try:
        yield lambda steps: display.advance(task, steps)
    finally:
        display.remove_task(task)
