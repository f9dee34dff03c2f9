"""Keeping the columns of a row that are not ours, whatever their types."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from functools import lru_cache

from tiltmeter_dagster.core.cleaning import GAPS, literal
from tiltmeter_dagster.core.hashing import canonical_json
from tiltmeter_dagster.core.spreadsheet import unescape
from tiltmeter_dagster.ingest.importing.cells import Row, storable
from tiltmeter_dagster.ingest.importing.formats import RawRow, column_name

_NOT_THE_USERS = ("", "import_problem")  # row numbers from R or pandas, and our note on a row set aside
_DEEPEST = 20


def other_columns(row: Row) -> str:
    """As a JSON object, or "" if there are none. Empty cells are left out."""
    used = set(row.used.values())
    cells = {name: cell for name, cell in row.cells.items() if name not in used and name not in _NOT_THE_USERS}
    for outer in {name.partition(".")[0] for name in used if "." in name} & cells.keys():
        # Of an object that gave us one key, the rest are kept as source.id is.
        if isinstance(nested := literal(cell) if isinstance(cell := cells[outer], str) else cell, dict):
            del cells[outer]
            paths = {f"{outer}.{column_name(str(key))}": value for key, value in nested.items()}
            cells |= {path: value for path, value in paths.items() if path not in used}
    kept = {unescape(storable(name)): value for name, cell in cells.items() if not _is_empty(value := _as_json(cell))}
    return canonical_json(kept).decode() if kept else ""


def _is_empty(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and len(value) < 10 and value.strip() in GAPS)


def _as_json(value: object, depth: int = 0) -> object:
    if isinstance(value, str):
        return storable(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth > _DEEPEST:
        raise ValueError(f"a value is nested more than {_DEEPEST} deep")
    if isinstance(value, dict):
        return {storable(str(key)): _as_json(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(each, depth + 1) for each in value]
    return value.isoformat() if isinstance(value, date | time) else storable(str(value))


def frame_rows(rows: Iterable[Mapping[str, object]]) -> Iterator[RawRow]:
    """A data frame's rows, with Python's own types in their cells."""
    spelled = lru_cache(maxsize=None)(lambda name: column_name(str(name)))
    for number, cells in enumerate(rows, 1):
        yield RawRow(f"row {number}", {spelled(name): _plain(cell) for name, cell in cells.items()})


def _plain(cell: object) -> object:
    if isinstance(cell, str):
        return cell
    if type(cell).__name__ == "datetime64":  # as a Python value, one in nanoseconds would be a number
        return str(cell)
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(cell, list | tuple):
        return list(cell)
    return None if str(cell) in ("nan", "NaT", "<NA>") else cell
