"""The addresses behind a sheet's cells, which openpyxl does not give while it streams."""

import re
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple, range_boundaries

_LINK_COLUMN = re.compile(r"(?:^|_)(?:url|uri|href|(?:hyper|perma|web)?link|feed|homepage|sitemap)s?(?:_|$)")
_ONLY_A_LABEL = re.compile(r"(?:(?:view|read|open|click|full|the|more|here|link|article|story|online)\b\W*)+", re.I)
_WHOLE_ADDRESS = re.compile(r"https?://\S+(?<!\.\.\.)(?<!…)")
_QUOTED = r'"((?:[^"]|"")*+)"'
_FORMULA = re.compile(rf"HYPERLINK\(\s*(?:(?:{_QUOTED}|\$?([A-Z]+)(\d+))\s*(?:[,;]\s*(?:{_QUOTED})?|\)))?", re.I)
_LONGEST_RANGE = 100


class Link(NamedTuple):
    address: str = ""
    from_column: int | None = None  # of the same row, where a formula takes the address from there
    label: str = ""


class Hyperlinks:
    def __init__(self, archive: ZipFile, part: str, has_any: bool) -> None:
        self._links: defaultdict[int, dict[int, Link]] = defaultdict(dict)
        if has_any:
            self._read(archive, part)

    def fill_in(self, number: int, cells: list[str], names: list[str]) -> str:
        """Puts the address in a link column's cell; a linked headline keeps its text. Returns any flaw."""
        flaw = ""
        for column, link in self._links.pop(number, {}).items():
            if column >= min(len(cells), len(names)):
                continue
            shown = cells[column] = cells[column] or link.label  # a formula that never ran has no value
            is_link_column = _LINK_COLUMN.search(names[column])
            if _WHOLE_ADDRESS.fullmatch(shown) or not (is_link_column or _ONLY_A_LABEL.fullmatch(shown or "link")):
                continue
            if address := link.address if link.from_column is None else "".join(cells[link.from_column :][:1]):
                cells[column] = address
            elif is_link_column and link.from_column is None:
                flaw = f"{names[column]}: a formula computes the link's address; put the address itself in the cell"
        return flaw

    def _read(self, archive: ZipFile, part: str) -> None:
        targets, shared = {}, dict[str | None, Link]()
        if (relations := "/_rels/".join(part.rsplit("/", 1)) + ".rels") in archive.namelist():
            with archive.open(relations) as file:
                targets = {each.get("Id"): each.get("Target", "") for _, each in iterparse(file)}
        with archive.open(part) as file:
            for _, element in iterparse(file):
                if element.tag.endswith("}c") and (formula := element.find("{*}f")) is not None and element.get("r"):
                    row, column = coordinate_to_tuple(element.attrib["r"])
                    # A formula that was filled down is written only in its first cell.
                    if link := _of_formula(formula.text, row) if formula.text else shared.get(formula.get("si", "")):
                        self._links[row][column - 1] = shared[formula.get("si")] = link
                elif element.tag.endswith("}hyperlink"):
                    self._add(element, targets)
                elif element.tag.endswith("}row"):
                    element.clear()

    def _add(self, hyperlink: Element, targets: dict[str | None, str]) -> None:
        relation = next((value for name, value in hyperlink.items() if name.endswith("}id")), "")
        column, first, _, last = range_boundaries(hyperlink.attrib["ref"])
        if (address := targets.get(relation)) and column and first and last:
            if fragment := hyperlink.get("location"):
                address = f"{address}#{fragment}"
            for row in range(first, last + 1)[:_LONGEST_RANGE]:
                self._links[row][column - 1] = Link(address)


def _of_formula(formula: str, row: int) -> Link | None:
    if not (found := _FORMULA.search(formula)):
        return None
    address, letters, number, label = (part.replace('""', '"') for part in found.groups(""))
    return Link(address, column_index_from_string(letters) - 1 if number == str(row) else None, label)
