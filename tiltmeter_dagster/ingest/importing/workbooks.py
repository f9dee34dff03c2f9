"""The rows of an xlsx workbook. Every sheet that has the header is read."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook

from tiltmeter_dagster.ingest.importing.headers import TITLE_ROWS, NoHeader, Table, find_header
from tiltmeter_dagster.ingest.importing.hyperlinks import Hyperlinks
from tiltmeter_dagster.ingest.importing.raw import (
    MAX_ROW_CHARACTERS,
    Limits,
    RawRow,
    Unreadable,
    check_at_once,
    too_dense,
    too_long,
)

MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked
FREE_TAGS, TAGS_PER_BYTE = 500_000, 5


def workbook_rows(
    content: IO[bytes], archive: ZipFile, key_columns: Collection[str], limits: Limits
) -> Iterator[RawRow]:
    try:
        with_links = _survey(archive)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            workbook = load_workbook(content, read_only=True, data_only=True, keep_links=False)
        with closing(workbook):
            complaints = []
            for sheet in workbook.worksheets:
                part = sheet._worksheet_path  # type: ignore[attr-defined]
                try:
                    yield from _sheet_rows(sheet, Hyperlinks(archive, part, part in with_links), key_columns, limits)
                except NoHeader as error:
                    complaints.append(error)
            if complaints and len(complaints) == len(workbook.worksheets):
                raise complaints[0]
    except (BadZipFile, LookupError, SyntaxError, TypeError, ValueError) as error:
        raise Unreadable(f"this zip file is not a sound xlsx workbook ({error})") from None


def _survey(archive: ZipFile) -> set[str]:
    """Refuses what would swamp openpyxl, which holds most parts whole. Returns the parts that may have links."""
    parts = archive.infolist()
    if (unpacked := sum(part.file_size for part in parts)) > MAX_WORKBOOK_BYTES:
        raise Unreadable(f"it unpacks to more than the limit of {MAX_WORKBOOK_BYTES:,} bytes")
    check_at_once(unpacked, packed := sum(part.compress_size for part in parts))
    tags, with_links = 0, set()
    for part in parts:
        with archive.open(part) as file:
            block = b""
            while more := file.read(2**20):
                block = block[-8:] + more
                if (tags := tags + more.count(b"<")) > FREE_TAGS + TAGS_PER_BYTE * packed:
                    raise too_dense(f"{TAGS_PER_BYTE} XML tags for each of its bytes")
                if b"<!ENTITY" in block:
                    raise ValueError("it declares XML entities")
                if b"hyperlink" in block.lower():
                    with_links.add(part.filename)
    return with_links


def _sheet_rows(sheet: Any, links: Hyperlinks, key_columns: Collection[str], limits: Limits) -> Iterator[RawRow]:
    def texts() -> Iterator[list[str]]:
        for number, row in enumerate(sheet.values, 1):
            cells = ["" if cell is None else str(cell) for cell in row]
            if sum(map(len, cells)) > MAX_ROW_CHARACTERS:  # before they are joined: all may be one shared text
                raise too_long(f"sheet {sheet.title}, row {number}")
            yield cells

    sheet.reset_dimensions()  # some programs write wrong ones
    opening = list(islice(rows := texts(), TITLE_ROWS))
    at = find_header(opening, key_columns)
    table = Table(opening[at], limits)
    for number, cells in enumerate(chain(opening[at + 1 :], rows), at + 2):
        flaw = links.fill_in(number, cells, table.names)
        if row := table.row(f"sheet {sheet.title}, row {number}", cells):
            row.flaw = row.flaw or flaw
            yield row
