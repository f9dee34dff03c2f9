"""Printing. Outside text stays text: no markup is interpreted, and no control code reaches the terminal."""

import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

# A pipe gets whole lines, whatever their length.
out = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 240)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def say(text: str, console: Console = out) -> None:
    console.print(_harmless(text), soft_wrap=True)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*(_harmless(str(cell)) for cell in row))
    out.print(table)


def write_bytes(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def _harmless(text: str) -> str:
    return _CONTROL_CODES.sub("\ufffd", text)
