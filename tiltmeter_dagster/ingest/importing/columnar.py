"""The rows of a Parquet, Feather or Arrow file, a few at a time."""

import io
from collections.abc import Collection, Iterator
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from tiltmeter_dagster.ingest.importing.headers import NoHeader, column_names
from tiltmeter_dagster.ingest.importing.raw import (
    MAX_ROW_CHARACTERS,
    Limits,
    RawRow,
    Unreadable,
    check_at_once,
    check_rows,
    size_of,
    too_long,
)

_BATCH_BYTES, _BATCH_ROWS = 8 * 2**20, 256
_UNNAMED_INDEX = "__index_level_0__"  # of pandas
_FRAME_MARKS = (0x184D2204, 0xFD2FB528)  # of LZ4 and Zstandard
_LONG_FOR_AN_ARTICLE = 20_000


def columnar_rows(content: IO[bytes], kind: str, key_columns: Collection[str], limits: Limits) -> Iterator[RawRow]:
    size, number = content.seek(0, io.SEEK_END), 0
    try:
        schema, batches = _parquet(content, size) if kind == "Parquet" else _arrow(content, size)
        kept = [n for n, c in enumerate(schema) if c.name != _UNNAMED_INDEX or not pa.types.is_integer(c.type)]
        header = [schema.names[n] for n in kept]
        names = column_names("index" if n == _UNNAMED_INDEX and "index" not in header else n for n in header)
        if set(names).isdisjoint(key.split(".")[0] for key in key_columns) and set(names).isdisjoint(key_columns):
            raise NoHeader(key_columns, header)
        for batch in batches:
            for values in zip(*(_values(batch.column(n)) for n in kept), strict=True):
                number += 1
                if not any(values):
                    limits.empty_row(len(values))
                    continue
                limits.row(place := f"row {number}", sum([len(v) if type(v) is str else size_of(v) for v in values]))
                yield RawRow(place, dict(zip(names, values, strict=True)))
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = "".join(filter(str.isprintable, str(error)[:200]))
        raise Unreadable(f"this {kind} file is damaged or cut short after row {number} ({cause})") from None


def _parquet(content: IO[bytes], size: int) -> tuple[Any, Iterator[Any]]:
    options = {"buffer_size": 2**20, "pre_buffer": False}  # else a whole column is read ahead
    file = pq.ParquetFile(content, **options)
    check_rows(file.metadata.num_rows, size)
    texts = [column.path for column in file.schema if column.physical_type == "BYTE_ARRAY"]
    coded = pq.ParquetFile(content, metadata=file.metadata, read_dictionary=texts, **options)

    def batches() -> Iterator[Any]:
        first = 1
        for number in range(file.num_row_groups):
            if not (rows := (group := file.metadata.row_group(number)).num_rows):
                continue
            chunks = list(map(group.column, range(group.num_columns)))
            unpacked = sum(chunk.total_uncompressed_size for chunk in chunks)
            values = sum(chunk.num_values for chunk in chunks)
            if max(unpacked // 4, values) > MAX_ROW_CHARACTERS * rows:  # a character has up to 4 bytes
                raise too_long(f"one of rows {first} to {first + rows - 1}")
            if (width := max(unpacked, 8 * values) // rows) > _LONG_FOR_AN_ARTICLE:
                check_at_once(width * rows, sum(chunk.total_compressed_size for chunk in chunks))
            # A repeated text is stored once, and takes its whole length in each row that is read.
            width += _longest_repeated(next(coded.iter_batches(1, [number], use_threads=False)))
            yield from file.iter_batches(_rows_at_once(width), [number], use_threads=False)
            first += rows

    return file.schema_arrow, batches()


def _arrow(content: IO[bytes], size: int) -> tuple[Any, Iterator[Any]]:
    check_at_once(_largest_buffer(content), size)
    content.seek(0)
    is_file, options = content.read(6) == b"ARROW1", pa.ipc.IpcReadOptions(use_threads=False)
    content.seek(0)
    reader = (pa.ipc.open_file if is_file else pa.ipc.open_stream)(content, options=options)

    def batches() -> Iterator[Any]:
        for batch in map(reader.get_batch, range(reader.num_record_batches)) if is_file else reader:
            check_rows(batch.num_rows, size)
            batch.validate(full=True)  # the library trusts the file's offsets
            step = _rows_at_once(batch.nbytes // (batch.num_rows or 1) + _longest_repeated(batch))
            yield from (batch.slice(start, step) for start in range(0, batch.num_rows, step))

    return reader.schema, batches()


def _largest_buffer(content: IO[bytes]) -> int:
    """The library does not tell it. Arrow writes each buffer's unpacked length in the 8 bytes before its frame."""
    content.seek(0)
    largest, block = 0, b""
    while more := content.read(_BATCH_BYTES):
        block = block[-8:] + more
        words = np.frombuffer(block, "<i8", len(block) // 8)
        lengths = words[:-1][np.isin(words[1:] & 0xFFFFFFFF, _FRAME_MARKS)]
        largest = max(largest, int(lengths[lengths < 2**40].max(initial=0)))  # anything larger is there by chance
    return largest


def _longest_repeated(batch: Any) -> int:
    coded = (column.dictionary for column in batch.columns if pa.types.is_dictionary(column.type))
    return sum(max(map(size_of, _values(each)), default=0) for each in coded)


def _rows_at_once(width: int) -> int:
    return max(1, min(_BATCH_ROWS, _BATCH_BYTES // (width + 1)))


def _values(column: Any) -> list[Any]:
    if pa.types.is_timestamp(column.type) and column.type.unit == "ns":  # Python's times stop at microseconds
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    values: list[Any] = column.to_pylist(maps_as_pydicts="lossy") if "map<" in str(column.type) else column.to_pylist()
    if pa.types.is_floating(column.type):
        return [None if value != value else value for value in values]
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type) or pa.types.is_binary_view(column.type):
        return list(map(_text, values))
    return values


def _text(value: bytes | None) -> str | None:
    """Some programs do not mark their text as such. A picture is left out."""
    try:
        return None if value is None else value.decode()
    except UnicodeError:
        return None
