import csv
import io
import json

from fiction import PASSING, SMALL_OUTLET, WITHHELD, article_rows, store
from graph import materialise
from hypothesis import given
from hypothesis import strategies as st

from tiltmeter_dagster.core import spreadsheet
from tiltmeter_dagster.core.home import Home


def table(printed):
    return list(csv.DictReader(io.StringIO(printed.removeprefix("\ufeff"), newline="")))


def test_exported_articles_hold_no_formula_and_import_unchanged(cli, empty, tmp_path):
    titles = ["=1+1", "-5 degrees", "'@quoted", 'Café, "two"\nlines']
    store(
        empty,
        "articles",
        [row | {"title": title} for row, title in zip(article_rows(), titles, strict=False)],
    )
    printed = cli(empty, "export", "articles").out
    assert [row["title"][0] for row in table(printed)].count("'") == 3
    (tmp_path / "out.csv").write_bytes(printed.encode())
    other = Home.at(tmp_path / "other")
    cli(other, "import", "articles", tmp_path / "out.csv")
    lines = cli(other, "export", "articles", "--format", "jsonl").out.splitlines()
    assert sorted(json.loads(line)["title"] for line in lines) == sorted(titles)


@given(st.text("'=+-@\ta", max_size=4))
def test_escaping_is_safe_and_can_be_undone(cell):
    assert not spreadsheet.escape(cell).startswith(("=", "+", "-", "@", "\t"))
    assert spreadsheet.unescape(spreadsheet.escape(cell)) == cell


def test_scores_say_whether_they_are_released(cli, scored):
    materialise(scored, PASSING, ["sensitivity_sweep", "published_release"])
    rows = table(cli(scored, "export", "scores").out)
    states = {(row["snapshot_id"], row["released"]) for row in rows}
    assert states == {(PASSING.snapshot_id, "true"), (WITHHELD.snapshot_id, "false")}
    assert {row["score"] for row in rows if row["outlet"] == SMALL_OUTLET} == {""}
    assert min(float(row["score"]) for row in rows if row["score"]) < 0


def test_every_story_has_two_outlets(cli, scored):
    outlets = {}
    for row in table(cli(scored, "export", "stories").out):
        outlets.setdefault((row["snapshot_id"], row["story"]), set()).add(row["outlet"])
    assert len(outlets) > 50
    assert min(map(len, outlets.values())) >= 2


def test_an_outlets_id_cannot_drive_the_terminal(cli, empty):
    store(empty, "outlets", [{"outlet": "[red]\x1b[2Jgull"}])
    assert "[red]\ufffd[2Jgull" in cli(empty, "status").out
