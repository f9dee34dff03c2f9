import gzip
import io
import json
from datetime import datetime

import pytest
from fiction import write_rows
from openpyxl import Workbook

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.times import parse_timestamp
from tiltmeter_dagster.ingest.importing import formats
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus

HEADER = "outlet,url,title,observed_at\n"
GOOD = "gull,https://gull.example/1,Café’s day,2024-03-04T10:00:00Z\n"
ROW = {
    "outlet": "gull",
    "url": "https://gull.example/1",
    "title": "Café’s day",
    "observed_at": "2024-03-04T10:00:00Z",
}


def file(tmp_path, content, name="data.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


def exported(cli, home, *options):
    return [
        json.loads(line) for line in cli(home, "export", "articles", "--format", "jsonl", *options).out.splitlines()
    ]


def dump(home):
    with open_corpus(home.corpus_file) as corpus:
        return list(corpus.iterdump())


def workbook(rows):
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Notes, on a sheet of their own"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


SAVED_AS = {
    "csv": HEADER + GOOD,
    "gzipped csv": gzip.compress((HEADER + GOOD).encode()),
    "json lines": json.dumps(ROW | {"body": None}) + "\n\n",
    "gzipped json lines": gzip.compress(json.dumps(ROW).encode()),
    "excel": (HEADER + GOOD).replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": (HEADER + GOOD).replace(",", ";").encode("cp1252"),
    "utf-16 tabs": (HEADER + GOOD).replace(",", "\t").encode("utf-16"),
    "title and gaps": "My articles\n\nOutlet, URL ,Title,Observed At\n,,,\n" + GOOD,
    "json array": json.dumps([ROW], indent=2),
    "json inside an object": json.dumps({"count": 1, "stories": [ROW]}),
    "json lines with lists": (json.dumps(ROW | {"tags": [{"a": 1}]}) + "\n") * 2,
    "xlsx": workbook(
        [["My articles"], list(ROW), [], [*list(ROW.values())[:3], datetime.fromisoformat("2024-03-04 10:00")]]
    ),
    "another zone": HEADER + GOOD.replace("2024-03-04T10:00:00Z", "4 March 2024 05:00 EST"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(cli, empty, tmp_path, form):
    cli(empty, "import", "articles", file(tmp_path, SAVED_AS[form]))
    blanks = {"summary": "", "body": "", "byline": "", "published": "", "categories": ""}
    assert exported(cli, empty) == [ROW | blanks | ({"tags": [{"a": 1}]} if "lists" in form else {})]


def test_a_repeat_changes_nothing(cli, empty, tmp_path):
    cli(empty, "import", "articles", file(tmp_path, HEADER + GOOD))
    before = dump(empty)
    assert "0 new" in cli(empty, "import", "articles", write_rows(tmp_path / "again.jsonl", [ROW])).out
    assert dump(empty) == before


BAD = {
    "row 3: observed_at: 'soon' is not a date": HEADER + GOOD + "gull,u,t,soon\n",
    "row 3: url is missing": HEADER + GOOD + "gull,,t,2024-03-04\n",
    "row 3: 5 cells under 4 columns": HEADER + GOOD + "gull,u,a, b,2024-03-04\n",
    "row 3 (line 4): outlet is missing": HEADER + 'gull,u,"two\nlines",2024-03-04\n,u,t,2024-03-04\n',
    "line 3: unexpected end of data": HEADER + GOOD + 'gull,u,"open,2024-03-04\n',
    "line 2 is UTF-8, and other bytes of the file are not": (HEADER + GOOD).encode() + b"gull,u,\xff,2024-03-04\n",
    "line 2: not one JSON object": json.dumps(ROW) + "\n{oops\n",
    "line 2: outlet is missing": json.dumps(ROW) + "\n" + json.dumps(ROW).replace("outlet", "outlte"),
    "line 1: title must be text": json.dumps(ROW | {"title": ["a"]}),
    "the column url appears twice": "url,url\n",
    "no header with the column url": "a,b\n1,2\n",
    "say which with --day-first or --month-first": HEADER + "gull,u,t,03/04/2026\n",
    "not a sound xlsx workbook": b"PK\x03\x04 and then nothing",
    "the file is empty": "",
    "gzip data is damaged": gzip.compress((HEADER + GOOD).encode())[:-9],
    "line 2 is longer than the limit": gzip.compress(HEADER.encode() + b"a" * (formats.MAX_ROW_CHARACTERS + 1)),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_reported_by_place_and_nothing_is_stored(cli, empty, tmp_path, message):
    before = dump(empty)
    files = file(tmp_path, HEADER + GOOD, "good.csv"), file(tmp_path, BAD[message], "bad.csv")
    error = cli(empty, "import", "articles", *files, code=1).err
    assert "bad.csv" in error
    assert message in error
    assert dump(empty) == before


def test_every_version_is_stored_and_the_earliest_counts(cli, empty, tmp_path):
    edited = ROW | {"title": "Edited", "observed_at": "2024-03-05T10:00:00Z"}
    cli(empty, "import", "articles", write_rows(tmp_path / "a.jsonl", [edited, ROW]))
    assert [row["title"] for row in exported(cli, empty)] == [ROW["title"]]
    assert len(exported(cli, empty, "--all-versions")) == 2


def test_versions_seen_at_one_time_are_chosen_whatever_their_order(cli, tmp_path):
    versions = [ROW | {"title": title} for title in "abc"]
    homes = Home.at(tmp_path / "one"), Home.at(tmp_path / "two")
    for home, rows in zip(homes, (versions, versions[::-1]), strict=True):
        cli(home, "import", "articles", write_rows(tmp_path / "a.jsonl", rows))
    assert len(exported(cli, homes[0])) == 1
    assert exported(cli, homes[0]) == exported(cli, homes[1])


def test_half_an_emoji_does_not_stop_an_import(cli, empty, tmp_path):
    cli(empty, "import", "articles", write_rows(tmp_path / "a.jsonl", [ROW | {"title": "Cut \ud83d"}]))
    assert exported(cli, empty)[0]["title"] == "Cut \ufffd"


def test_members_come_as_voteview_serves_them(cli, empty, tmp_path):
    rows = "congress,chamber,party_code,bioname,bioguide_id,nominate_dim1\n"
    rows += '118,President,100,"FICTION, P",,\n'
    rows += '118,House,200.0,"FICTION, A",F1,0.5\n118,House,328,"FICTION, B",F2,NA\n'
    for expected in ("3 new", "0 new"):
        assert expected in cli(empty, "import", "members", file(tmp_path, rows)).out
    with open_corpus(empty.corpus_file) as corpus:
        stored = [(row["party"], row["nominate"]) for row in queries.members(corpus)]
    assert stored == [("R", 0.5), ("I", None), ("D", None)]


def test_outlets_replace_the_panel_and_the_old_one_is_kept(cli, empty, tmp_path):
    for names in ("outlet\nold\n", "outlet,name\nno,Tern\n007,Gull\n", "outlet,name\n007,Gull\nno,Tern\n"):
        cli(empty, "import", "outlets", file(tmp_path, names))
    assert Home(empty.root).panel.ids == ["007", "no"]
    assert "old" in empty.panel_file.with_suffix(".yaml.previous").read_text()


def test_ratings_replace_the_references_and_are_unverified_unless_marked(cli, empty, tmp_path):
    rows = "outlet;rater;value\ngull;AllSides;Lean Left\ngull;Ad Fontes;-3,5\n"
    cli(empty, "import", "ratings", file(tmp_path, rows))
    assert [(entry.value, entry.verified) for entry in read_references(empty).ratings] == [
        (-3.5, False),
        (-1, False),
    ]


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        (
            "ratings",
            "outlet,rater,value,verified\ngull,allsides,1,true\n",
            "row 2: a verified value needs its source",
        ),
        ("ratings", "outlet,rater,value\ngull,allsides,7\n", "row 2: value 7 is off the AllSides scale"),
        ("ratings", "outlet,rater,value\ngull,adfontes,nan\n", "row 2: value: 'nan' is not a number"),
        (
            "ratings",
            "outlet,rater,value,verified\ngull,allsides,1,-1\n",
            "row 2: verified: '-1' is not one of",
        ),
        (
            "ratings",
            "outlet,rater,value\ngull,allsides,1\ngull,allsides,2\n",
            "row 3: gull by allsides is listed twice",
        ),
        ("outlets", "outlet,feed\ngull,file:///feed\n", "must be an http or https address"),
        ("outlets", "outlet\n", "no rows"),
        (
            "speeches",
            "date,speaker,party,text\n2024-01-01,A,Whig,Hello\n",
            "row 2: party: 'Whig' is not one of",
        ),
    ],
)
def test_a_bad_table_leaves_the_configuration_alone(cli, empty, tmp_path, kind, content, message):
    before = empty.panel_file.read_bytes(), empty.references_file.read_bytes()
    assert message in cli(empty, "import", kind, file(tmp_path, content), code=1).err
    assert (empty.panel_file.read_bytes(), empty.references_file.read_bytes()) == before


@pytest.mark.parametrize(
    "text",
    [
        "2016/6/29 15:07:41",
        "1467212861",
        "Wed, 29 Jun 2016 17:07:41 CEST",
        "29.06.2016 18:07:41 GMT+3",
        "6/29/2016 3:07:41 PM",
    ],
)
def test_a_time_is_read_truly(text):
    assert parse_timestamp(text) == "2016-06-29T15:07:41Z"


@pytest.mark.parametrize("text", ["03/04/2026", "June 2016", "29 June", "1 May 2016 10:00 XYZ", "0001-01-01"])
def test_a_time_is_never_guessed(text):
    with pytest.raises(ValueError, match=text):
        parse_timestamp(text)
