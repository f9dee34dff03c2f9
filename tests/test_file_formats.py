"""Every format gives the same rows, and any other file is named for what it is."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import random
import sqlite3
import tarfile
from contextlib import closing
from datetime import UTC, datetime

import pandas as pd
import pyarrow as pa
import pytest
from openpyxl import Workbook
from saved_files import KEYS, arrow, parquet, read, saved, zipped

from tiltmeter_dagster.ingest.importing import decoding, json_stream
from tiltmeter_dagster.ingest.importing.formats import Unreadable, raw_rows

ROWS = [
    {"url": "https://gull.example/1", "title": "Café’s day", "text": 'One, "two"\nthree'},
    {"url": "https://tern.example/2", "title": "Dredging 🚢", "text": "Four"},
    {"url": "https://tern.example/3", "title": "Locks", "text": "Five"},
]
FRAME, TABLE = pd.DataFrame(ROWS, index=[4, 9, 2]), pa.Table.from_pylist(ROWS)
CSV = FRAME.to_csv(index=False).encode()
JSON = json.dumps
FORMS = {
    "parquet in row groups": parquet(TABLE, row_group_size=2),
    "parquet with a numbered index": FRAME.to_parquet(),
    "parquet indexed by link": FRAME.set_index("url").to_parquet(),
    "parquet of unmarked text": parquet(TABLE.cast(pa.schema(dict.fromkeys(ROWS[0], pa.binary())))),
    "gzipped parquet": gzip.compress(parquet(TABLE)),
    "feather of categories": arrow(pa.Table.from_pandas(FRAME.astype("category"))),
    "arrow stream": arrow(TABLE, pa.ipc.new_stream),
    "bz2": bz2.compress(CSV),
    "xz": lzma.compress(CSV),
    "zipped on a Mac": zipped({"a/": "", "a/b.csv": CSV, "__MACOSX/a/._b.csv": "url\nx", "README.txt": "url\nx"}),
    "zip of several": zipped({"2.pq": parquet(TABLE[1:]), "1.gz": gzip.compress(JSON(ROWS[:1]).encode())}),
    "zip of a file each": zipped({f"{n}.json": JSON(row, indent=1) for n, row in enumerate(ROWS)}),
    **{f"pandas {how}": FRAME.to_json(orient=how) for how in ("columns", "index", "split", "records")},
    "pandas table": FRAME.set_index("url").to_json(orient="table", indent=1),
    "lists by column": JSON(FRAME.to_dict("list")),
    "wrapped": JSON({"title": "Found", "links": [{"url": "next"}], "a": {"b": {"docs": ROWS}}, "n": float("nan")}),
    "wrapped by outlet": JSON({"gull": ROWS[:1], "tern": ROWS[1:]}, indent=2),
    "envelopes": JSON({"hits": {"hits": [{"_source": row} for row in ROWS]}}),
    "pages": JSON([{"articles": ROWS[:2]}, {"articles": ROWS[2:]}]),
    "a page a line": JSON({"articles": ROWS[:2]}) + "\n" + JSON({"articles": ROWS[2:]}),
    "pasted list": f"```json\n// Found today\n{JSON(ROWS)[:-1]},]\n```\n",
    "pasted lines": "\n".join(["# Found today", *map(JSON, ROWS), "```"]),
    "columns and a note": JSON(FRAME.to_dict() | {"note": "checked"}),
    "as jq prints": "\n".join(JSON(row, indent=2) for row in ROWS),
    "under a title": b"Title,My export\nURL,https://library.example/search\n\n" + CSV,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_format_gives_the_same_rows(tmp_path, form):
    assert [{name: row[name] for name in row if name != "_source"} for row in read(tmp_path, FORMS[form])] == ROWS


@pytest.mark.parametrize("block", [5, 64])
@pytest.mark.parametrize("form", ["pandas columns", "pandas split", "wrapped", "envelopes", "under a title"])
def test_rows_are_the_same_wherever_a_long_file_is_cut(tmp_path, monkeypatch, form, block):
    whole = read(tmp_path, FORMS[form])
    monkeypatch.setattr(decoding, "BLOCK", block)
    monkeypatch.setattr(json_stream, "BLOCK", block)
    monkeypatch.setattr(json_stream, "MAX_ROW_CHARACTERS", 120)
    assert read(tmp_path, FORMS[form]) == whole


@pytest.mark.parametrize("wrap", [JSON, lambda row: JSON([row]), lambda row: JSON({"found": [row]})])
def test_an_article_with_no_link_is_not_taken_for_a_wrapper_of_its_pictures(tmp_path, wrap):
    row = {"title": "Locks", "images": [{"url": "a.png"}], "source": {"url": "gull.example"}}
    path = saved(tmp_path, wrap(row))
    assert [each.cells for each in raw_rows(path, ["url"])] == [row]


def test_typed_cells_arrive_as_python_values(tmp_path):
    cells = {"title": "Locks", "authors": ["A", "B"], "source": {"name": "Gull"}}
    frame = pd.DataFrame([cells | {"date": pd.Timestamp("2024-03-04 05:00:00.000000001-05:00"), "photo": b"\xff\xd8"}])
    expected = cells | {"date": datetime(2024, 3, 4, 10, tzinfo=UTC), "photo": None}
    assert read(tmp_path, frame.to_parquet()) == [expected]


def test_an_accent_far_down_decides_the_encoding(tmp_path):
    assert read(tmp_path, ("title\n" + "Locks again\n" * 20_000 + "Café\n").encode("cp1252"))[-1] == {"title": "Café"}


def test_what_a_zip_file_holds_beside_its_tables_is_named(tmp_path, capsys):
    assert read(tmp_path, zipped({"a.csv": CSV, "codebook.pdf": "%PDF-1.7"})) == ROWS
    assert "passed over 1 of its 2 files, such as codebook.pdf: this is a PDF" in capsys.readouterr().err
    with pytest.raises(Unreadable, match=r"b\.csv: line 2: unexpected end"):
        read(tmp_path, zipped({"a.csv": CSV, "b.csv": 'url\n"open'}))


def test_a_link_column_gives_its_addresses_and_a_linked_headline_its_text(tmp_path):
    sheet = (book := Workbook()).active
    sheet.append(["Link", "Title", "Id"])
    sheet.append(["See it", "Locks", 7])
    sheet.append(['=HYPERLINK("https://gull.example/2","View")', '=HYPERLINK("https://library.example","""Go""")', 8])
    sheet.append(['=HYPERLINK(C4,"View")', "Tides", "https://gull.example/3"])
    sheet.append(['=HYPERLINK("https://gull.example/"&C5,"View")', "Piers", 4])
    sheet["A2"].hyperlink = "https://gull.example/1"
    sheet["B2"].hyperlink = sheet["C2"].hyperlink = "https://library.example/7"
    book.save(path := tmp_path / "links.xlsx")
    *rows, computed = raw_rows(path, KEYS)
    assert [list(row.cells.values()) for row in rows] == [
        ["https://gull.example/1", "Locks", "7"],
        ["https://gull.example/2", '"Go"', "8"],
        ["https://gull.example/3", "Tides", "https://gull.example/3"],
    ]
    assert "a formula computes" in computed.flaw


def test_proquests_text_export_is_imported(cli, empty, tmp_path):
    record = (
        "Locks: a vote at last\n\nAuthor: Voss, Alma\n\nhttps://library.example/docview/71\n\nAbstract: None available."
        "\n\nFull text: The locks will open.\n\nNote: not in May.\n\nSubject: Canals\n\nPublication title: Iron Gull"
        "\n\nPublication date: Mar 4, 2024\n\nProQuest document ID: 71\n"
    )
    parts = ["", "Report Information from ProQuest\n", f"Document 1 of 1\n\n{record}", "Contact ProQuest\n"]
    cli(empty, "import", "articles", saved(tmp_path, f"\n{'_' * 60}\n\n".join(parts).replace("\n", "\r\n")))
    row = json.loads(cli(empty, "export", "articles", "--format", "jsonl").out)
    assert (row["title"], row["summary"], row["published"]) == ("Locks: a vote at last", "", "2024-03-04T00:00:00Z")
    assert row["body"] == "The locks will open.\nNote: not in May."
    assert "gull" in row["outlet"].lower()


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE news (url)")
        return connection.serialize()


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


OTHERS = {
    "a SQLite database; export a table": database(),
    "a Python pickle": pickle.dumps(ROWS),
    "a Stata file": written(FRAME[["url"]].to_stata),
    "a tar archive": gzip.compress(tarfile.TarInfo("a.csv").tobuf()),
    "R data": gzip.compress(b"X\n\0\0\0\x03\0\x04"),
    "a Word file": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "an OpenDocument file": zipped({"META-INF/manifest.xml": ""}),
    "a web page": "<!DOCTYPE html><p>Locks",
    "binary data of an unknown kind": random.Random(1).randbytes(3000),
    "this Parquet file is damaged or cut short": parquet(TABLE)[:-20],
    "the xz data is damaged": lzma.compress(CSV)[:-20],
    "not valid JSON: line 4": '[\n{"url": 1},\n{"url": 2}\n{"url": 3}]',
    "holds no table": zipped({"README.md": "Hello"}),
    "columns found are: Paper, Address, When": "My export\nPaper;Address;When\ngull;a;2024-03-04\n",
    "columns found are: Paper, When": parquet(pa.table({"Paper": ["gull"], "When": [1]})),
    "columns found are: Paper, Who": JSON({"found": [{"Paper": "gull", "Who": "A"}]}),
}


@pytest.mark.parametrize("message", OTHERS)
def test_any_other_file_is_named_and_none_of_its_bytes_is_shown(tmp_path, message):
    with pytest.raises(Unreadable, match=message) as refusal:
        read(tmp_path, OTHERS[message])
    assert str(refusal.value).isascii() and str(refusal.value).isprintable()


def test_a_folder_is_named(tmp_path):
    with pytest.raises(Unreadable, match="this is a folder"):
        next(raw_rows(tmp_path, KEYS))
