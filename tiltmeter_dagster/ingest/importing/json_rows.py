"""The rows of a JSON or JSON Lines file. Lists of rows are streamed; only other layouts are held whole."""

import json
import re
from collections.abc import Collection, Generator, Iterator
from itertools import islice
from typing import Any

from tiltmeter_dagster.ingest.importing.decoding import BLOCK, Text
from tiltmeter_dagster.ingest.importing.headers import NoHeader
from tiltmeter_dagster.ingest.importing.json_layouts import MAX_DEPTH, Layouts, names_in
from tiltmeter_dagster.ingest.importing.json_stream import DECODER, JsonStream
from tiltmeter_dagster.ingest.importing.raw import Limits, RawRow, Unreadable, column_name, size_of, too_long

MAX_HELD_CHARACTERS = 150_000_000
_CHARACTERS_FOR_A_VALUE = 40  # what even an empty one takes in memory
_REMARKS = ("```", "//", "#")  # lines that come along with a pasted file
_OPENING_REMARKS = re.compile(rf"(?:(?:{'|'.join(_REMARKS)}).*\s+)*+")


def is_json(opening: str) -> bool:
    return bool(re.match(r"\[\s*([{\[\]]|$)|\{", _OPENING_REMARKS.sub("", opening, count=1)))


def json_rows(text: Text, key_columns: Collection[str], limits: Limits) -> Iterator[RawRow]:
    reader = _Reader(key_columns, limits)
    try:
        yield from reader.lines(text) if _is_json_lines(text) else reader.documents(JsonStream(text.blocks()))
    except RecursionError:
        raise Unreadable("not valid JSON: it is nested too deeply") from None


def _is_json_lines(text: Text) -> bool:
    """A damaged first line is one bad row, if the second is whole and does not belong to a list."""
    if not _OPENING_REMARKS.sub("", text.opening, count=1).startswith("{"):
        return False
    try:
        first = map(str.strip, islice(text.lines(), 1000))
        lines = list(islice((line for line in first if line and not line.startswith(_REMARKS)), 2))
    except Unreadable:  # a document in one long line; any other fault is met again
        return False
    return len(lines) == 2 and (_is_object(lines[0]) or (lines[0][-1] not in "[:" and _is_object(lines[1], "")))


def _is_object(line: str, comma: str = ",") -> bool:
    try:
        return isinstance(DECODER.decode(line.removesuffix(comma)), dict)
    except (ValueError, RecursionError):
        return False


class _Reader:
    def __init__(self, key_columns: Collection[str], limits: Limits) -> None:
        self._key_columns, self._layouts, self._limits = key_columns, Layouts(key_columns), limits
        self._held = self._rows = 0

    def lines(self, text: Text) -> Iterator[RawRow]:
        for number, line in enumerate(text.lines(), 1):
            if not (written := line.strip()) or written.startswith(_REMARKS):
                self._limits.empty_row(len(line))
                continue
            place = f"line {number}"
            try:
                value = DECODER.decode(written.removesuffix(","))
            except (ValueError, RecursionError) as error:
                cause = f"{error.msg} at character {error.colno}" if isinstance(error, json.JSONDecodeError) else error
                self._limits.row(place, len(line))
                yield RawRow(place, flaw=f"not one JSON object: {cause}", as_written=written)
            else:
                yield from self._item(place, value, written)

    def documents(self, stream: JsonStream) -> Iterator[RawRow]:
        """There may be several, one after another, as jq prints them."""
        while opening := stream.peek():
            place, before, self._held = f"line {stream.line}", self._rows, 0
            if opening in "`/#":
                stream.skip_line()
                self._limits.empty_row(BLOCK)
                continue
            if opening == "[":
                yield from self._list(stream, ())
                self._limits.empty_row()
                continue
            rest = yield from self._load(stream, ())
            tables = self._layouts.tables(rest)
            if self._rows > before:  # what is left may have more groups of rows, and is otherwise their wrapper
                tables = [found for found in tables if found.keys > 1 and not found.is_single]
            for found in tables:
                for number, row in enumerate(found.rows, 1):
                    yield from self._item(place if found.is_single and not found.path else _at(found.path, number), row)
            if not tables and self._rows == before:
                if not before:
                    raise NoHeader(self._key_columns, names_in(rest))
                yield self._row(place, rest)

    def _load(self, stream: JsonStream, path: tuple[str, ...]) -> Generator[RawRow, None, Any]:
        """Gives the rows of long lists as they come, and returns all the rest."""
        if whole := stream.value():
            self._hold(whole[1])
            return whole[0]
        if stream.peek() not in "[{" or len(path) > MAX_DEPTH:
            raise too_long(f"a value in line {stream.line}")
        if stream.peek() == "[":
            return (yield from self._list(stream, path))
        members = {}
        for name in stream.members():
            self._hold(name)
            members[name] = yield from self._load(stream, (*path, name))
        return members

    def _list(self, stream: JsonStream, path: tuple[str, ...]) -> Generator[RawRow, None, list[Any]]:
        cells, is_rows = [], not path
        for position in stream.members():
            if not (item := stream.value()):
                raise too_long(_at(path, position + 1))
            if is_rows := is_rows or (position == 0 and isinstance(item[0], dict)):
                yield from self._item(_at(path, position + 1), *item)
            else:
                self._hold(item[1])
                cells.append(item[0])
        return cells

    def _hold(self, text: str) -> None:
        self._held += len(text) + _CHARACTERS_FOR_A_VALUE * (3 + sum(map(text.count, ",[{")))
        if self._held > MAX_HELD_CHARACTERS:
            raise Unreadable(
                f"JSON that is not a list of rows is read whole, and this is past the limit of {MAX_HELD_CHARACTERS:,} "
                'characters. Save it as Parquet or JSON Lines: to_json(..., orient="records", lines=True)'
            )

    def _item(self, place: str, value: Any, written: str = "") -> Iterator[RawRow]:
        """An item may itself wrap rows, as the pages of an API's answers do."""
        if self._layouts.is_row(value) or not (tables := self._layouts.tables(value)):
            yield self._row(place, value, written)
            return
        for found in tables:
            for number, row in enumerate(found.rows, 1):
                if found.is_single:
                    yield self._row(place, row)
                else:
                    yield from self._item(f"{place}, {_at(found.path, number)}", row)

    def _row(self, place: str, value: Any, written: str = "") -> RawRow:
        self._limits.row(place, len(written) or size_of(value))
        self._rows += 1
        if not isinstance(value, dict):
            return RawRow(place, flaw="not a JSON object", as_written=json.dumps(value))
        cells = {column_name(name): cell for name, cell in value.items()}
        return RawRow(place, cells, as_written="" if "\n" in written or "\r" in written else written)


def _at(path: tuple[str, ...], number: int) -> str:
    return f"item {number} of {'.'.join(path)[:80]!r}" if path else f"item {number}"
