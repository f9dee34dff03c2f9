"""Finding the rows in a JSON value: under an API's wrappers, or in any of pandas' layouts."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from tiltmeter_dagster.ingest.importing.raw import column_name

MAX_DEPTH = 10
_SAMPLED = 20
_OF_A_ROW = {"url", "outlet", "text"}
# Whatever columns are asked for: else an article without a link would pass for a wrapper of its pictures' links.
_OF_ANY_ARTICLE = ("title", "headline", "text", "body", "content")


class Found(NamedTuple):
    keys: int  # how many of the key columns its rows have
    path: tuple[str, ...]
    rows: Iterable[Any]
    is_single: bool = False


class Layouts:
    def __init__(self, key_columns: Collection[str]) -> None:
        self._keys = {*key_columns, *(key.split(".")[0] for key in key_columns), *_OF_ANY_ARTICLE}

    def is_row(self, value: Any) -> bool:
        """Beyond doubt, so that nothing inside it need be looked at."""
        return isinstance(value, dict) and any(
            column_name(name) in self._keys and not isinstance(cell, dict | list) for name, cell in value.items()
        )

    def tables(self, value: Any, path: tuple[str, ...] = ()) -> list[Found]:
        """Every group of rows, as of each outlet or page. Beside them, a list with one key column is not rows."""
        if len(path) > MAX_DEPTH or not value or not isinstance(value, dict | list):
            return []
        if isinstance(value, list):
            if keys := max(map(self._count, value[:_SAMPLED])):
                return [Found(keys, path, value)]
            holds_rows = any(self.tables(item, (*path, "")) for item in value[:_SAMPLED])
            return [Found(2, path, value)] if holds_rows else []
        if table := self._of_pandas(value, path):
            return [table]
        inside = [found for name, cell in value.items() for found in self.tables(cell, (*path, name))]
        own, most = self._count(value), max((found.keys for found in inside), default=0)
        inside = [found for found in inside if found.keys >= min(2, most)]
        if own > most or (own and own == most and _is_likelier_row(value, inside[0])):
            return [Found(own, path, [value], is_single=True)]
        if len(inside) == 1 and inside[0].is_single:  # a row in an envelope, which may hold its id or date
            (row,), name = inside[0].rows, inside[0].path[len(path)]
            envelope = {key: cell for key, cell in value.items() if key != name or column_name(key) not in self._keys}
            return [Found(most, path, [envelope | row], is_single=True)]
        return inside

    def _count(self, row: Any) -> int:
        if not isinstance(row, dict):
            return 0
        return sum(column_name(name) in self._keys and not isinstance(cell, list) for name, cell in row.items())

    def _of_pandas(self, value: dict[str, Any], path: tuple[str, ...]) -> Found | None:
        """Its layouts split, columns and index. Those named records and table are plain lists of objects."""
        names, data = value.get("columns"), value.get("data")
        if isinstance(names, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
            names = list(map(str, names))
            rows = (dict(zip(names, row, strict=True)) if len(row) == len(names) else row for row in data)
            index = value.get("index")
            labels = index if isinstance(index, list) and len(index) == len(data) else range(len(data))
            keys = self._count(dict.fromkeys(names))
            return Found(keys, path, _labelled(labels, rows)) if keys else None
        keyed = [part for name, part in value.items() if column_name(name) in self._keys]
        if keyed and all(map(_is_numbered, keyed)):  # then a cell may be missing, or a note stand beside the columns
            value = {name: part for name, part in value.items() if isinstance(part, dict)}
            return Found(len(keyed), path, _by_label(value))
        parts = list(value.values())
        first = parts[0]
        if not isinstance(first, dict | list) or any(type(part) is not type(first) for part in parts):
            return None
        if isinstance(first, list):
            if keyed and all(len(part) == len(first) for part in parts) and _is_column(keyed[0]):
                rows = (dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True))
                return Found(len(keyed), path, rows)
        elif all(part.keys() == first.keys() for part in parts[1:_SAMPLED]):
            if keyed and not self._count(first) and _is_column(keyed[0].values()):
                return Found(len(keyed), path, _by_label(value))
            if len(parts) > 1 and self.is_row(first):
                return Found(self._count(first), path, _labelled(value, parts))
        return None


def _is_likelier_row(value: dict[str, Any], inside: Found) -> bool:
    """Where it has as many key columns as the rows inside it."""
    if inside.is_single or _OF_A_ROW & value.keys():
        return True
    first = inside.rows[0] if isinstance(inside.rows, list) else None
    return isinstance(first, dict) and first.keys().isdisjoint(_OF_ANY_ARTICLE) and "title" in value


def _is_column(cells: Iterable[Any]) -> bool:
    return not any(isinstance(cell, dict | list) for cell in islice(cells, _SAMPLED))


def _is_numbered(part: Any) -> bool:
    is_column = isinstance(part, dict) and bool(part) and _is_column(part.values())
    return is_column and all(map(str.isdigit, islice(part, _SAMPLED)))


def _by_label(columns: dict[str, dict[str, Any]]) -> Iterator[Any]:
    labels = {label: None for column in columns.values() for label in column}
    yield from _labelled(labels, ({name: each.get(label) for name, each in columns.items()} for label in labels))


def _labelled(labels: Iterable[Any], rows: Iterable[Any]) -> Iterator[Any]:
    """An index of links or times is a column; one that numbers the rows is not."""
    for label, row in zip(labels, rows, strict=True):
        is_position = str(label).isdigit() and len(str(label)) < 9
        yield row if is_position or not isinstance(row, dict) else {"index": label} | row


def names_in(value: Any) -> list[str]:
    """What a user would call the columns, where no rows were recognised."""
    for _ in range(MAX_DEPTH):
        if isinstance(value, list) and value:
            value = value[0]
        elif not isinstance(value, dict):
            return []
        elif isinstance(names := value.get("columns"), list):
            return list(map(str, names))
        elif lists := [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]:
            value = max(lists, key=len)
        elif len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
            value = inner
        else:
            return list(value)
    return []
