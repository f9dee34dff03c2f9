"""Unpacking a file, and handing it to the reader of its format. The content decides, not the name."""

import bz2
import gzip
import io
import lzma
import re
import tempfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tiltmeter_dagster.core.file_kinds import OPENING_BYTES, Kind, kind_of, kind_of_zip
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.ingest.importing.decoding import Text
from tiltmeter_dagster.ingest.importing.delimited import csv_rows
from tiltmeter_dagster.ingest.importing.json_rows import is_json, json_rows
from tiltmeter_dagster.ingest.importing.opml import opml_rows
from tiltmeter_dagster.ingest.importing.proquest import is_proquest, proquest_rows
from tiltmeter_dagster.ingest.importing.raw import (
    HALF_CHARACTER,
    MAX_ROW_CHARACTERS,
    CountedFile,
    Limits,
    NoTable,
    RawRow,
    Unreadable,
    column_name,
)

__all__ = ["HALF_CHARACTER", "MAX_ROW_CHARACTERS", "RawRow", "Unreadable", "column_name", "raw_rows"]

_MOST_WRAPPINGS = 2
_PACKINGS: dict[str, tuple[bytes, Callable[[IO[bytes]], Any]]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\0", lzma.open),
}
_COLUMNAR = {"Parquet": rb"PAR[1E][^ -~]", "Arrow": rb"ARROW1\0|\xff\xff\xff\xff..\0\0"}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_NOT_DATA = re.compile(
    r"(^|/)(__MACOSX/|\.[^./]|~\$|_SUCCESS$|_(common_)?metadata$|Thumbs\.db$|desktop\.ini$)"
    r"|(^|/)(read[ _-]?me|licen[cs]e)[^/]*$|/$",
    re.I,
)
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19]")
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|table)\b", re.I)


def _other_format(kind: Kind) -> NoTable:
    return NoTable(f"this is {kind.name}; {kind.advice}")


def raw_rows(path: Path, key_columns: Collection[str]) -> Iterator[RawRow]:
    """A table's header is the row, among its first, that has the most of `key_columns`."""
    if path.is_dir():
        raise Unreadable(f"this is a folder; give the files in it, as {path / '*'}, or zip it")
    if not path.is_file():
        raise Unreadable("this is not an ordinary file" if path.exists() else "there is no such file")
    with io.BufferedReader(file := CountedFile(path)) as content:
        try:
            yield from _Source(path, key_columns, Limits(file)).rows(content)
        except MemoryError:
            raise Unreadable("a part of it is too large for the memory; save it as CSV or JSON Lines") from None


@dataclass(frozen=True)
class _Source:
    path: Path
    key_columns: Collection[str]
    limits: Limits
    wrappings: int = 0

    def rows(self, content: IO[bytes]) -> Iterator[RawRow]:
        opening = content.read(OPENING_BYTES)
        content.seek(0)
        if packing := next((name for name, (mark, _) in _PACKINGS.items() if re.match(mark, opening)), None):
            with _unpacking(packing), _PACKINGS[packing][1](content) as unpacked:
                yield from self._inside().rows(unpacked)
        elif opening.startswith(_ZIP):
            with self._on_disk(content) as file:
                yield from self._zip_rows(file)
        elif columnar := next((name for name, mark in _COLUMNAR.items() if re.match(mark, opening, re.S)), None):
            from tiltmeter_dagster.ingest.importing.columnar import columnar_rows

            with self._on_disk(content) as file:
                yield from columnar_rows(file, columnar, self.key_columns, self.limits)
        elif kind := kind_of(opening):
            raise _other_format(kind)
        else:
            yield from self._text_rows(Text(content))

    def _inside(self) -> "_Source":
        if self.wrappings == _MOST_WRAPPINGS:
            raise Unreadable(f"archives are nested deeper than the limit of {_MOST_WRAPPINGS}; unpack it first")
        return replace(self, wrappings=self.wrappings + 1)

    @contextmanager
    def _on_disk(self, content: IO[bytes]) -> Iterator[IO[bytes]]:
        """These formats are read out of order, and each step back would unpack them from the start."""
        if not self.wrappings:
            yield content
            return
        with tempfile.TemporaryFile() as copy:
            while block := content.read(2**20):
                copy.write(block)
                self.limits.copied(len(block))
            yield copy

    def _text_rows(self, text: Text) -> Iterator[RawRow]:
        start = text.opening[:OPENING_BYTES]
        if text.is_empty:
            raise NoTable("the file is empty")
        if len(_CONTROL_CODE.findall(start)) > max(2, len(start) // 25):
            raise _other_format(Kind("binary data of an unknown kind", "save the table as CSV in UTF-8, or as Parquet"))
        if start.startswith("<"):
            if "<opml" in text.opening:
                return opml_rows(text, self.limits)
            if _WEB_PAGE.search(start):
                raise _other_format(
                    Kind("a web page (HTML)", "save a table as CSV; `tiltmeter explain` reads one page")
                )
            raise _other_format(Kind("XML, but not plain OPML", "export the articles as CSV or JSON"))
        if is_json(text.opening):
            return json_rows(text, self.key_columns, self.limits)
        if is_proquest(text.opening):
            return proquest_rows(text, self.limits)
        return csv_rows(text, self.key_columns, self.limits)

    def _zip_rows(self, content: IO[bytes]) -> Iterator[RawRow]:
        size = content.seek(0, io.SEEK_END)
        try:
            archive = ZipFile(content)
        except (BadZipFile, NotImplementedError, ValueError):
            raise Unreadable("this is not a sound xlsx workbook or zip file: it is damaged or cut short") from None
        if kind := kind_of_zip(names := archive.namelist()):
            raise _other_format(kind)
        for part in archive.infolist():
            # Python unpacks the other methods without a bound.
            if part.flag_bits & 1 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Unreadable("this zip file has a password, or an unusual kind of compression; unzip it first")
        with _unpacking("zip"):
            if sum(part.compress_size for part in archive.infolist()) > size:
                raise BadZipFile("its files overlap")
            if "[Content_Types].xml" in names:
                from tiltmeter_dagster.ingest.importing.workbooks import workbook_rows

                yield from workbook_rows(content, archive, self.key_columns, self.limits)
            else:
                yield from self._inside()._member_rows(archive)

    def _member_rows(self, archive: ZipFile) -> Iterator[RawRow]:
        """A codebook or a picture may lie beside the tables, and is passed over by name."""
        members = [part for part in archive.infolist() if not _NOT_DATA.search(part.filename)]
        others: list[str] = []
        for part in sorted(members, key=lambda part: part.filename):
            name = "".join(filter(str.isprintable, part.filename))
            self.limits.row(name, 0)
            try:
                with archive.open(part) as content:
                    for row in self.rows(content):
                        row.place = f"{name}, {row.place}"
                        yield row
            except NoTable as error:
                others.append(f"{name}: {error}")
            except Unreadable as error:
                raise Unreadable(f"{name}: {error}") from None
        if len(others) == len(members):
            raise Unreadable(others[0] if others else "this zip file holds no table")
        if others:
            say(f"{self.path}: passed over {len(others):,} of its {len(members):,} files, such as {others[0]}.", err)


@contextmanager
def _unpacking(packing: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, BadZipFile, lzma.LZMAError, zlib.error, NotImplementedError) as error:
        if getattr(error, "errno", None):  # of the disk, not of the data
            raise
        raise Unreadable(f"the {packing} data is damaged or cut short ({error})") from None
