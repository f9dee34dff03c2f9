"""What must not move a score, tried on the fictional newsroom's text from import onward."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from fiction import LEANS, PASSING, article_rows, import_fiction, member_rows, outlet_rows, speech_rows

from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.validation.agreement import spearman_p_value

WORKER = "fictional-dockside-worker"


def figures(home):
    """Score and interval, by the outlet's name."""
    found = evaluate(home, PASSING)
    rows = zip(found[steps.orientation].score, *list(vars(found[steps.bootstrap_cis]).values())[:2], strict=True)
    return {outlet.name: row for outlet, row in zip(home.panel.outlets, rows, strict=True) if not np.isnan(row[0])}


@pytest.fixture(scope="module")
def before(scored_once):
    return figures(scored_once)


@pytest.fixture
def home_with(scored_once, tmp_path):
    def make(**replaced):
        home = import_fiction(tmp_path / "changed", ratings=[], **replaced)
        shutil.copy(scored_once.vectors_file, home.vectors_file)
        return home

    return make


def test_scoring_in_one_go_gives_what_the_graph_gives_and_finds_the_planted_leans(scored_once, before):
    ratings = json.loads((scored_once.draft(PASSING) / "ratings.json").read_text())["outlets"]
    scored = [each for each in ratings if each["score"] is not None]
    assert {each["name"]: (each["score"], each["ci_low"], each["ci_high"]) for each in scored} == {
        name: pytest.approx(row, abs=0.0001) for name, row in before.items()
    }
    assert spearman({each["outlet"]: each["signals"]["language"] for each in scored}, LEANS) > 0.9


@pytest.mark.parametrize("members", ["signs flipped", "none"])
def test_swapping_the_speeches_parties_mirrors_the_scores(home_with, before, members):
    speeches = [row | {"party": "RD"[row["party"] == "R"]} for row in speech_rows()]
    flipped = [row | {"nominate_dim1": -row["nominate"], "nominate": None} for row in member_rows()]
    after = figures(home_with(speeches=speeches, members=[] if members == "none" else flipped))
    both = np.array([(before[name][0], after[name][0]) for name in before]).T
    assert np.corrcoef(both)[0, 1] < -0.95
    assert members == "none" or both[1] == pytest.approx(-both[0], abs=0.01)


def test_other_ids_move_no_score_and_no_interval(home_with, before):
    def renamed(rows):
        return [row | {"outlet": f"death-tax-{row['outlet'][::-1]}"} for row in rows]

    after = figures(home_with(outlets=renamed(outlet_rows()), articles=renamed(article_rows())))
    assert after == {name: pytest.approx(row, abs=1e-9) for name, row in before.items()}


def with_copies(rows):
    return rows + [row | {"url": f"{row['url']}/copy"} for row in rows]


def with_retitled_copies(rows):
    return rows + [row | {"url": f"{row['url']}/copy", "title": f"{row['title']} (updated)"} for row in rows]


def with_a_slogan(rows):
    slogan = "Stop the death tax grab, because parental rights come first"
    return [row | {"title": f"{row['title']} {slogan}", "body": f"{slogan}. {row['body']}"} for row in rows]


@pytest.mark.parametrize("change", [with_copies, with_retitled_copies, with_a_slogan])
def test_copies_or_a_slogan_move_an_outlet_by_less_than_its_half_width(home_with, before, change):
    own = change([row for row in article_rows() if row["outlet"] == WORKER])
    after = figures(home_with(articles=own + [row for row in article_rows() if row["outlet"] != WORKER]))
    score, low, high = before["The Dockside Worker"]
    assert abs(after["The Dockside Worker"][0] - score) < (high - low) / 2


def test_the_checks_tell_a_steady_window_from_one_that_rests_on_party_names(scored_once, home_with):
    steady = json.loads((scored_once.draft(PASSING) / "ratings.json").read_text())["checks"]
    assert (steady["held_out_accuracy"]["value"] > 0.9, steady["held_out_accuracy"]["n"]) == (True, 60)
    assert (steady["split_half"]["value"] > 0.7, steady["party_swap_largest_move"]) == (True, {"value": 0, "n": 12})
    assert 0 < steady["selection_variation"]["value"] <= steady["first_axis_variation"]["value"] < 1

    blame = {"D": "Republicans sabotage", "R": "Democrats sabotage"}
    speeches = [row | {"text": f"{row['text']} {blame[row['party']]}."} for row in speech_rows()]
    articles = [
        row | {"title": f"{row['title']} as {blame['D']} {row['url'][-3:]}"}
        if row["outlet"] == WORKER and n % 2
        else row
        for n, row in enumerate(article_rows())
    ]
    outlets = [row | {"feed_scope": "general" if LEANS[row["outlet"]] > 0 else "politics"} for row in outlet_rows()]
    home = home_with(speeches=speeches, articles=articles, outlets=outlets)
    found = evaluate(home, PASSING)
    checks = found[steps.method_checks]
    assert checks.party_swap_largest_move.value > 0.2
    assert [(each.scope, each.outlets, each.mean_score > 0) for each in checks.feed_scopes] == [
        ("general", 6, True),
        ("politics", 6, False),
    ]
    language = found[steps.language_scores]
    noise = replace(language.estimate, part=np.random.default_rng(0).normal(0, 0.01, len(language.estimate.part)))
    assert found.variant(language_scores=replace(language, estimate=noise))[steps.method_checks].split_half.value < 0.4


def test_each_signal_is_reported_against_each_rater_with_a_p_value(scored_once):
    for rater in json.loads((scored_once.draft(PASSING) / "validation.json").read_text())["raters"]:
        signals = {each["signal"]: each for each in rater["signals"]}
        assert signals["language"]["weight"] + signals["selection"]["weight"] == pytest.approx(1)
        assert (signals["score"]["rho"], signals["score"]["p_value"], signals["score"]["n"]) == (
            rater["rho"],
            0.001,
            12,
        )
    ours = dict(zip("abcd", [1, 2, 3, 4], strict=True))
    assert spearman_p_value(ours, ours) == pytest.approx(1 / 24, abs=0.02)
    assert spearman_p_value(ours, {name: -value for name, value in ours.items()}) == 1
