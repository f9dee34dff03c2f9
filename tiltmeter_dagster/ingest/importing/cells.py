"""Reading one row's cells as text, dates and other values, under whichever name the file has for a column."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from tiltmeter_dagster.core.cleaning import joined_names, literal
from tiltmeter_dagster.core.times import AmbiguousDate, parse_time
from tiltmeter_dagster.ingest.importing.formats import HALF_CHARACTER, column_name
from tiltmeter_dagster.ingest.importing.report import ColumnReport

Value = TypeVar("Value")
Cells = Mapping[str, object]
Names = dict[str, list[str]]  # for each of our columns, the names that it may have in a file, best first

ABSENT = object()
_PROSE_COLUMNS = ("title", "summary", "body", "byline", "text")  # kept as written
_NO_VALUE = ("", "na", "n/a", "nan", "nat", "null", "none")  # as R, pandas and databases write a gap


def cell_at(cells: Cells, name: str) -> object:
    """A name with dots, such as source.name or authors.0, reaches into nested values."""
    if (value := cells.get(name, ABSENT)) is not ABSENT or "." not in name:
        return value
    outer, *inner = name.split(".")
    value = cells.get(outer)
    for key in inner:
        value = literal(value) if isinstance(value, str) else value
        if isinstance(value, dict):
            value = next((each for own, each in value.items() if column_name(str(own)) == key), ABSENT)
        elif isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return ABSENT
    return value


def any_has(rows: Sequence[Cells], name: str) -> bool:
    return any(cell_at(cells, name) is not ABSENT for cells in rows)


def storable(text: str) -> str:
    """JSON can hold half of an emoji, left by a cut; no encoding can store it."""
    try:
        text.encode()  # far quicker than searching
    except UnicodeError:
        text = HALF_CHARACTER.sub("\ufffd", text)
    return text.replace("\0", "")


@dataclass(frozen=True)
class Layout:
    """What holds for every row of a file."""

    names: Names
    present: Collection[str]  # our columns that it has. JSON has no header, so its first rows stand in for one
    first_row: Cells
    mapped: Collection[str]  # our columns that the user named
    gaps: Collection[str]  # cells that count as empty
    day_first: Callable[[], bool | None]
    report: ColumnReport


@dataclass(slots=True)
class Row:
    cells: Cells
    layout: Layout
    used: dict[str, str] = field(default_factory=dict)  # our column, and the name that it was read under

    def has(self, column: str) -> bool:
        return any(cell_at(self.cells, name) is not ABSENT for name in self.layout.names[column])

    def file_has(self, column: str) -> bool:
        return column in self.layout.present or self.has(column)

    def text(self, column: str) -> str:
        for name in self.layout.names[column]:
            value = cell_at(self.cells, name) if "." in name else self.cells.get(name)
            if value is None or value is ABSENT:
                continue
            text = storable(value if isinstance(value, str) else _as_text(value, column, name)).strip()
            if column not in _PROSE_COLUMNS:
                text = " ".join(text.split())
            elif "\r" in text:
                text = text.replace("\r\n", "\n").replace("\r", "\n")
            if text and (len(text) > 10 or text not in self.layout.gaps):
                self.used[column] = name
                return text
        return ""

    def texts(self, column: str) -> list[str]:
        """From a cell, or a list. What is not text is passed over, as an unknown column would be."""
        texts = []
        for name in self.layout.names[column]:
            cell = cell_at(self.cells, name)
            cell = literal(cell) if isinstance(cell, str) else cell
            for value in cell if isinstance(cell, list) else [cell]:
                if isinstance(value, str) and value.strip().lower() not in _NO_VALUE:
                    texts.append(storable(value))
                    self.used.setdefault(column, name)
        return texts

    def required(self, column: str) -> str:
        if text := self.text(column):
            return text
        hint = "" if self.file_has(column) else f"; if your column has another name, use --map {column}=YOURS"
        raise ValueError(f"{column} is missing or empty{hint}")

    def parsed(self, parse: Callable[[str], Value], column: str) -> Value:
        return _parsed(parse, self.required(column), column)

    def optional(self, parse: Callable[[str], Value], column: str) -> Value | None:
        text = self.text(column)
        return None if text.lower() in _NO_VALUE else _parsed(parse, text, column)

    def time(self, text: str) -> datetime:
        try:
            return parse_time(text)
        except AmbiguousDate as error:
            if (day_first := self.layout.day_first()) is None:
                raise ValueError(f"{error}; say which with --day-first or --month-first") from None
            return parse_time(text, day_first=day_first)


def _parsed(parse: Callable[[str], Value], text: str, column: str) -> Value:
    try:
        return parse(text)
    except ValueError as error:
        raise ValueError(f"{column}: {error}") from None


def _as_text(value: object, column: str, name: str) -> str:
    if column in ("feed", "byline") and isinstance(value, list | dict):
        return joined_names(value if isinstance(value, list) else [value])
    if isinstance(value, list | dict):
        raise ValueError(f"{name} must be text, not a JSON list or object; reach inside with --map {column}={name}.KEY")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value != value else str(value)  # NaN and NaT
