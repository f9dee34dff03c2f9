"""The limits hold in every format. Most are lowered here, so that the files can be small."""

import gzip
import io
import json
from zipfile import ZIP_BZIP2, ZipFile

import pyarrow as pa
import pytest
from openpyxl import Workbook
from saved_files import KEYS, arrow, parquet, read, saved, zipped

from tiltmeter_dagster.analyses.explaining.reading import read_text_or_page
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.ingest.importing import json_rows, raw, tables, workbooks
from tiltmeter_dagster.ingest.importing.formats import Unreadable, raw_rows

THIRD = "a" * (raw.MAX_ROW_CHARACTERS // 3 + 9)
LONG = dict.fromkeys(["url", "title", "text"], THIRD)


def workbook(rows):
    """From the XML of its rows: openpyxl would cut a long cell."""
    (book := Workbook()).active.append(["url", "title", "text"])
    book.save(content := io.BytesIO())
    parts = ZipFile(content)
    end = b"</sheetData>"
    return zipped({name: parts.read(name).replace(end, rows.encode() + end) for name in parts.namelist()})


def cell(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def packed(text):
    return gzip.compress(text.encode())


LONG_ROWS = {
    "csv cells": lambda: "url,title,text\n" + ",".join([f'"{THIRD}\n"'] * 3),
    "csv that never ends": lambda: 'url\n"' + f"{THIRD}\n" * 4,
    "json list": lambda: json.dumps([LONG], indent=1),
    "json object": lambda: json.dumps(LONG, indent=1),
    "json by column": lambda: json.dumps({name: {"0": text} for name, text in LONG.items()}),
    "parquet": lambda: parquet(pa.Table.from_pylist([LONG])),
    "parquet list": lambda: parquet(pa.table({"text": [[THIRD] * 3]})),
    "arrow": lambda: arrow(pa.Table.from_pylist([LONG])),
    "xlsx": lambda: workbook(f"<row>{cell(THIRD) * 3}</row>"),
    "proquest": lambda: "_" * 60 + "\nFull text: " + f"{THIRD}\n" * 3,
}


@pytest.mark.parametrize("form", LONG_ROWS)
def test_a_row_is_measured_whole(tmp_path, form):
    with pytest.raises(Unreadable, match="longer than the limit of 10,000,000"):
        read(tmp_path, LONG_ROWS[form]())


def repeated(text, times):
    return pa.table({"text": pa.DictionaryArray.from_arrays([0] * times, [text])})


BOMBS = {
    "blank lines": (lambda: packed("url\n" + "\n" * 2000), "empty rows"),
    "empty cells": (lambda: zipped({"a.csv": "url,title\n" + ",\n" * 2000}), "empty rows"),
    "blank json lines": (lambda: '{"url": 1}\n' * 2 + "\n" * 2000, "empty rows"),
    "a far row": (lambda: workbook(f'<row r="2000">{cell("a")}</row>'), "empty rows"),
    "empty objects": (lambda: packed("[" + "{}," * 9000 + "{}]"), "rows for each"),
    "parquet of gaps": (lambda: parquet(pa.table({"url": pa.nulls(90_000, pa.string())})), "rows for each"),
    "one text in every row": (lambda: parquet(repeated("a" * 50_000, 500), store_schema=False), "5,000 times"),
    "parquet cell": (lambda: parquet(pa.table({"text": [THIRD]})), "100 times"),
    "arrow cell": (lambda: arrow(pa.table({"text": [THIRD]})), "100 times"),
    "xlsx cell": (lambda: workbook(f"<row>{cell(THIRD)}</row>"), "100 times"),
    "packed parquet": (lambda: gzip.compress(b"PAR1" + bytes(3_000_000)), "100 times"),
    "xlsx tags": (lambda: workbook(f"<row>{'<c/>' * 50_000}</row>"), "XML tags"),
    "json held whole": (lambda: json.dumps({"a": [0] * 9000}), "is read whole"),
    "zip in zip in zip": (lambda: zipped({"a": zipped({"b": zipped({"c": "url\na"})})}), "nested deeper"),
    "zip by bzip2": (lambda: zipped({"a.csv": "url\na"}, ZIP_BZIP2), "unusual kind of compression"),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_what_comes_out_is_in_proportion_to_the_file(tmp_path, monkeypatch, bomb):
    for allowance in ("FREE_ROWS", "FREE_CHARACTERS", "FREE_EMPTY_ROWS", "FREE_BYTES_AT_ONCE"):
        monkeypatch.setattr(raw, allowance, 1000)
    monkeypatch.setattr(workbooks, "FREE_TAGS", 1000)
    monkeypatch.setattr(json_rows, "MAX_HELD_CHARACTERS", 100_000)
    make, message = BOMBS[bomb]
    with pytest.raises(Unreadable, match=message):
        read(tmp_path, make())


def test_bad_rows_are_not_skipped_without_end(cli, empty, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_FREE_BAD_ROWS", 5)
    opening, bad = "url,title,date\nhttps://gull.example/1,Locks,2024-03-04\n", "https://gull.example/2,Tides,\n"
    refused = cli(empty, "import", "articles", saved(tmp_path, opening + bad * 106), "--skip-bad", code=1)
    assert "row 108" in refused.err and "past the limit of 5 bad rows" in refused.err
    assert "1 new" in cli(empty, "import", "articles", saved(tmp_path, opening + bad * 105), "--skip-bad").out


def test_a_wrapped_list_is_streamed_and_so_may_be_any_length(tmp_path, monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_HELD_CHARACTERS", 100_000)
    assert len(read(tmp_path, json.dumps({"a": {"b": [{"text": THIRD}] * 4}}))) == 4


def test_a_long_text_that_rows_share_is_unpacked_for_few_at_once(tmp_path):
    path = saved(tmp_path, parquet(repeated(THIRD, 100), store_schema=False, dictionary_pagesize_limit=2**30))
    before, rows = pa.total_allocated_bytes(), raw_rows(path, KEYS)
    assert next(rows).cells == {"text": THIRD}
    assert pa.total_allocated_bytes() - before < 20 * len(THIRD)


STORY = "The harbor board voted on Tuesday to dredge the channel, after a debate that ran well past midnight. " * 4


def explained(bulk):
    page = f"<html><body>{bulk}<article><h1>Dredging</h1><p>{STORY}</p></article></body></html>"
    return read_text_or_page("a.html", io.BytesIO(page.encode())).content


@pytest.mark.parametrize(
    ("opening", "piece", "times", "closing"),
    [
        ('<img src="data:image/png;base64,', "A", 11_000_000, '">'),
        ("<svg>", '<path d="M1 2"/>', 60_000, "</svg>"),
        ("<style>", "a{b:c}", 1_800_000, "</style>"),
    ],
)
def test_a_page_whose_bulk_is_pictures_or_code_is_read(opening, piece, times, closing):
    assert STORY.strip() in explained(opening + piece * times + closing)


BULKS = {
    "50,000 elements": "<b></b>" * 50_000,
    "1,000,000 characters": "word " * 250_000,
    "1,000 attributes": f"<p {' '.join(f'a{n}=1' for n in range(20_000))}>",
}


@pytest.mark.parametrize("limit", BULKS)
def test_a_page_far_larger_than_an_article_is_refused(limit):
    with pytest.raises(TiltmeterError, match=limit):
        explained(BULKS[limit])
