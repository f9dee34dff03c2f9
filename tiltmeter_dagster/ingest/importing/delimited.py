"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain, islice

from tiltmeter_dagster.core import spreadsheet
from tiltmeter_dagster.ingest.importing.decoding import Text
from tiltmeter_dagster.ingest.importing.headers import TITLE_ROWS, Table, find_header
from tiltmeter_dagster.ingest.importing.raw import MAX_ROW_CHARACTERS, Limits, RawRow, Unreadable, too_long

_LONGEST_HEADER = 200_000
_reader = partial(csv.reader, skipinitialspace=True)


def csv_rows(text: Text, key_columns: Collection[str], limits: Limits) -> Iterator[RawRow]:
    csv.field_size_limit(4 * MAX_ROW_CHARACTERS)  # the limit on a row comes first
    opening = [line[:_LONGEST_HEADER] for line in islice(text.lines(), TITLE_ROWS)]
    splits = [(n, next(_reader([line], delimiter=d)), d) for n, line in enumerate(opening, 1) for d in ",;\t|"]
    skipped, header, delimiter = splits[find_header([cells for _, cells, _ in splits], key_columns)]
    table, line = Table(header, limits), skipped + 1

    def batches() -> Iterator[list[str]]:
        """A row may run over any number of lines, and is stopped before it fills the memory."""
        length = 0
        for lines in text.batches_of_lines():
            begun = line
            yield lines
            length = length + sum(map(len, lines)) if line == begun else 0
            if length > MAX_ROW_CHARACTERS + _LONGEST_HEADER:
                raise Unreadable(f"{too_long(f'the row from line {line}')}; look for an unmatched quotation mark")

    reader = _reader(islice(chain.from_iterable(batches()), skipped, None), delimiter=delimiter, strict=True)
    try:
        for number, cells in enumerate(reader, skipped + 1):
            if not any(cells):
                limits.empty_row(len(cells))
            else:
                place = f"row {number}" if number == line else f"row {number} (line {line})"
                if row := table.row(place, [spreadsheet.unescape(c) if c[:1] == "'" else c for c in cells]):
                    yield row
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"line {line}: {error}; look for an unmatched quotation mark") from None
