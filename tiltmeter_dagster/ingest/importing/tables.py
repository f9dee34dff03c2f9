"""Turning a file's rows into values, and reporting the rows that cannot be."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.configuration.yaml_files import describe
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.times import AmbiguousDate, parse_time, shows_day_first
from tiltmeter_dagster.ingest.importing.formats import HALF_CHARACTER, RawRow, Unreadable, column_name, raw_rows

Value = TypeVar("Value")

_MOST_PROBLEMS = 10
_PROSE_COLUMNS = ("title", "summary", "body", "byline", "text")  # kept as written
_NO_VALUE = ("", "na", "n/a", "nan", "nat", "null", "none")  # as R, pandas and databases write a gap
_DATE_COLUMNS = ("observed_at", "published", "date", "retrieved")


class BadFile(TiltmeterError):
    def __init__(self, path: Path, problems: Sequence[str]) -> None:
        super().__init__("\n".join([*(f"{path}: {problem}" for problem in problems), "Nothing was imported."]))


@dataclass(frozen=True)
class Columns:
    key: str  # the header is the first row that has this column
    other_names: Mapping[str, Sequence[str]]  # for every column


@dataclass(frozen=True)
class Reading:
    """What the user says about their files."""

    mapped: Mapping[str, str] = field(default_factory=dict)  # our column, and theirs
    day_first: bool | None = None
    set_aside: Callable[[Path, RawRow, str], None] | None = None  # takes bad rows, instead of failing
    corpus: str = ""  # that speeches belong to, if not Congress


@dataclass(frozen=True)
class Row:
    cells: Mapping[str, object]
    first_row: Mapping[str, object]
    names: Mapping[str, Sequence[str]]
    day_first: Callable[[], bool | None]

    def has(self, column: str) -> bool:
        return any(name in self.cells for name in self.names[column])

    def file_has(self, column: str) -> bool:
        """JSON has no header, so its first row stands in for one."""
        return self.has(column) or any(name in self.first_row for name in self.names[column])

    def text(self, column: str) -> str:
        for name in self.names[column]:
            value = self.cells.get(name)
            if isinstance(value, list) and column in ("feed", "byline") and all(isinstance(v, str) for v in value):
                value = ", ".join(value)
            if isinstance(value, list | dict):
                raise ValueError(f"{name} must be text, not a JSON list or object")
            if value is not None and (text := str(value).replace("\0", "").strip()):
                if column not in _PROSE_COLUMNS:
                    text = " ".join(text.split())
                # JSON can hold half of an emoji, left by a cut; no encoding can store it.
                return HALF_CHARACTER.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
        return ""

    def texts(self, column: str) -> list[str]:
        """From a cell, or a JSON list. What is not text is passed over, as an unknown column would be."""
        cells = [self.cells.get(name) for name in self.names[column]]
        values = [value for cell in cells for value in (cell if isinstance(cell, list) else [cell])]
        texts = (HALF_CHARACTER.sub("\ufffd", value.replace("\0", "")) for value in values if isinstance(value, str))
        return [text for text in texts if text.strip().lower() not in _NO_VALUE]

    def required(self, column: str) -> str:
        if text := self.text(column):
            return text
        hint = "" if self.file_has(column) else f"; if your column has another name, use --map {column}=YOURS"
        raise ValueError(f"{column} is missing or empty{hint}")

    def parsed(self, parse: Callable[[str], Value], column: str) -> Value:
        text = self.required(column)
        try:
            return parse(text)
        except ValueError as error:
            raise ValueError(f"{column}: {error}") from None

    def optional(self, parse: Callable[[str], Value], column: str) -> Value | None:
        return None if self.text(column).lower() in _NO_VALUE else self.parsed(parse, column)

    def time(self, text: str) -> datetime:
        try:
            return parse_time(text)
        except AmbiguousDate as error:
            if (day_first := self.day_first()) is None:
                raise ValueError(f"{error}; say which with --day-first or --month-first") from None
            return parse_time(text, day_first=day_first)


def read_table(
    path: Path, columns: Columns, convert: Callable[[Row], Value], reading: Reading | None = None
) -> Iterator[Value]:
    """Converts each row, and raises BadFile at the end if `convert` raised ValueError for any."""
    reading = reading or Reading()
    pairs = list(_mapped_pairs(columns, reading.mapped))
    names = _names(columns, pairs)
    keys = names[columns.key]

    @cache
    def day_first() -> bool | None:
        """One date such as 25/03/2026 settles the rest of its file."""
        if reading.day_first is not None:
            return reading.day_first
        dated = [name for column in _DATE_COLUMNS for name in names.get(column, ())]
        seen = {shows_day_first(str(raw.cells.get(name))) for raw in raw_rows(path, keys) for name in dated}
        return next(iter(seen - {None})) if len(seen - {None}) == 1 else None

    problems: list[str] = []
    first_row: Mapping[str, object] = {}
    try:
        with progress.bar(f"Reading {path.name}") as advance:
            for raw in raw_rows(path, keys):
                if pairs and raw.as_table:
                    _require_mapped(pairs, raw.as_table[0])
                try:
                    if raw.flaw:
                        raise ValueError(raw.flaw)
                    yield convert(Row(raw.cells, first_row := first_row or raw.cells, names, day_first))
                except ValueError as error:
                    cause = describe(error) if isinstance(error, ValidationError) else str(error)
                    if reading.set_aside:
                        reading.set_aside(path, raw, cause)
                    else:
                        problems.append(f"{raw.place}: {cause}")
                if len(problems) == _MOST_PROBLEMS:
                    raise Unreadable(f"stopped after {_MOST_PROBLEMS} bad rows; --skip-bad keeps the good ones")
                advance(1)
    except Unreadable as error:
        problems.append(str(error))
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        problems.append(f"the gzip data is damaged or cut short ({error})")
    except OSError as error:
        problems.append(error.strerror or str(error))
    if problems:
        raise BadFile(path, problems)


def _mapped_pairs(columns: Columns, mapped: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Our column and theirs, whichever way round they were given."""
    known = columns.other_names
    for ours, theirs in ((column_name(ours), column_name(theirs)) for ours, theirs in mapped.items()):
        if ours not in known and theirs not in known:
            raise UsageError(f"--map: {ours!r} is not one of {', '.join(known)}.")
        yield (ours, theirs) if ours in known else (theirs, ours)


def _names(columns: Columns, pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    names = {column: [column, *others] for column, others in columns.other_names.items()}
    for ours, theirs in pairs:
        names = {column: [name for name in known if name != theirs] for column, known in names.items()}
        names[ours] = [theirs]
    return names


def _require_mapped(pairs: list[tuple[str, str]], header: list[str]) -> None:
    present = set(map(column_name, header))
    for _, theirs in pairs:
        if theirs not in present:
            raise Unreadable(f"--map names the column {theirs!r}, which the file does not have")
