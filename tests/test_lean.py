"""`lean`: from a file to scores by group, with no import."""

import csv
import io
import json
import random
import re
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import american
import numpy as np
import pandas as pd
import pytest
from fiction import LEANS, PASSING, article_rows, write_rows

from tiltmeter_dagster import api
from tiltmeter_dagster.analyses.studies import counting, estimates, spool
from tiltmeter_dagster.analyses.studies.bylines import authors_in
from tiltmeter_dagster.analyses.studies.queries import Query
from tiltmeter_dagster.analyses.studies.running import run_lean
from tiltmeter_dagster.analyses.studies.scales import named_scale, scale_for
from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.ingest.importing.articles import loose_articles_of
from tiltmeter_dagster.ingest.importing.tables import Reading
from tiltmeter_dagster.lean.language import language_scores
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.site.study_chart import chart_svg
from tiltmeter_dagster.text.stories.clusters import Clusters

LEFT, MIDDLE, RIGHT = american.LEANS
IN_THE_WINDOW = [row for row in article_rows() if row["observed_at"][:10] <= str(PASSING.end)]


@pytest.fixture(scope="module")
def ready(method):
    return named_scale("ready", method)


@pytest.fixture
def study(empty, ready):
    def run(rows, *by, match=None, scale=ready):
        return run_lean(empty, [("rows", partial(loose_articles_of, rows, "rows", Reading()))], by, match, scale).study

    return run


def scores(study):
    return {tuple(group[cut] for cut in study.by): group["score"] for group in study.groups}


def test_an_empty_home_scores_a_file_by_outlet_and_stores_nothing(cli, empty, tmp_path):
    pd.DataFrame(american.panel()).to_parquet(path := tmp_path / "articles.parquet")
    outcome = cli(empty, "lean", path, "--json", "--chart", tmp_path / "chart.png")
    found = json.loads(outcome.out)
    own = {group["outlet"]: group for group in found["groups"]}
    assert own[LEFT]["ci_high"] < own[MIDDLE]["score"] < own[RIGHT]["ci_low"]
    assert own[LEFT]["ci_high"] < 0 < own[RIGHT]["ci_low"]
    assert [group["articles"] for group in own.values()] == [60, 60, 60]
    assert (found["scale"]["source"], found["warnings"]) == ("ready", [])
    assert "ready scale" in outcome.err and "Not validated" in outcome.err and "author as byline" in outcome.err
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert not empty.corpus_file.exists()


def test_the_table_the_csv_and_the_api_agree(cli, empty, tmp_path):
    rows = american.rows("=Fictional Gull", 0.8, 90) + american.rows(LEFT, -0.8, 5)
    path, by = write_rows(tmp_path / "a.jsonl", rows), ("--by", "outlet", "--by", "Desk")
    frame = api.lean(pd.DataFrame(rows).assign(date=lambda each: pd.to_datetime(each.date)), ["outlet", "Desk"])
    table = list(csv.DictReader(io.StringIO(cli(empty, "lean", path, *by, "--csv").out.removeprefix("\ufeff"))))
    assert [(row["outlet"], row["Desk"]) for row in table[:2]] == [
        ("'=Fictional Gull", each) for each in ("news", "opinion")
    ]
    assert [float(row["score"]) for row in table[:2]] == frame.score[:2].tolist()
    assert frame.score[2:].isna().all() and frame.reason[2] == "too few articles: 3, and a score needs 20"
    assert frame.attrs["footing"]["kind"] == "usual"
    printed = cli(empty, "lean", path, *by).out
    assert re.search(rf"opinion +\{frame.score[1]:+.2f}", printed) and "not measured" in printed


def test_it_is_the_language_signal_of_a_window_with_the_same_stories(scored_once, monkeypatch):
    saved = Artifacts(scored_once, PASSING)
    manifest, vocabulary = saved[steps.snapshot_manifest], saved[steps.member_phrases].vocabulary
    found, leans, apart = (
        saved[steps.article_phrases],
        saved[steps.party_phrases].leans,
        np.arange(len(manifest.articles)),
    )
    expected = language_scores(manifest, found, vocabulary, leans, Clusters(apart), scored_once.method).scores
    measured = {outlet: np.tanh(each) for outlet, each in zip(manifest.outlets, expected, strict=True) if each == each}
    monkeypatch.setattr(estimates, "_stories", lambda counts, outlet, *_: np.arange(len(outlet)))
    frame = api.lean(pd.DataFrame(IN_THE_WINDOW), home=scored_once.root)
    assert frame.attrs["scale"]["source"] == "home"
    assert frame.dropna(subset="score").set_index("outlet").score.to_dict() == pytest.approx(measured, abs=1e-4)


def test_outlets_scored_one_at_a_time_keep_their_planted_order(study, scored_once):
    own = scale_for(scored_once, PASSING.end)
    alone = (study([row for row in IN_THE_WINDOW if row["outlet"] == each], scale=own).groups[0] for each in LEANS)
    assert spearman({each["outlet"]: each["score"] for each in alone if not each["reason"]}, LEANS) > 0.9


def test_an_outlets_months_average_to_its_whole(study):
    rows = american.rows(RIGHT, -0.9, 40) + american.rows(RIGHT, 0.9, 90, date(2026, 4, 1))
    whole, months = study(rows).groups[0], study(rows, "month").groups
    assert [month["month"] for month in months] == ["2026-03", "2026-04"]
    assert months[0]["score"] < 0 < months[1]["score"]
    mean = np.average([np.arctanh(month["score"]) for month in months], weights=[month["weight"] for month in months])
    assert np.tanh(mean) == pytest.approx(whole["score"], abs=0.002)


def test_the_order_of_rows_repeats_and_batches_change_nothing(study, monkeypatch):
    rows = american.panel()
    before = study(rows, "outlet", "desk")
    stubs = [row | {"body": ""} for row in rows[::2]]
    later = [row | {"date": "2026-05-01", "title": "Edited"} for row in rows[::3]]
    monkeypatch.setattr(counting, "_AT_ONCE", 50)
    monkeypatch.setattr(spool, "_AT_ONCE", 7)
    random.Random(0).shuffle(every := stubs + rows + later)
    assert study(every, "outlet", "desk") == before


def test_a_long_outlet_is_read_in_runs_and_a_copy_in_another_run_counts_once(study, monkeypatch):
    monkeypatch.setattr(spool, "_MOST_IN_A_RUN", 25)
    rows = american.rows(RIGHT, 0.8, 61)
    (group,) = study([*rows, rows[0] | {"url": "https://gull.example/again", "date": "2026-06-01"}]).groups
    assert (group["articles"], group["political_articles"]) == (62, study(rows).groups[0]["political_articles"])


def test_one_stray_article_does_not_move_the_others_zero(study):
    stray = {"outlet": "Fictional Leaflet", "title": "Gun violence and gun safety", "date": "2026-03-03"}
    before, after = scores(study(american.panel())), scores(study([*american.panel(), stray]))
    assert after.pop(("Fictional Leaflet",)) is None
    assert after == pytest.approx(before, abs=0.002)


def test_a_small_group_of_faint_phrases_gets_no_narrow_interval(study):
    titles = (
        f"{american.PLAIN[n % 6]} w{'abcde'[n // 6] * 3} {american.PLAIN[(n + 1 + n // 6) % 6]}" for n in range(24)
    )
    faint = [{"outlet": "Fictional Leaflet", "title": title} for title in titles]
    (group,) = (each for each in study([*american.panel(), *faint]).groups if each["outlet"] == "Fictional Leaflet")
    assert group["ci_high"] - group["ci_low"] > 0.5


def test_a_bare_list_of_headlines_is_named_for_its_file_and_has_no_dates(cli, empty, tmp_path):
    path = write_rows(tmp_path / "gull.jsonl", [{"headline": row["title"]} for row in american.rows(RIGHT, 0.9)])
    found = json.loads(cli(empty, "lean", path, "--json").out)
    assert [(each["outlet"], each["score"] > 0) for each in found["groups"]] == [("gull.jsonl", True)]
    assert "No article has a date" in cli(empty, "lean", path, "--by", "week", code=1).err


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--by", "dsek"], 1, "No article has a dsek to group by. The columns are outlet, url, title"),
        (["--by", "title"], 2, "makes no groups"),
        (["--by", "score"], 2, "Rename yours"),
        (["--match", "(gun"], 2, "is not a query"),
        (["--match", "zeppelin"], 1, "None of the 180 articles fits"),
        (["--json", "--csv"], 2, "Choose one"),
        (["--chart", "chart.pdf"], 2, ".png or .svg"),
        (["--scale", "nowhere.scale"], 1, "nowhere.scale is no scale"),
    ],
)
def test_a_mistake_is_named(cli, empty, tmp_path, options, code, message):
    outcome = cli(empty, "lean", write_rows(tmp_path / "a.jsonl", american.panel()), *options, code=code)
    assert message in outcome.err and outcome.out == ""


def test_a_bad_row_stops_it_unless_it_is_skipped(cli, empty, tmp_path):
    path = write_rows(tmp_path / "a.jsonl", [*american.rows(RIGHT, 0.8), {"title": "Late", "date": "soon"}])
    assert "a.jsonl: line 61: published: 'soon' is not a date" in cli(empty, "lean", path, code=1).err
    assert "Skipped 1 bad rows" in cli(empty, "lean", path, "--skip-bad").err


def test_articles_in_another_language_are_not_measured(study):
    found = study([{"title": f"La cámara aplaza votación {number}"} for number in range(30)])
    assert found.groups[0]["score"] is None and "too few political articles: 0" in found.groups[0]["reason"]
    assert b"Not shown: 1" in chart_svg(found)


def test_articles_far_from_the_scales_dates_get_a_warning_and_wider_intervals(study):
    with pytest.warns(UserWarning, match="2012-05-01 to 2012-05-01, reach far from the scale's dates"):
        far = api.lean(pd.DataFrame(rows := american.rows(LEFT, -0.8, first=date(2012, 5, 1), days=1))).iloc[0]
    (near,) = study([row | {"date": row["date"].replace("2012", "2025")} for row in rows]).groups
    assert np.ptp(np.arctanh([far.ci_low, far.ci_high])) > np.ptp(np.arctanh([near["ci_low"], near["ci_high"]])) + 0.05


def test_a_value_is_one_group_however_it_was_typed(study):
    typed = ["Caf\u00e9", "Caf\u00e9", "CAFE\u0301", "caf\u00e9.", "A+", "A-"]
    found = study([row | {"desk": each} for row, each in zip(american.panel(), typed, strict=False)], "desk")
    assert {each["desk"]: each["articles"] for each in found.groups} == {"Caf\u00e9": 4, "A+": 1, "A-": 1}


def test_weeks_begin_on_monday_and_authors_are_split_and_joined(study):
    rows = american.rows(RIGHT, 0.8, 120)
    assert [each["week"] for each in study(rows, "week").groups] == [
        "2026-03-02",
        "2026-03-09",
        "2026-03-16",
        "2026-03-23",
    ]
    rows[1]["author"], rows[4]["author"] = "", "Odile QUILL"
    found = study(rows, "author")
    assert "nobody's views" in found.warnings[0]
    authors = {each["author"]: each["articles"] for each in found.groups}
    assert authors == {"Bram Fenn": 80, "Odile Quill": 79, None: 1}


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("By ODILE QUILL and Bram Fenn, Staff Writers", ("Odile Quill", "Bram Fenn")),
        ("oq@gull.example (Odile Quill)", ("Odile Quill",)),
        ("Quill, Odile M; van Fenn, Bram", ("Odile M Quill", "Bram van Fenn")),
        ("Bram Fenn, Jr. & Wren O'Marrow | The Iron Gull", ("Bram Fenn Jr", "Wren O'Marrow")),
        ("Odile Quill, Archipelago News Service", ("Odile Quill",)),
        ("Odile Quill Senior Political Correspondent @oquill", ("Odile Quill",)),
        ("Archipelago Press", ("Archipelago Press",)),
        ("Iron Gull Staff", ()),
        ("Odile Quill, Bram Fenn, Wren Marrow, Petra Oxen, Lucan Draven", ()),
    ],
)
def test_a_byline_gives_its_people(byline, authors):
    assert authors_in(byline, "The Iron Gull") == authors


@pytest.mark.parametrize(
    ("query", "fitting"),
    [
        ("gun", [0, 1]),
        ("begun", [2]),
        ("immigra*", [4]),
        ('"gun cont"* OR egu*', [0]),
        ("gun control", [0]),
        ('"control gun"', []),
        ("“gun control” or firearm*", [0, 3]),
        ("guns, covid-19", [0, 1, 2]),
        ("(gun OR firearm) AND NOT top", [0, 3]),
        ("gun -control", [1]),
        ("text:gun NEAR", []),
    ],
)
def test_a_query_fits_words_and_their_endings(query, fitting):
    texts = ["Gun control fails", "Top Guns", "The covid-19 season has begun", "Firearms sold", "Immigration"]
    assert np.flatnonzero(Query(query).fits(texts)).tolist() == fitting


@pytest.mark.parametrize(
    "query", ["", "OR", 'gun "control', "gun AND", "***", "(" * 900 + "a" + ")" * 900, "a " * 2000]
)
def test_what_is_no_query_is_refused(query):
    with pytest.raises(UsageError):
        Query(query)


def test_a_subject_is_measured_against_congress_on_that_subject(study):
    """The same wording is further right on a subject where all of Congress sounds left."""
    rows = [*(row | {"summary": "medicaid border"} for row in american.panel()), {"outlet": MIDDLE, "title": "Ferry"}]
    medicaid, border = (study(rows, match=word) for word in ("medicaid", "border"))
    assert (medicaid.footing.kind, medicaid.articles) == ("subject", 180)
    assert np.arctanh(scores(medicaid)[MIDDLE,]) > np.arctanh(scores(border)[MIDDLE,]) + 0.3
    assert "average Democrat in Congress is at -0.5" not in " ".join(medicaid.notes())


def test_a_subject_that_congress_does_not_speak_of_says_so(study):
    rows = [row | {"title": f"{row['title']} zeppelin"} for row in american.rows(RIGHT, 0.8)]
    found = study(rows, match="zeppelin").footing
    assert found.kind == "words" and "0 speeches fit" in found.meaning


@pytest.mark.parametrize("by", [("outlet",), ("outlet", "week"), ("quarter",)])
def test_outside_text_stays_text_in_the_chart(study, by):
    name = "<script>&\x08Fictional"
    found = study(american.rows(name, 0.8, 120), *by)
    tree = ElementTree.fromstring(chart_svg(replace(found, match=name)))
    assert not tree.findall(".//{*}script") and "<script>&" in "".join(tree.itertext())
    assert len(tree.findall(".//{*}circle")) == len(found.groups)


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    pd.DataFrame(american.panel(120) + american.rows(LEFT, -0.5, 60, date(2026, 4, 1))).to_parquet("articles.parquet")
    page, names = (Path(__file__).parent.parent / "docs" / "researching.md").read_text(), {}
    exec("\n".join(re.findall(r"^```python\n(.*?)^```", page, flags=re.M | re.S)), names)
    assert names["outlets"].sort_values("score").outlet.tolist() == [LEFT, MIDDLE, RIGHT]
    assert len(pd.read_csv("by-month.csv")) == 4 and Path("by-month.png").stat().st_size > 10_000
