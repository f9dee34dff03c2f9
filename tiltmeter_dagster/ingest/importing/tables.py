"""Turning a file's rows into values, and reporting the rows that cannot be."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.configuration.yaml_files import describe
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.times import shows_day_first
from tiltmeter_dagster.ingest.importing.cells import Cells, Layout, Names, Row, any_has, cell_at
from tiltmeter_dagster.ingest.importing.formats import RawRow, Unreadable, column_name, raw_rows
from tiltmeter_dagster.ingest.importing.raw import size_of
from tiltmeter_dagster.ingest.importing.report import ColumnReport, listed

Value = TypeVar("Value")

_MOST_PROBLEMS = 10
_FREE_BAD_ROWS, _BAD_ROWS_PER_GOOD = 10_000, 100  # with --skip-bad; the write lock is held meanwhile
_FIRST_ROWS, _FIRST_CHARACTERS = 200, 5_000_000  # that a file's layout is judged by
_MOST_COLUMNS_NOTED = 1000
_DATE_COLUMNS = ("observed_at", "published", "date", "retrieved")


class BadFile(TiltmeterError):
    def __init__(self, path: Path | str, problems: Sequence[str], outcome: str = "Nothing was imported.") -> None:
        super().__init__("\n".join([*(f"{path}: {problem}" for problem in problems), outcome]).strip())
        self.path, self.problems = path, problems


@dataclass(frozen=True)
class Columns:
    keys: Sequence[str]  # the header is the first row that has the first of these columns, else any of them
    other_names: Mapping[str, Sequence[str]]  # for every column
    fit: Callable[[Names, Sequence[Cells]], Names] = lambda names, _: names  # drops names that the first rows belie
    gaps: Collection[str] = ()


@dataclass(frozen=True)
class Reading:
    """What the user says about their files."""

    mapped: Mapping[str, str] = field(default_factory=dict)  # our column, and theirs
    day_first: bool | None = None
    set_aside: Callable[[Path, RawRow, str], None] | None = None  # takes bad rows, instead of failing
    corpus: str = ""  # that speeches belong to, if not Congress
    rater: str = ""  # whose ratings they are, if the file does not say


def read_table(
    path: Path,
    columns: Columns,
    convert: Callable[[Row], Value],
    reading: Reading | None = None,
    report: ColumnReport | None = None,
    rows: Callable[[], Iterable[RawRow]] | None = None,
) -> Iterator[Value]:
    """Converts each row, and raises BadFile at the end if `convert` raised ValueError for any.

    With `rows`, those are read, and `path` only names them.
    """
    reading, report = reading or Reading(), report or ColumnReport()
    mapped = dict(_mapped_pairs(columns, reading.mapped))
    names = _names(columns, mapped)
    all_rows = rows or (lambda: _rows_under_header(path, [names[key] for key in columns.keys]))

    @cache
    def day_first() -> bool | None:
        """One date such as 25/03/2026 settles the rest of its file."""
        if reading.day_first is not None:
            return reading.day_first
        dated = [name for column in _DATE_COLUMNS for name in names.get(column, ())]
        seen = {shows_day_first(str(cell_at(raw.cells, name))) for raw in all_rows() for name in dated}
        return next(iter(seen - {None})) if len(seen - {None}) == 1 else None

    problems: list[str] = []
    allowance = _FREE_BAD_ROWS
    found: dict[str, None] = {}
    unmet = set(mapped.values())
    try:
        with progress.bar(f"Reading {path.name}") as advance:
            rest = iter(all_rows())
            first = _first_rows(rest)
            sample = [_with_header(raw) for raw in first]
            found = dict.fromkeys(chain.from_iterable(sample))
            unmet = {name for name in unmet if first and not any_has(sample, name)}
            if unmet and (first[0].as_table or not _has_more(first, rest)):
                raise Unreadable(_not_there(unmet))
            names = columns.fit(names, sample) | {ours: [theirs] for ours, theirs in mapped.items()}
            present = _present(names, sample)
            _note(report, present)
            layout = Layout(names, present, next(iter(sample), {}), mapped, columns.gaps, day_first, report)
            for raw in chain(first, rest):
                if not found.keys() >= raw.cells.keys() and len(found) < _MOST_COLUMNS_NOTED:
                    found |= dict.fromkeys(raw.cells)
                unmet = unmet and {name for name in unmet if not any_has([raw.cells], name)}
                try:
                    if raw.flaw:
                        raise ValueError(raw.flaw)
                    value = convert(row := Row(raw.cells, layout))
                    _note(report, row.used)
                    allowance += _BAD_ROWS_PER_GOOD
                    yield value
                except ValueError as error:
                    cause = describe(error) if isinstance(error, ValidationError) else str(error)
                    if (allowance := allowance - 1) < 0:
                        limit = f"the limit of {_FREE_BAD_ROWS:,} bad rows and {_BAD_ROWS_PER_GOOD} for each good one"
                        raise Unreadable(f"{raw.place}: {cause}; that is past {limit}") from None
                    if reading.set_aside:
                        reading.set_aside(path, raw, cause)
                    else:
                        problems.append(f"{raw.place}: {cause}")
                if len(problems) == _MOST_PROBLEMS:
                    problems.append(f"stopped after {_MOST_PROBLEMS} bad rows; --skip-bad keeps the good ones")
                    break
                advance(1)
            if unmet:
                problems.insert(0, _not_there(unmet))
    except Unreadable as error:
        problems.append(str(error))
    except OSError as error:
        problems.append(error.strerror or str(error))
    report.found |= found
    if problems:
        raise BadFile(path, problems + [f"its columns are {listed(found)}"] * any(found))


def _rows_under_header(path: Path, keys: Sequence[Sequence[str]]) -> Iterator[RawRow]:
    """The first key is tried alone, because a codebook beside the table may well have a column "Title"."""
    rows = raw_rows(path, keys[0])
    try:
        first = list(islice(rows, 1))
    except Unreadable as error:
        if len(keys) == 1 or "no header" not in str(error):
            raise
        first, rows = [], raw_rows(path, list(chain.from_iterable(keys)))
    return chain(first, rows)


def _first_rows(rows: Iterator[RawRow]) -> list[RawRow]:
    first, size = [], 0
    for raw in islice(rows, _FIRST_ROWS):
        first.append(raw)
        size += len(raw.as_written) or size_of(raw.cells)
        if size > _FIRST_CHARACTERS:
            break
    return first


def _has_more(first: list[RawRow], rest: Iterator[RawRow]) -> bool:
    first += (more := list(islice(rest, 1)))
    return bool(more)


def _with_header(raw: RawRow) -> Cells:
    """A short row lacks its last cells."""
    if raw.as_table and len(raw.cells) < len(raw.as_table[0]):
        return dict.fromkeys(map(column_name, raw.as_table[0])) | raw.cells
    return raw.cells


def _present(names: Names, sample: Sequence[Cells]) -> dict[str, str]:
    """Our columns that the file has, each with the best name that it has for it."""
    return {ours: name for ours, known in names.items() for name in reversed(known) if any_has(sample, name)}


def _note(report: ColumnReport, used: Mapping[str, str]) -> None:
    for ours, theirs in used.items():
        report.became.setdefault(theirs, ours)


def _mapped_pairs(columns: Columns, mapped: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Our column and theirs, whichever way round they were given."""
    known = columns.other_names
    for ours, theirs in ((column_name(ours), column_name(theirs)) for ours, theirs in mapped.items()):
        if ours not in known and theirs not in known:
            raise UsageError(f"--map: {ours!r} is not one of {', '.join(known)}.")
        yield (ours, theirs) if ours in known else (theirs, ours)


def _names(columns: Columns, mapped: Mapping[str, str]) -> Names:
    names = {ours: [ours, *others] for ours, others in columns.other_names.items()}
    names = {ours: [name for name in known if name not in mapped.values()] for ours, known in names.items()}
    return names | {ours: [theirs] for ours, theirs in mapped.items()}


def _not_there(names: Collection[str]) -> str:
    return f"--map names the column {min(names)!r}, which the file does not have"
