"""Finding the rows in a file: CSV, TSV, xlsx, JSON, JSON Lines or OPML. The content decides, not the name."""

import csv
import gzip
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

from tiltmeter_dagster.core import spreadsheet
from tiltmeter_dagster.core.files import WINDOWS_ENCODING, encoding_of
from tiltmeter_dagster.core.urls import domain_of

MAX_ROW_CHARACTERS = 10_000_000
MAX_DOCUMENT_CHARACTERS = 200_000_000  # for the formats that are read whole: JSON and OPML
MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_TITLE_ROWS = 20
_SAMPLE_BYTES = 64 * 2**20
# UTF-8 as it reads in Windows' encoding. One damaged byte would otherwise garble every accent of a file, for good.
_GARBLED = re.compile("[ÂÃ][\xa0-\xbf]|â€")


class Unreadable(Exception):
    """Reading cannot go on past this place."""


@dataclass(frozen=True)
class RawRow:
    place: str
    cells: dict[str, Any] = field(default_factory=dict)
    flaw: str = ""
    as_table: tuple[list[str], list[str]] | None = None  # header and cells, to write it out again
    as_json: str = ""


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.replace("\ufeff", "").strip().lower())


def raw_rows(path: Path, key_columns: Collection[str]) -> Iterator[RawRow]:
    """A table's header is the first row that has one of `key_columns`."""
    if not path.is_file():
        raise Unreadable("this is not an ordinary file" if path.exists() else "there is no such file")
    with _open(path) as content:
        magic = content.read(4)
        content.seek(0)
        if magic == b"PK\x03\x04":
            yield from _workbook_rows(content, key_columns)
            return
        if magic == b"\xd0\xcf\x11\xe0":
            raise Unreadable("this is an old or a password-protected workbook; save it as xlsx or CSV")
        encoding = encoding_of(_sample(content))
        content.seek(0)
        text = io.TextIOWrapper(content, encoding, errors="surrogateescape", newline="")
        start = _opening(text)
        if start.startswith("<"):
            yield from _opml_rows(_whole(text))
        elif re.match(r"\[\s*[{\]]|\{\s*\n|\{[^\n\[]{0,500}\[\s*\{", start) and not _is_json_lines(text):
            yield from _json_rows(_whole(text))
        elif start.startswith("{"):
            yield from (_json_line(n, line) for n, line in enumerate(_lines(text), 1) if line.strip())
        else:
            yield from _csv_rows(_lines(text), key_columns)


def _open(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        gzipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if gzipped else path.open("rb")  # type: ignore[return-value]


def _sample(content: IO[bytes]) -> bytes:
    sample = content.read(_SAMPLE_BYTES)
    if len(sample) < _SAMPLE_BYTES:
        return sample
    return sample[: next((end for end in range(len(sample), 0, -4) if sample[end - 1] < 0x80), 0)]  # a whole character


def _opening(text: io.TextIOWrapper) -> str:
    try:
        start = text.read(10_000).lstrip("\ufeff").lstrip()
    except UnicodeError:
        raise _undecodable(text, 0) from None
    text.seek(0)
    if not start:
        raise Unreadable("the file is empty")
    return start


def _is_json_lines(text: io.TextIOWrapper) -> bool:
    """Rows with lists inside open like a document that wraps its rows, but another row follows."""
    lines = list(islice(filter(str.strip, iter(partial(text.readline, MAX_ROW_CHARACTERS), "")), 2))
    text.seek(0)
    return len(lines) == 2 and not _json_line(1, lines[0]).flaw


def _lines(text: io.TextIOWrapper, limit: int = MAX_ROW_CHARACTERS) -> Iterator[str]:
    number = 0
    try:
        for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
            if len(line) > limit:
                raise Unreadable(f"line {number} is longer than the limit of {limit:,} characters")
            if HALF_CHARACTER.search(line):
                raise Unreadable(f"line {number} is not {text.encoding} text; save the file as UTF-8")
            if text.encoding == WINDOWS_ENCODING and _GARBLED.search(line):
                raise Unreadable(f"line {number} is UTF-8, and other bytes of the file are not; save it as UTF-8")
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise _undecodable(text, number) from None


def _undecodable(text: io.TextIOWrapper, line: int) -> Unreadable:
    return Unreadable(f"after line {line} it is not {text.encoding} text; save it as UTF-8")


def _whole(text: io.TextIOWrapper) -> str:
    document = io.StringIO()
    for line in _lines(text, MAX_DOCUMENT_CHARACTERS):
        document.write(line)
        if document.tell() > MAX_DOCUMENT_CHARACTERS:
            raise Unreadable(f"longer than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters; use JSON Lines")
    return document.getvalue()


def _json(text: str) -> Any:
    return json.loads(text.lstrip("\ufeff"), parse_constant=lambda _: None)  # pandas writes a gap as NaN


def _json_row(place: str, cells: object, as_json: str) -> RawRow:
    if not isinstance(cells, dict):
        return RawRow(place, flaw="not a JSON object", as_json=as_json)
    return RawRow(place, {column_name(name): value for name, value in cells.items()}, as_json=as_json)


def _json_line(number: int, line: str) -> RawRow:
    try:
        return _json_row(f"line {number}", _json(line.strip().removesuffix(",")), line.strip())
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at character {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        return RawRow(f"line {number}", flaw=f"not one JSON object: {cause}", as_json=line.strip())


def _json_rows(text: str) -> Iterator[RawRow]:
    try:
        document = _json(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"not valid JSON: {error}") from None
    if isinstance(document, dict):
        lists = [each for each in document.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        document = lists[0] if len(lists) == 1 and not {"url", "outlet", "text"} & set(document) else [document]
    for number, cells in enumerate(document, 1):
        yield _json_row(f"item {number}", cells, json.dumps(cells))


def _opml_rows(text: str) -> Iterator[RawRow]:
    """Feeds of one site make one outlet, whose id is its domain."""
    if "<!ENTITY" in text or "<opml" not in text:
        raise Unreadable("this is XML or HTML, but not plain OPML")
    try:  # feed readers often leave an ampersand unescaped
        tree = ElementTree.fromstring(re.sub(r"&(?!#?\w{1,8};)", "&amp;", text.lstrip()))
    except ElementTree.ParseError as error:
        raise Unreadable(f"not valid OPML: {error}") from None
    names: dict[str, str] = {}
    for number, outline in enumerate(tree.iter("outline"), 1):
        given = {name.lower(): value for name, value in outline.attrib.items()}
        if feed := given.get("xmlurl"):
            name, domain = given.get("title") or given.get("text", ""), domain_of(given.get("htmlurl", ""))
            # A feed's own host says little: many outlets share feeds.feedburner.com.
            outlet = domain or re.sub(r"\W+", "-", name.lower()).strip("-") or domain_of(feed)
            cells = {"outlet": outlet, "name": names.setdefault(outlet, name), "domain": domain, "feed": feed}
            yield _json_row(f"outline {number}", cells, json.dumps(cells))


def _csv_rows(lines: Iterator[str], key_columns: Collection[str]) -> Iterator[RawRow]:
    csv.field_size_limit(MAX_ROW_CHARACTERS)
    opening = list(islice(lines, _TITLE_ROWS))
    reading = partial(csv.reader, skipinitialspace=True)
    splits = [(n, next(reading([line], delimiter=d)), d) for n, line in enumerate(opening, 1) for d in ",;\t|"]
    skipped, header, delimiter = splits[_find_header([cells for _, cells, _ in splits], key_columns)]
    reader = reading(chain(opening[skipped:], lines), delimiter=delimiter, strict=True)

    def placed() -> Iterator[tuple[str, list[str]]]:
        line = skipped + 1
        try:
            for row, cells in enumerate(reader, skipped + 1):
                place = f"row {row}" if row == line else f"row {row} (line {line})"
                yield place, list(map(spreadsheet.unescape, cells))
                line = skipped + reader.line_num + 1
        except csv.Error as error:
            raise Unreadable(f"line {line}: {error}; look for an unmatched quotation mark") from None

    return _table_rows(header, placed())


def _workbook_rows(content: IO[bytes], key_columns: Collection[str]) -> Iterator[RawRow]:
    """Every sheet that has the header is read."""
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).filelist) > MAX_WORKBOOK_BYTES:
            raise Unreadable(f"it unpacks to more than the limit of {MAX_WORKBOOK_BYTES:,} bytes")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            workbook = load_workbook(content, read_only=True, data_only=True)
        with closing(workbook):
            complaints = []
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # some programs write wrong ones
                rows = (["" if cell is None else str(cell) for cell in row] for row in sheet.values)
                opening = list(islice(rows, _TITLE_ROWS))
                try:
                    at = _find_header(opening, key_columns)
                except Unreadable as error:
                    complaints.append(error)
                    continue
                numbered = enumerate(chain(opening[at + 1 :], rows), at + 2)
                yield from _table_rows(opening[at], ((f"sheet {sheet.title}, row {n}", row) for n, row in numbered))
            if complaints and len(complaints) == len(workbook.worksheets):
                raise complaints[0]
    except (zipfile.BadZipFile, KeyError, SyntaxError, TypeError, ValueError) as error:
        raise Unreadable(f"this zip file is not a sound xlsx workbook ({error})") from None


def _find_header(candidates: Sequence[list[str]], key_columns: Collection[str]) -> int:
    for position, cells in enumerate(candidates):
        if not set(map(column_name, cells)).isdisjoint(key_columns):
            return position
    first = ", ".join(next((cells for cells in candidates if any(cells)), []))
    raise Unreadable(
        f"no header with the column {next(iter(key_columns))} in the first {_TITLE_ROWS} rows, which begin "
        f"{first[:200]!r}. If yours has another name, say so with --map COLUMN=YOURS"
    )


def _table_rows(header: list[str], rows: Iterable[tuple[str, list[str]]]) -> Iterator[RawRow]:
    names = list(map(column_name, header))
    if repeated := [name for name, times in Counter(names).items() if name and times > 1]:
        raise Unreadable(f"the column {repeated[0]} appears twice")
    for place, cells in rows:
        if not "".join(cells).strip().strip("`") or cells == header:
            continue  # an empty row, the end of a pasted code block, or the header again where files were joined
        flaw = ""
        if any(map(str.strip, cells[len(names) :])):
            flaw = f"{len(cells)} cells under {len(names)} columns; put quotes round text with a separator"
        yield RawRow(place, dict(zip(names, cells, strict=False)), flaw, as_table=(header, cells))
