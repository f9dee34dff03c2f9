"""Writing CSV in which outside text cannot run as a formula, in a way that import can undo."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def escape(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]], stream: TextIO) -> None:
    stream.write("\ufeff")  # without a byte-order mark, Excel garbles accents
    writer = csv.writer(stream)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)


def csv_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    write_csv(columns, rows, stream := io.StringIO(newline=""))
    return stream.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return escape(value) if isinstance(value, str) else value
