"""What the reader of every format gives, and the limits that it works under."""

import io
import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

MAX_ROW_CHARACTERS = 10_000_000
HALF_CHARACTER = re.compile("[\ud800-\udfff]")

# A few kilobytes can unpack to endless rows. Past an allowance, what comes out must be in proportion to what went in.
FREE_ROWS, ROWS_PER_BYTE = 20_000, 2
FREE_CHARACTERS, CHARACTERS_PER_BYTE = 100_000_000, 5_000
FREE_EMPTY_ROWS, EMPTY_ROWS_PER_ROW = 2_000_000, 10  # a spreadsheet may save a million after the last row
FREE_BYTES_AT_ONCE, BYTES_AT_ONCE_PER_BYTE = 100_000_000, 100
_CHARACTERS_OF_AN_EMPTY_ROW = 50


class Unreadable(Exception):
    """Reading cannot go on past this place."""


class NoTable(Unreadable):
    """It holds no rows of the kind that is wanted. In an archive, other files still may."""


@dataclass(slots=True)
class RawRow:
    place: str
    cells: dict[str, Any] = field(default_factory=dict)
    flaw: str = ""
    as_table: tuple[list[str], list[str]] | None = None  # header and cells, to write it out again
    as_written: str = ""

    @property
    def as_json(self) -> str:
        return self.as_written or json.dumps(self.cells, default=str)


@lru_cache(4096)
def _short_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.replace("\ufeff", "").strip().lower())


def column_name(cell: str) -> str:
    return _short_name(cell) if len(cell) < 200 else _short_name.__wrapped__(cell)


def size_of(value: object) -> int:
    """In characters, with one for whatever is not text."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, dict):
        return 1 + sum(map(size_of, value.values()))
    return 1 + sum(map(size_of, value)) if isinstance(value, list | tuple) else 1


def too_long(place: str) -> Unreadable:
    return Unreadable(f"{place} is longer than the limit of {MAX_ROW_CHARACTERS:,} characters")


def too_dense(limit: str) -> Unreadable:
    return Unreadable(f"it unpacks to more than the limit of {limit}, which only endless repetition does")


def check_at_once(unpacked: int, packed: int) -> None:
    """For a part that a library unpacks in one piece."""
    if unpacked > FREE_BYTES_AT_ONCE + BYTES_AT_ONCE_PER_BYTE * packed:
        raise too_dense(f"{BYTES_AT_ONCE_PER_BYTE} times its size")


def check_rows(rows: int, packed: int) -> None:
    if rows > FREE_ROWS + ROWS_PER_BYTE * packed:
        raise too_dense(f"{ROWS_PER_BYTE} rows for each of its bytes")


class CountedFile(io.FileIO):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.bytes_read = 0

    def readinto(self, buffer: Any) -> int:
        self.bytes_read += (count := super().readinto(buffer) or 0)
        return count


class Limits:
    """Readers report every row here, so that one file has one allowance, whatever it holds."""

    def __init__(self, file: CountedFile) -> None:
        self._file = file
        self._rows = self._characters = self._empty_rows = self._copied = 0

    def row(self, place: str, characters: int) -> None:
        if characters > MAX_ROW_CHARACTERS:
            raise too_long(place)
        self._rows += 1
        self._characters += characters
        check_rows(self._rows, self._file.bytes_read)
        if self._characters > FREE_CHARACTERS + CHARACTERS_PER_BYTE * self._file.bytes_read:
            raise too_dense(f"{CHARACTERS_PER_BYTE:,} times its size")

    def copied(self, count: int) -> None:
        self._copied += count
        check_at_once(self._copied, self._file.bytes_read)

    def empty_row(self, characters: int = 0) -> None:
        self._empty_rows += 1 + characters // _CHARACTERS_OF_AN_EMPTY_ROW
        if self._empty_rows > FREE_EMPTY_ROWS + EMPTY_ROWS_PER_ROW * self._rows:
            raise Unreadable(f"it has more blank space than the limit of {FREE_EMPTY_ROWS:,} empty rows")
