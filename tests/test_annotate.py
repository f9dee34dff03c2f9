"""`annotate`, and the same readings in `explain`, with the real models. The people and events are fictional."""

import csv
import json
import re
from dataclasses import replace

import pandas as pd
import pytest

from tiltmeter_dagster import api
from tiltmeter_dagster.analyses.annotation import models, standing
from tiltmeter_dagster.analyses.annotation.running import MOST_CHARACTERS
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable

TITLE = "Senate passes bill to cut hospital and prescription drug costs"
BODY = (
    "  🙂 Sen. Odile Quill, a Democrat, won wide praise in Toledo, Ohio, for her brave and tireless work.\r\n"
    "Quill is admired by doctors. Patients thanked Quill. “Nobody should go broke in a hospital,” Quill said.\r\n"
    "Marcus Tarn lied to voters and stole from a clinic. Tarn was convicted of fraud. "
    "Tarn is a disgraceful, pathetic crook. Republicans <script>x</script> failed the public."
)


def quoted_in(value):
    if isinstance(value, dict) and "quote" in value:
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from quoted_in(inner)


@pytest.fixture
def annotate(cli, empty, tmp_path):
    def run(rows, *flags, code=0):
        with (path := tmp_path / "rows.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        outcome = cli(empty, "annotate", path, *flags, code=code)
        return outcome if code else [json.loads(line) for line in outcome.out.splitlines()]

    return run


def test_each_row_gets_a_line_in_order_whose_quotes_are_in_its_own_cells(annotate, empty):
    rows = [
        {"title": TITLE, "body": BODY, "summary": "", "date": "someday"},
        {"title": "", "body": "", "summary": "", "date": "2026-04-01"},
        {"title": "", "body": "", "summary": "Odile Quill spoke in Ohio.", "date": ""},
    ]
    lines = annotate(rows)
    assert [line["row"] for line in lines] == [1, 2, 3]
    for row, line in zip(rows, lines, strict=True):
        assert all(row[each["field"]][each["start"] : each["end"]] == each["quote"] for each in quoted_in(line))
    full, blank, short = lines
    assert (full["topic"], full["topic_name"]) == (3, "Health")
    assert sum(full["frames"].values()) == pytest.approx(1, abs=0.01) and set(map(int, full["frames"])) <= set(
        range(1, 16)
    )
    assert [each["name"] for each in full["speakers"] if each["direct"]] == ["Odile Quill"]
    assert {each["state"] for each in full["places"]} == {"OH"}
    assert any("pathetic" in each["quote"] and each["heading"] for each in full["patterns"])
    assert (blank["topic"], blank["frames"], blank["actors"]) == (None, {}, [])
    assert {each["field"] for each in quoted_in(short)} == {"summary"}
    assert (
        api.annotate(pd.DataFrame(rows), home=empty.root) == api.annotate(rows, home=empty.root, cache=False) == lines
    )


def test_tone_follows_what_is_said_and_not_the_name(annotate):
    exchanged = {"Odile Quill": "Marcus Tarn", "Quill": "Tarn", "Republicans": "Democrats", "Democrat": "Republican"}
    exchanged |= {"Marcus Tarn": "Odile Quill", "Tarn": "Quill"}
    other = re.sub("|".join(exchanged), lambda name: exchanged[name[0]], BODY)
    first, second = annotate([{"body": BODY}, {"body": other}])
    people = {each["name"]: each for each in first["people"]}
    assert people["Odile Quill"]["tone"] > 0.5 and people["Odile Quill"]["party"] == "D"
    assert people["Marcus Tarn"]["tone"] == -1 and people["Republicans"]["negative"] == 1
    assert (first["tone_gap"]["best"], first["tone_gap"]["worst"]) == ("Odile Quill", "Marcus Tarn")
    assert [(exchanged[each["name"]], each["tone"]) for each in first["actors"] if each["form"] == "name"] == [
        (each["name"], each["tone"]) for each in second["actors"] if each["form"] == "name"
    ]
    assert (first["topic"], first["frames"]) == (second["topic"], second["frames"])


def test_a_name_that_only_says_which_thing_is_meant_gets_no_tone(annotate):
    body = (
        "Odile Quill is the mayor. A man in a Quill shirt shouted abuse. Quill supporters rioted. "
        "GOP senators and Democratic senators lied. Mother Jones reported that Quill condemned it."
    )
    (line,) = annotate([{"body": body}])
    named = [(each["quote"], each["sentence"]["quote"][:6]) for each in line["actors"] if each["named"]]
    assert named == [("Odile Quill", "Odile "), ("Quill", "Mother")]


def test_words_that_someone_is_mocked_for_are_not_given_to_the_mocker(annotate):
    (line,) = annotate([{"body": "Odile Quill mocked Marcus Tarn for claiming that he had never seen the ferry."}])
    assert "Odile Quill" not in [each["name"] for each in line["speakers"]]


def test_without_the_cache_nothing_of_the_text_is_kept(annotate, empty):
    annotate([{"heading": TITLE}], "--no-cache", "--map", "title=heading")
    assert not empty.annotations_file.exists()
    annotate([{"title": TITLE}])
    assert empty.annotations_file.exists()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([{"body": "Fine."}, {"body": "a" * (MOST_CHARACTERS + 1)}], "row 3: body has 200,001 characters"),
        ([{"url": "https://gull.example/a", "size": "3"}], "--map title=YOURS"),
    ],
)
def test_a_bad_file_is_refused_before_any_line_is_written(annotate, rows, cause):
    outcome = annotate(rows, code=1)
    assert "rows.csv" in outcome.err and cause in outcome.err and not outcome.out


@pytest.fixture
def explain(cli, empty, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(f"{TITLE}\r\n{BODY}".encode())
    return lambda *flags: cli(empty, "explain", path, *flags).out


def test_explain_has_every_reading_with_offsets_into_its_text_and_stores_none(explain, empty):
    result = json.loads(explain("--json"))
    readings = result["readings"]
    assert all(readings[name] for name in ("topic", "frames", "actors", "speakers", "patterns", "places"))
    assert all(result["text"][each["start"] : each["end"]] == each["quote"] for each in quoted_in(readings))
    assert readings["versions"].keys() == {"tiltmeter", "topic", "frames", "actors", "speakers", "patterns", "places"}
    assert not empty.annotations_file.exists()
    assert json.loads(explain("--json", "--phrases-only"))["readings"] is None


def test_a_reading_under_its_floor_leaves_the_page_and_is_marked_in_the_json(explain, monkeypatch):
    page = explain("--html")
    assert "How people come off" in page and "Toledo, OH" in page and "<script" not in page
    lowered = [replace(each, value=0) if each.reading == "actors" else each for each in standing.figures()]
    monkeypatch.setattr(standing, "figures", lambda: lowered)
    page = explain("--html")
    assert "How people come off" not in page and "comes off best" not in page and "Toledo, OH" in page
    assert "Negative" not in explain() and "actors" in json.loads(explain("--json"))["readings"]["experimental"]


def test_without_the_models_explain_still_gives_the_phrases(explain, monkeypatch):
    def refuse(*_):
        raise ModelUnavailable("Connect to huggingface.co once.")

    monkeypatch.setattr(models, "_load", refuse)
    result = json.loads(explain("--json"))
    assert result["phrases"] and result["readings"] is None and "Connect to" in result["not_read"]
