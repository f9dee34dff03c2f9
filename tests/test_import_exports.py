"""Articles as news databases and data frames export them."""

import csv
import io
import json
from datetime import datetime
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from fiction import store

from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.times import parse_timestamp
from tiltmeter_dagster.ingest.importing.articles import ColumnReport, loose_articles, loose_articles_of
from tiltmeter_dagster.ingest.importing.outlet_names import OutletNames
from tiltmeter_dagster.ingest.importing.tables import Reading
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus

TITLE, BODY = "Dredging begins", "The channel will be two fathoms deeper by spring."
LINK, DAY, NOON = "https://www.gull.example/1", "2026-05-06T00:00:00Z", "2026-05-06T12:30:00Z"
ROW = {"outlet": "gull", "url": LINK, "title": TITLE, "date": "2026-05-06"}
NO_PANEL = OutletNames(Panel(outlets=[]))


def as_csv(rows):
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture
def home(empty):
    names = [("gull", "The Iron Gull"), ("tern", "Evening Tern")]
    return store(empty, "outlets", [{"outlet": own, "name": name, "domain": f"{own}.example"} for own, name in names])


@pytest.fixture
def load(cli, home, tmp_path):
    def run(rows, *options, form=json.dumps, kind="articles", code=0, into=home):
        (tmp_path / "export").write_bytes(form(rows).encode())
        outcome = cli(into, "import", kind, tmp_path / "export", *options, code=code)
        return outcome.out + outcome.err

    return run


@pytest.fixture
def stored(cli, home):
    def read(*names, of=home):
        rows = map(json.loads, cli(of, "export", "articles", "--format", "jsonl").out.splitlines())
        return [tuple(row[name] for name in names) if names else row for row in rows]

    return read


# Each with the body and the time that it should give.
# fmt: off
EXPORTS = {
    "media cloud": ({"media_name": "gull.example", "url": LINK, "title": TITLE, "publish_date": "2026-05-06",
                     "indexed_date": "2026-09-01 01:00:00", "text": BODY}, BODY, DAY),
    "gkg": ({"DATE": 20260506123000, "SourceCommonName": "gull.example", "DocumentIdentifier": LINK,
             "Extras": f"<PAGE_LINKS>x</PAGE_LINKS><PAGE_TITLE>{TITLE}</PAGE_TITLE>"}, "", NOON),
    "gdelt events": ({"SQLDATE": 20250506, "DATEADDED": 20260506123000, "SOURCEURL": LINK, "title": TITLE}, "", NOON),
    "gdelt doc": ({"url": LINK, "title": TITLE, "seendate": "20260506T123000Z", "domain": "gull.example"}, "", NOON),
    "newsapi": ({"source": {"id": None, "name": "Iron Gull"}, "title": f"{TITLE} - The Iron Gull", "publishedAt": NOON,
                 "url": "https://news.google.com/x", "content": f"{BODY} … [+900 chars]"}, "", NOON),
    "news-please": ({"source_domain": "www.gull.example", "url": LINK, "title": TITLE, "text": None, "maintext": BODY,
                     "date_publish": "2026-05-06 12:30:00", "date_download": "2027-01-01 00:00:00"}, BODY, NOON),
    "news-please, undated": ({"url": LINK, "title": TITLE, "date_publish": None, "date_download": NOON}, "", NOON),
    "nela": ({"source": "irongull", "url": "http://feeds.relay.example/~r/g/~3/a/", "title": TITLE, "content": BODY,
              "date": "2026-05-06", "published": "Wed 6 May 2026 13:30 XYZ", "published_utc": 1778070600,
              "collection_utc": 1778170600}, BODY, NOON),
    "proquest": ({"Title": TITLE, "pubtitle": "Iron Gull", "pubdate": "May 6, 2026", "Full text": BODY,
                  "DocumentURL": "https://www-proquest-com.proxy.college.example/docview/1"}, BODY, DAY),
    "nexis": ({"ID": 1, "Newspaper": "The Iron Gull", "Date": "May 6, 2026 Wednesday", "Headline": TITLE,
               "Article": BODY}, BODY, DAY),
    "r": ({"": "1", "outlet": "NA", "url": LINK, "title": TITLE, "text": "NA", "date": "2026-05-06"}, "", DAY),
}
# fmt: on


@pytest.mark.parametrize("form", [json.dumps, as_csv])
@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_needs_no_map(load, stored, export, form):
    row, body, seen = EXPORTS[export]
    load([row], form=form)
    assert stored("outlet", "title", "body", "observed_at") == [("gull", TITLE, body, seen)]


def test_an_import_says_what_became_of_each_column_and_an_error_lists_them(load):
    printed = load([EXPORTS["nexis"][0]])
    assert "newspaper as outlet, headline as title, article as body, date as published." in printed
    assert "kept as they are: id." in printed
    assert "its columns are outlet, url, title, date, desk" in load([ROW | {"date": "soon", "desk": "a"}], code=1)


@pytest.mark.parametrize(
    ("more", "outlet"),
    [
        ({"outlet": "gull", "source": "Evening Tern"}, "gull"),
        ({"source": "Evening Tern"}, "gull"),
        ({"source": "RSS feed", "url": "https://auk.example/1"}, "auk.example"),
        ({"source": "Daily Auk", "url": "https://auk.example/1"}, "Daily Auk"),
        ({"source": "https://feeds.feedburner.com/auk", "url": "https://auk.example/1"}, "auk.example"),
        ({"newspaper": "Evening Tern"}, "tern"),
        ({"newspaper": "Iron Gull (Online)"}, "gull"),
        ({"url": "https://feeds.gull.example/~r/all/1"}, "gull"),
    ],
)
def test_a_name_that_may_mean_something_else_gives_way(load, stored, more, outlet):
    load([{"url": LINK, "title": TITLE, "date": DAY, "article": 17, "content": "video"} | more])
    assert stored("outlet", "body", "article") == [(outlet, "", 17)]


def test_an_item_without_the_key_for_its_outlet_goes_by_its_link(load, stored):
    bare = {"url": LINK, "title": TITLE, "date": DAY}
    load([bare, ROW | {"url": f"{LINK}2"}])
    load([bare | {"url": f"{LINK}3", "source": "Iron Gull"}, bare | {"url": f"{LINK}4"}])
    assert stored("outlet") == [("gull",)] * 4


def test_a_label_that_many_sites_share_is_no_outlet(load, stored):
    load([{"url": f"https://{site}.example/1", "title": TITLE, "date": DAY, "source": "wave 2"} for site in "abc"])
    assert stored("outlet", "source") == [(f"{site}.example", "wave 2") for site in "abc"]


@pytest.mark.parametrize(
    "host", ["search.proquest.com", "advance-lexis-com.ezproxy.college.example", "x.idm.oclc.org", "a.example/~r"]
)
def test_papers_never_merge_under_a_shared_host(load, host):
    assert "link does not show it" in load([{"url": f"https://{host}/1", "title": TITLE, "date": DAY}], code=1)


@pytest.mark.parametrize("rows", [1, 300])
def test_a_map_reaches_into_nested_values_and_one_that_reaches_nothing_is_refused(load, stored, rows):
    items = [ROW | {"Story": {"Parts": [{"words": BODY}], "desk": "metro"}}] * rows
    assert "'story.prats', which the file does not have" in load(items, "--map", "body=story.prats", code=1)
    assert stored() == []
    load(items, "--map", "body=Story.Parts.0.words")
    assert stored("body", "story.desk") == [(BODY, "metro")]


def test_articles_without_links_are_known_by_their_content(load, stored):
    first = EXPORTS["nexis"][0]
    second = first | {"Article": "Another piece under the same headline."}
    load([first], form=as_csv)
    load([second, first | {"ID": 2, "Article": BODY.replace(" ", "\xa0")}], form=as_csv)
    assert len(stored()) == 2


def test_a_missing_title_is_a_warning_and_no_text_at_all_an_error(load):
    untitled = {"outlet": "gull", "url": LINK, "date": DAY, "head": TITLE}
    assert "no column holds a title, a summary or a body" in load([untitled], code=1)
    assert "Warning: no column holds a title" in load([untitled | {"text": BODY}])
    assert "Warning: only headlines" in load([ROW | {"words": BODY * 20}])


def test_a_codebook_beside_the_table_is_not_read_as_articles(cli, home, stored, tmp_path):
    with ZipFile(tmp_path / "study.zip", "w") as archive:
        archive.writestr("codebook.csv", "Title,Description\nDay,When it ran\n")
        archive.writestr("data.csv", as_csv([ROW]))
    cli(home, "import", "articles", tmp_path / "study.zip")
    assert stored("title") == [(TITLE,)]


@pytest.mark.parametrize(
    ("given", "column", "right"),
    [
        ({"text": "<p>A <b>tu</b>g</p><!--<i>ad</i>--><script>x</script>a < b &amp; c"}, "body", "A tug\na < b & c"),
        ({"text": "&lt;p&gt;It&amp;#8217;s late&lt;/p&gt;"}, "body", "It’s late"),
        ({"text": "<p>Write to <ann@gull.example></p>"}, "body", "Write to <ann@gull.example>"),
        ({"text": "If x <a and b> y,\n\nR&D  ?a&copy=1"}, "body", "If x <a and b> y,\n\nR&D  ?a&copy=1"),
        ({"text": "the death @ @ @ @ @ tax"}, "body", "the death\ntax"),
        ({"description": "Deeper.", "content": f"{BODY}\r\n… [+12 chars]"}, "summary", f"{BODY} …"),
        ({"description": BODY, "content": "The chan… [+12 chars]"}, "summary", BODY),
        ({"description": "Deeper. The post It appeared first on Gull."}, "summary", "Deeper."),
        ({"title": "Dredging | Gull.example"}, "title", "Dredging"),
        ({"title": "Dredging - at last"}, "title", "Dredging - at last"),
        ({"url": f"{LINK}?id=2&utm_source=x#top"}, "url", f"{LINK}?id=2"),
        ({"url": f"{LINK}#!/story/2"}, "url", f"{LINK}#!/story/2"),
        ({"author": "['Ann Lee', \"Bo O'Day\"]"}, "byline", "Ann Lee, Bo O'Day"),
        ({"authors": [{"name": "Ann Lee"}]}, "byline", "Ann Lee"),
        ({"author": "NaN"}, "byline", ""),
        ({"author": "Nan"}, "byline", "Nan"),
    ],
)
def test_text_is_cleaned_once_and_for_all(cli, home, load, stored, given, column, right):
    load([ROW | given])
    assert stored(column) == [(right,)]
    assert "0 new" in load(cli(home, "export", "articles").out, form=str)


def test_removed_rows_are_passed_over_and_counted(load, stored):
    removed = dict.fromkeys(("title", "description", "content", "outlet"), "[Removed]")
    assert "1 marked as removed, 1 with no text" in load([ROW, ROW | removed, ROW | {"title": "NA"}])
    assert stored("title") == [(TITLE,)]


def test_other_columns_come_back_and_survive_an_export(cli, home, load, stored, tmp_path):
    own = {"Story ID": 2**60, "tags": ["a", "b"], "=sum": "=1", "summary": "left by the map"}
    load([ROW | own | {"lead": None}, ROW | {"url": f"{LINK}2"}], "--map", "summary=lead")
    assert stored("story_id", "tags", "your_summary") == [(2**60, ["a", "b"], "left by the map"), (None,) * 3]
    printed = cli(home, "export", "articles").out
    assert ",=" not in printed
    load(printed, form=str, into=(other := Home.at(tmp_path / "other")))
    assert cli(other, "export", "articles").out == printed


@pytest.mark.parametrize(
    "text",
    [
        *("20260506123000", "202605061230", "20260506123000.0", "20260506T123000Z", "1778070600000000000"),
        "May 6, 2026 Wednesday 8:30 AM EDT",
    ],
)
def test_exports_times_are_read(text):
    assert parse_timestamp(text) == NOON


def test_a_day_is_read_from_digits_and_from_an_edition():
    days = ["20260506", "20260506.0", "May 6, 2026, Wednesday, Late Edition - Final"]
    assert set(map(parse_timestamp, days)) == {DAY}
    assert parse_timestamp("1701011200000") == "2023-11-26T15:06:40Z"  # not a day in 1701


def test_a_loose_reading_needs_only_text(tmp_path):
    (path := tmp_path / "a.csv").write_text(f"Content,Desk\n{BODY},metro\nNA,metro\n")
    (article,) = loose_articles(path, Reading(), NO_PANEL, report := ColumnReport())
    assert (article.outlet, article.url, article.observed_at, article.payload.body) == ("", "", "", BODY)
    assert (article.extra, report.became, report.left) == ('{"desk":"metro"}', {"content": "body"}, ["desk"])


def test_a_frames_own_types_are_read():
    rows = [
        {"title": TITLE, "date": pd.Timestamp(NOON), "authors": np.array(["Ann Lee", "Bo Day"]), "n": np.int64(3)},
        {"title": TITLE, "date": pd.NaT, "authors": pd.NA, "text": np.nan, "n": datetime.fromisoformat(DAY)},
        {"title": TITLE, "date": np.datetime64("2026-05-06", "ns"), "n": np.float32("nan")},
    ]
    read = loose_articles_of(iter(rows), "frame", Reading(), NO_PANEL, ColumnReport())
    assert [(each.observed_at, each.byline, each.payload.body, each.extra) for each in read] == [
        (NOON, "Ann Lee, Bo Day", "", '{"n":3}'),
        ("", "", "", '{"n":"2026-05-06T00:00:00+00:00"}'),
        (DAY, "", "", ""),
    ]
    with pytest.raises(TiltmeterError, match="frame: row 4: published: 'soon'"):
        list(loose_articles_of([*rows, ROW | {"date": "soon"}], "frame", Reading(), NO_PANEL, ColumnReport()))


def test_ratings_come_by_rater_or_with_a_column_for_each(load, home):
    def values():
        return [(each.outlet, each.rater, each.value, each.verified) for each in read_references(home).ratings]

    wide = "Outlet,AllSides,Ad Fontes\nIron Gull,Lean Left,-9.5\nEvening Tern (News),Right,NA\n"
    assert "not in the panel, so their values are not used: Evening Tern (News)." in load(
        wide, form=str, kind="ratings"
    )
    assert len(values()) == 3
    one = "news_source,rating\nEvening Tern,right-center\n"
    assert "--rater" in load(one, form=str, kind="ratings", code=1)
    load(one, "--rater", "nobody", form=str, kind="ratings", code=2)
    assert "not in the panel" not in load(one, "--rater", "AllSides", form=str, kind="ratings")
    assert values() == [("gull", "adfontes", -9.5, False), ("tern", "allsides", 1, False)]


def test_another_legislature_may_have_any_parties(load, home):
    speeches = [{"date": DAY, "speaker": "A", "party": party, "text": BODY} for party in ("Harbour League", "Rep")]
    load(speeches, "--corpus", "isles", kind="speeches")
    with open_corpus(home.corpus_file) as corpus:
        assert [each.party for each in queries.speeches(corpus, queries.ALL_TIME, "isles")] == ["Harbour League", "R"]
