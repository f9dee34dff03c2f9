"""Drift on invented scores, and which of a home's windows it may read."""

import json

import numpy as np
import pytest
from fiction import NOW, PASSING, WITHHELD
from releasing import editing
from timelines import DAYS, FORTNIGHTS, PERIOD, SETUP, measured, outcomes, scores_of, series

from tiltmeter_dagster.analyses.measures.catalogue import drift
from tiltmeter_dagster.analyses.measures.series import series_data
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus.records import Poll
from tiltmeter_dagster.store.corpus.store import append, open_corpus

NOISE = np.random.default_rng(0).normal(0, 0.02, 13)
STEP = NOISE + 0.3 * (np.arange(13) >= 7)


def drift_of(*histories, seen=None):
    scores = {f"fictional-{row}": history for row, history in enumerate(histories)}
    return drift.of_series(series(np.zeros((len(histories), DAYS)), scores=scores, seen=seen))


def test_a_step_is_found_with_its_date_and_size():
    drifts, ours = drift_of(scores_of(-STEP), scores_of(NOISE), [])
    assert outcomes(drifts) == [("measured", 13), ("none found", 13), ("not measured", 0)]
    step = drifts.findings[0]
    assert step.value == pytest.approx(-0.3, abs=0.03)
    assert (step.details["first_day_after"], step.details["shape"]) == (str(FORTNIGHTS[7].start), "step")
    assert step.details["median_change_of_others"] == pytest.approx(0, abs=0.03)
    assert "Q = 0.05 over a family of 4 " in drifts.note
    assert not measured(ours)


@pytest.mark.parametrize("windows", [6, 13])
def test_one_odd_window_is_no_step(windows):
    for odd in range(windows):
        for size in (0.1, 0.5, 50):
            values = NOISE[:windows] + size * (np.arange(windows) == odd)
            assert outcomes(drift_of(scores_of(values))[0]) == [("none found", windows)]


def test_a_step_within_the_intervals_is_none():
    assert outcomes(drift_of(scores_of([0] * 6 + [0.01] * 7))[0]) == [("none found", 13)]


def test_a_large_panel_of_steady_outlets_does_not_drift():
    noise = np.random.default_rng(1).normal(0, 0.05, (200, 13))
    assert not measured(drift_of(*map(scores_of, noise))[0])


@pytest.mark.parametrize(("windows", "outcome"), [(5, "not measured"), (6, "measured")])
def test_drift_needs_six_disjoint_windows(windows, outcome):
    assert outcomes(drift_of(scores_of(STEP[4 : 4 + windows]))[0]) == [(outcome, windows)]


def test_overlapping_windows_count_once():
    weekly = [Window.ending(day, 14) for day in PERIOD.days[13::7]]
    assert outcomes(drift_of(scores_of(STEP[2:12], weekly))[0]) == [("not measured", 5)]
    # One odd fortnight is in 27 daily windows.
    daily = [Window.ending(day, 14) for day in PERIOD.days[13:]]
    values = [0.5 * sum(day in FORTNIGHTS[-1].days for day in window.days) / 14 for window in daily]
    assert outcomes(drift_of(scores_of(values, daily))[0]) == [("none found", 13)]


@pytest.mark.parametrize("changed", SETUP)
@pytest.mark.parametrize(("at", "is_drift"), [(3, True), (7, False), (8, False)])
def test_a_step_at_a_change_of_ours_is_not_drift(changed, at, is_drift):
    drifts, ours = drift_of(scores_of(STEP, setups=[SETUP] * at + [SETUP | {changed: "new"}] * (13 - at)))
    assert outcomes(drifts) == [("measured" if is_drift else "none found", 13)]
    assert [step.details["changed"] for step in measured(ours)] == ([] if is_drift else [changed])


def test_feeds_that_are_not_recorded_are_no_change():
    assert measured(drift_of(scores_of(STEP, setups=[SETUP] * 7 + [SETUP | {"feeds": None}] * 6))[0])


def test_a_step_at_which_the_articles_double_is_not_drift():
    drifts, ours = drift_of(scores_of(STEP, articles=[100] * 7 + [200] * 6))
    assert not measured(drifts)
    assert ours.findings[0].details["changed"] == "number of articles"


def test_a_change_of_method_does_not_hide_later_drift():
    values = NOISE + np.repeat([0, 1, 1.3], [4, 5, 4])
    drifts, ours = drift_of(scores_of(values, setups=[SETUP] * 4 + [SETUP | {"method": "new"}] * 9))
    assert [step.details["first_day_after"] for step in (*ours.findings, *drifts.findings)] == [
        str(FORTNIGHTS[at].start) for at in (4, 9)
    ]


def test_a_slope_is_marked_as_gradual():
    assert drift_of(scores_of(np.linspace(0, 0.6, 13)))[0].findings[0].details["shape"] == "gradual"


def test_windows_in_a_collectors_gap_are_not_drift():
    assert outcomes(drift_of(scores_of(STEP), seen=np.arange(DAYS)[None] < 7 * 14)[0]) == [("none found", 7)]


def windows_read(home, window=WITHHELD):
    return {score.window for scores in series_data(home, window).scores.values() for score in scores}


def test_only_earlier_releases_are_read(scored_once, published_once):
    assert windows_read(scored_once) == set()
    assert windows_read(published_once) == {PASSING}
    assert windows_read(published_once, PASSING) == set()


def test_the_first_versions_release_is_read_within_its_half_year(old_home):
    assert windows_read(old_home) == {PASSING}
    assert windows_read(old_home, Window(PASSING.start, PASSING.start)) == set()
    assert windows_read(old_home, Window.ending(PASSING.end.replace(month=12), 14)) == set()


def test_the_setup_comes_from_the_release_and_the_feeds_that_answered(old_home):
    ratings = json.loads((old_home.release(PASSING) / "ratings.json").read_text())
    outlet = ratings["outlets"][0]["outlet"]
    with editing(old_home.release(PASSING) / "release.json") as about:
        about["panel"]["outlets"][0]["feeds"] = ["https://listed.example/"]
    assert series_data(old_home, WITHHELD).scores[outlet][0].setup == {
        "method": ratings["method_hash"],
        "method version": 1,
        "panel": ratings["panel_hash"],
        "feeds": ["https://listed.example/"],
    }
    polls = [
        Poll(outlet, "https://live.example/", f"{PASSING.end}T10:00:00Z", "feed", "read", 60),
        Poll(outlet, "https://dead.example/", f"{PASSING.end}T10:00:00Z", "feed", "down", 60, problem="HTTP 404"),
        Poll(outlet, "https://later.example/", f"{WITHHELD.end}T10:00:00Z", "feed", "read", 60),
    ]
    with open_corpus(old_home.corpus_file) as corpus:
        append(corpus, polls, NOW)
    assert series_data(old_home, WITHHELD).scores[outlet][0].setup["feeds"] == ["https://live.example/"]
