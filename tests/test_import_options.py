"""Files that need a word from their owner, and taking an import back."""

import pytest
from feeds import BODY, articles, collect, numbered, one_outlet, page
from ferry_story import TITLE, WALLS
from fiction import store

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references

HEADER = "outlet,url,title,published\n"


@pytest.fixture
def load(cli, empty, tmp_path):
    def run(text, *options, kind="articles", code=0):
        (tmp_path / "data.csv").write_text(text)
        outcome = cli(empty, "import", kind, tmp_path / "data.csv", *options, code=code)
        return outcome.out + outcome.err

    return run


def column(home, name):
    return [article[name] for article in articles(home)]


@pytest.mark.parametrize(
    ("other", "options", "month"),
    [
        ("25/03/2026", [], "04"),
        ("3/25/26", [], "03"),
        ("5/5/2026", ["--day-first"], "04"),
        ("5/5/26", ["--month-first"], "03"),
    ],
)
def test_the_order_of_day_and_month_comes_from_the_file_or_a_flag(load, empty, other, options, month):
    load(f"{HEADER}gull,a,t,03/04/2026\ngull,b,t,{other}\n", *options)
    assert column(empty, "observed_at")[0][5:7] == month


def test_an_outlet_is_known_by_its_name_or_domain(load, empty):
    store(empty, "outlets", [{"outlet": "gull", "name": "The Iron Gull", "domain": "gull.example"}])
    spellings = ["Iron Gull", "GULL", "https://www.gull.example/", "news.gull.example", "seagull.example"]
    load(HEADER + "".join(f"{name},{name},t,2026-01-01\n" for name in spellings))
    assert column(empty, "outlet") == ["gull"] * 4 + ["seagull.example"]


def test_an_aggregator_is_never_taken_for_the_outlet(load):
    assert "link does not show it" in load("url,title,date\nhttps://news.google.com/x,t,2026-01-01\n", code=1)


def test_a_media_cloud_export_is_offered_a_panel_and_its_text(cli, load, empty, server):
    export = "id,indexed_date,language,media_name,media_url,publish_date,title,url\n"
    export += f"1,2026-06-01 10:00:00,en,Gull,gull.example,2026-01-02,Dredging,{server.answer('/a', page())}\n"
    printed = load(export)
    assert "--derive-panel" in printed
    assert "--fetch-text" in printed
    assert "private" in load(export, "--fetch-text")
    for _ in range(2):
        load(export, "--derive-panel", "--fetch-text", "--allow-private")
    assert Home(empty.root).panel.ids == ["gull.example"]
    assert server.requested.count("/a") == 1
    (row,) = cli(empty, "export", "articles", "--format", "jsonl").out.splitlines()
    assert BODY in row
    assert '"observed_at": "2026-01-02T00:00:00Z"' in row
    cli(empty, "retract", 1, "--reason", "a trial")
    assert articles(empty) == []


def test_a_wall_is_not_fetched_as_an_imported_articles_text(load, empty, server):
    url = server.answer("/a", WALLS["long consent, under the headline"])
    printed = load(f"{HEADER}gull,{url},{TITLE},2026-01-01\n", "--fetch-text", "--allow-private")
    assert ("1 not fetched: the page" in printed, column(empty, "body")) == (True, [""])


def test_other_columns_are_mapped(load, empty):
    rows = "Paper,Address,Head Line,When\ngull,a,Dredging,2026-01-02\n"
    assert "--map" in load(rows, code=1)
    mapped = ("--map", "outlet=Paper,url=Address", "--map", "title=Head Line", "--map", "published=When")
    assert "does not have" in load(rows, *mapped, "--map", "body=Txet", code=1)
    load(rows, *mapped)
    assert column(empty, "title") == ["Dredging"]


def test_bad_rows_can_be_set_aside_mended_and_imported(load, empty):
    printed = load(f"{HEADER}gull,a,t,2026-01-01\ngull,b,=t,soon\n", "--skip-bad")
    (rejected,) = empty.rejected.iterdir()
    assert str(rejected) in printed
    assert column(empty, "url") == ["a"]
    load(rejected.read_text().replace(",soon", ",2026-01-02"))
    assert column(empty, "title") == ["t", "=t"]


def test_a_dry_run_shows_what_would_be_read_and_changes_nothing(load, empty):
    assert "2026-01-13T00:00:00Z" in load(
        f"{HEADER}gull,a,t,13/1/2026\nbad\n", "--dry-run", "--skip-bad", "--derive-panel"
    )
    load("outlet\ngull\n", "--dry-run", kind="outlets")
    assert (articles(empty), Home(empty.root).panel.ids, empty.rejected.exists()) == ([], [], False)


def test_a_retracted_import_stays_in_the_chain_and_its_rows_can_come_again(cli, load, empty):
    load(f"{HEADER}gull,a,t,2026-01-01\ngull,wrong,t,2026-01-01\n")
    cli(empty, "retract", 1, code=2)
    cli(empty, "retract", 1, "--reason", "wrong file")
    assert "1 new" in load(f"{HEADER}gull,a,t,2026-01-01\n")
    assert column(empty, "url") == ["a"]
    assert "wrong file" in cli(empty, "retract").out
    assert "3 custody entries" in cli(empty, "audit").out


def test_collected_articles_cannot_be_retracted(cli, empty, server):
    server.answer("/feed", numbered([1]))
    collect(one_outlet(empty, server))
    assert "no import 2" in cli(empty, "retract", 2, "--reason", "awkward", code=1).err


def test_a_panel_comes_as_opml(load, empty):
    outlines = "".join(
        f'<outline text="{name}" xmlUrl="https://feeds.example/{name}?a=1&b=2" htmlUrl="https://www.{site}/"/>'
        for name, site in (("Gull", "gull.example"), ("Gull-Opinion", "gull.example"), ("Tern", "tern.example"))
    )
    load(f'<?xml version="1.0"?>\n<opml><body><outline text="News">{outlines}</outline></body></opml>', kind="outlets")
    panel = Home(empty.root).panel.outlets
    assert [(each.outlet, each.name, len(each.feeds)) for each in panel] == [
        ("gull.example", "Gull", 2),
        ("tern.example", "Tern", 1),
    ]


def test_yaml_may_be_written_as_people_write(empty):
    lines = [
        "ratings:",
        "\t- Outlet: no",
        "\t  rater:\tAllSides",
        "\t  value: Lean Left",
        "\t  retrieved: 25 March 2026",
    ]
    lines += ["\t- outlet: 007", "\t  rater: Ad Fontes", "\t  value: -3,5"]
    empty.references_file.write_text("\r\n".join(lines), encoding="utf-8-sig")
    assert [(each.outlet, each.value) for each in read_references(empty).ratings] == [("007", -3.5), ("no", -1)]
