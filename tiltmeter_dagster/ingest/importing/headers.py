"""Finding a table's header, and naming the cells of the rows under it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from tiltmeter_dagster.ingest.importing.raw import Limits, NoTable, RawRow, Unreadable, column_name

TITLE_ROWS = 20
_MOST_SHOWN = 40
_DATE_OR_LINK = re.compile(r"://|\d[-/.]\d\d?[-/.]\d|\d, \d{4}")


class NoHeader(NoTable):
    def __init__(self, key_columns: Collection[str], found: Iterable[str], where: str = "") -> None:
        names = ["".join(filter(str.isprintable, name[:40])).strip() for name in found]
        names = list(filter(None, names))
        shown = ", ".join(names[:_MOST_SHOWN]) + ", ..." * (len(names) > _MOST_SHOWN)
        super().__init__(
            f"no header with the column {next(iter(key_columns))}{where}. The columns found are: {shown or 'none'}. "
            "If yours has another name, say so with --map COLUMN=YOURS"
        )


def find_header(candidates: Sequence[list[str]], key_columns: Collection[str]) -> int:
    """The row with the most key columns, and then the widest: a title above it may also say "Title" or "URL"."""

    def likeness(cells: list[str]) -> tuple[bool, float, int]:
        keys = len(set(map(column_name, cells)).intersection(key_columns))
        holds_values = any(len(cell) > 100 or _DATE_OR_LINK.search(cell) for cell in cells)
        return keys > 0, keys - 1.5 * holds_values, sum(map(bool, map(str.strip, cells)))

    ranks = list(map(likeness, candidates))
    if ranks and (best := max(ranks))[0]:
        return ranks.index(best)
    found = candidates[ranks.index(max(ranks, key=lambda rank: (rank[2] > 1, *rank)))] if ranks else []
    raise NoHeader(key_columns, found, f" in the first {TITLE_ROWS} rows")


def column_names(header: Iterable[str]) -> list[str]:
    names = list(map(column_name, header))
    if repeated := [name for name, times in Counter(names).items() if name and times > 1]:
        raise Unreadable(f"the column {repeated[0]} appears twice")
    return names


class Table:
    def __init__(self, header: list[str], limits: Limits) -> None:
        self.names = column_names(header)
        self._header, self._limits = header, limits

    def row(self, place: str, cells: list[str]) -> RawRow | None:
        """None for an empty row, the end of a pasted code block, or the header again where files were joined."""
        text = "".join(cells)
        if not text.strip().strip("`") or cells == self._header:
            self._limits.empty_row(len(text) + len(cells))
            return None
        self._limits.row(place, len(text) + len(cells) - 1)
        flaw = ""
        if len(cells) > len(self.names) and "".join(cells[len(self.names) :]).strip():
            flaw = f"{len(cells)} cells under {len(self.names)} columns; put quotes round text with a separator"
        return RawRow(place, dict(zip(self.names, cells, strict=False)), flaw, (self._header, cells))
