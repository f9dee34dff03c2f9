"""ProQuest's plain-text export: records parted by a line of underscores, each field a paragraph "Label: value"."""

import re
from collections.abc import Iterator
from itertools import chain

from tiltmeter_dagster.ingest.importing.decoding import Text
from tiltmeter_dagster.ingest.importing.raw import MAX_ROW_CHARACTERS, Limits, RawRow, column_name, too_long

_RULE = "_" * 60
_FIELD = re.compile(r"([A-Z][A-Za-z /&()-]{1,40}): ?(.*)", re.S)
_NO_TEXT = ("Not available.", "None available.")
_NUMBERING = re.compile(r"Document \d+ of \d+")
# An article has its own paragraphs like "Note: ...", so only these labels end its text.
_AFTER_THE_TEXT = re.compile(
    r"(Subject|Business indexing term|Location|People|Company / organization|Identifier / keyword|Classification"
    r"|Credit|Title|Author|Publication (title|info|date|year)|ProQuest document ID|Document URL|Links|Copyright):"
)


def is_proquest(opening: str) -> bool:
    ruled = re.search(rf"^{_RULE}\s*$", opening[:10_000], re.M)
    fields = re.search(r"^(Full text|Publication (title|info)|ProQuest document ID):", opening, re.M | re.I)
    # A table may hold such a record in a cell, which opens with a quotation mark.
    return bool(ruled and fields and not re.search(r'[,;\t|]"', opening[: ruled.start()]))


def proquest_rows(text: Text, limits: Limits) -> Iterator[RawRow]:
    record: list[str] = []
    first = length = 0
    for number, line in enumerate(chain(text.lines(), [_RULE]), 1):
        if line.startswith(_RULE) and line.rstrip() == _RULE:
            cells = _fields(record)
            # The cover, the table of contents and the closing notice are parted off in the same way.
            if cells.keys() & {"full_text", "publication_title", "publication_info", "proquest_document_id"}:
                limits.row(place := f"the record from line {first + 1}", length)
                yield RawRow(place, cells)
            else:
                limits.empty_row(length)
            record, first, length = [], number, 0
        elif (length := length + len(line)) > MAX_ROW_CHARACTERS:
            raise too_long(f"the record from line {first + 1}")
        elif line.isspace() and record[-1:] == [""]:
            limits.empty_row()
        else:
            record.append(line.strip())


def _fields(record: list[str]) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    heading: list[str] = []
    name, value, after_gap = "", heading, True
    for line in record:
        field = _FIELD.match(line)
        if name == "full_text":
            opens = after_gap and _AFTER_THE_TEXT.match(line)
        else:
            opens = field if heading or _AFTER_THE_TEXT.match(line) else None  # a headline may have a colon
        if field and opens:
            name = column_name(field[1])
            value = fields[name] = [field[2]]
        elif after_gap and name not in ("full_text", "abstract", "links") and line.startswith("http"):
            fields.setdefault("document_url", [line])  # it stands alone, without its label
        elif line and not _NUMBERING.fullmatch(line):
            value.append(line)
        after_gap = not line
    cells = {name: "\n".join(lines).strip() for name, lines in fields.items()}
    cells = {name: "" if text in _NO_TEXT else text for name, text in cells.items()}
    # Every record gets the same main columns, as in a table.
    return {"title": "".join(heading[:1]), "author": "", "abstract": ""} | cells
