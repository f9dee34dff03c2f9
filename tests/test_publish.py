"""Every route to releases/, and the ways in which an old pass could be reused."""

import json
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime

import dagster as dg
import pytest
from fiction import (
    PASSING,
    QUICK_METHOD,
    WITHHELD,
    article_rows,
    dates,
    member_rows,
    outlet_rows,
    rating_rows,
    speech_rows,
    store,
)
from graph import materialise
from releasing import attempts, released

from tiltmeter_dagster.core import files
from tiltmeter_dagster.core.errors import GateNotPassed, TiltmeterError
from tiltmeter_dagster.core.home import Home

PUBLISH = ("publish", *dates(PASSING))
WITHOUT_PROSE = (
    "SHA256SUMS",
    "SHA256SUMS.sig",
    "key.pub",
    "custody.checkpoint",
    "chart.png",
    "style.css",
    "search.js",
    "lookup.js",
)
ONE_MORE = [article_rows()[0] | {"url": "https://late.example/1"}]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_passing_window_is_released_whole_and_never_changed(cli, scored):
    cli(scored, *PUBLISH)
    release = scored.release(PASSING)
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=release, check=True)
    assert (release / "ratings.json").read_bytes() == (scored.draft(PASSING) / "ratings.json").read_bytes()
    assert json.loads((release / "validation.json").read_text())["passed"]
    assert len(json.loads((release / "sweep.json").read_text())["variants"]) == 2
    before = contents(release)
    for path, content in before.items():
        assert path.name in WITHOUT_PROSE or b"Lean is not reliability" in content
        assert b"DRAFT" not in content
        assert b"did not answer a request" not in content, "article bodies stay at home"

    assert "Already released" in cli(scored, *PUBLISH).out
    store(scored, "articles", ONE_MORE)
    assert "never changed" in cli(scored, *PUBLISH, code=1).err
    assert contents(release) == before
    assert [each["outcome"] for each in attempts(scored)] == ["passed", "passed", "refused"]


def test_references_that_were_verified_after_scoring_still_give_a_release_all_its_measures(cli, unscored):
    store(unscored, "ratings", rating_rows(verified=False))
    cli(unscored, "score", *dates(PASSING))
    assert "did not pass the gate" in (unscored.draft(PASSING) / "measures.json").read_text()
    store(unscored, "ratings", rating_rows())
    materialise(unscored, PASSING, ["sensitivity_sweep", "published_release"])
    assert "did not pass the gate" not in (unscored.release(PASSING) / "measures.json").read_text()


def test_a_release_is_reproduced_after_the_home_has_moved_on(cli, scored, tmp_path):
    materialise(scored, PASSING, ["sensitivity_sweep", "published_release"])
    for change in ("The articles changed", "The speeches", "panel has changed", "method has changed"):
        CHANGES[change](scored)
    cli(scored, "rewind", PASSING.snapshot_id, tmp_path / "then")
    then = Home.at(tmp_path / "then")
    then.vectors_file.write_bytes(scored.vectors_file.read_bytes())
    assert cli(then, "score", *dates(PASSING), "--json").out == (scored.release(PASSING) / "ratings.json").read_text()
    assert "not empty" in cli(scored, "rewind", PASSING.snapshot_id, then.root, code=1).err

    scored.corpus_file.unlink()
    store(scored, "articles", ONE_MORE)
    assert "not the corpus" in cli(scored, "rewind", PASSING.snapshot_id, tmp_path / "forged", code=1).err


@pytest.mark.parametrize(
    ("ratings", "message"),
    [(rating_rows(verified=False), "0 have a verified value"), (rating_rows(sign=-1), "AllSides: ρ = -0.9")],
)
def test_the_command_exits_3_and_releases_nothing(cli, scored, ratings, message):
    store(scored, "ratings", ratings)
    assert message in cli(scored, *PUBLISH, code=3).err
    assert released(scored) == []
    assert message in json.loads((scored.withheld(PASSING) / "withheld.json").read_text())["reasons"][0]


def test_the_blocking_check_stops_a_run_before_the_sweep(scored):
    result = materialise(scored, WITHHELD, dg.AssetSelection.groups("release"), raise_on_error=False)
    assert [check.passed for check in result.get_asset_check_evaluations()] == [False]
    assert [event.step_key for event in result.get_asset_materialization_events()] == ["release_clearance"]


def test_picking_the_release_by_hand_does_not_walk_past_the_gate(scored):
    for assets in (["published_release"], ["sensitivity_sweep", "published_release"]):
        with pytest.raises(GateNotPassed, match=r"AllSides: ρ = -?0\.\d+ over 12 outlets"):
            materialise(scored, WITHHELD, assets)
    assert (released(scored), [each["outcome"] for each in attempts(scored)]) == ([], ["withheld"] * 2)


def test_a_passing_window_without_its_sweep_is_sent_to_the_job_that_makes_one(scored):
    with pytest.raises(TiltmeterError, match="Run the publish_window job"):
        materialise(scored, PASSING, ["published_release"])
    assert [each["outcome"] for each in attempts(scored)] == ["refused"]


def tamper(home):
    with closing(sqlite3.connect(home.corpus_file)) as corpus:
        corpus.executescript("DROP TRIGGER articles_no_update; UPDATE articles SET byline = 'x' WHERE id = 1")


CHANGES = {
    "The gate did not pass": lambda home: store(home, "ratings", rating_rows(sign=-1)),
    "The articles changed": lambda home: store(home, "articles", ONE_MORE),
    "The speeches": lambda home: store(home, "speeches", [speech_rows()[0] | {"text": "More words"}]),
    "members changed": lambda home: store(home, "members", [member_rows()[0] | {"nominate_dim1": 0.9}]),
    "panel has changed": lambda home: store(home, "outlets", outlet_rows()[1:]),
    "method has changed": lambda home: home.method_file.write_text(QUICK_METHOD + "seed: 1\n"),
    "fails its audit": tamper,
}


@pytest.mark.parametrize("message", CHANGES)
def test_a_pass_does_not_outlive_what_it_was_based_on(scored, message):
    materialise(scored, PASSING, ["sensitivity_sweep"])
    CHANGES[message](scored)
    with pytest.raises(TiltmeterError, match=message):
        materialise(scored, PASSING, ["published_release"])
    assert released(scored) == []


def test_steps_cannot_mix_two_states_of_a_window(scored):
    store(scored, "articles", ONE_MORE)
    materialise(scored, PASSING, ["snapshot_manifest"])
    with pytest.raises(TiltmeterError, match="snapshot_manifest has changed"):
        materialise(scored, PASSING, ["ratings"])


def test_a_window_that_is_not_over_is_not_released(scored):
    last_minute = datetime(2024, 3, 17, 23, 59, tzinfo=UTC)
    with pytest.raises(TiltmeterError, match="still being collected"):
        materialise(scored, PASSING, ["sensitivity_sweep", "published_release"], now=last_minute)
    assert released(scored) == []


def test_a_failure_while_writing_leaves_no_part_of_a_release(scored, monkeypatch):
    materialise(scored, PASSING, ["release_clearance", "sensitivity_sweep"])
    write = files._write_durably

    def fill_the_disk(path, content):
        if path.name == "manifest.json":
            raise OSError("No space left on device")
        write(path, content)

    monkeypatch.setattr(files, "_write_durably", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        materialise(scored, PASSING, ["published_release"])
    assert released(scored) == []
    assert not scored.attempts_file.exists(), "the log tells of no pass that was not released"


def test_a_sweep_that_method_yaml_no_longer_asks_for_is_not_published(scored):
    materialise(scored, PASSING, ["sensitivity_sweep"])
    scored.method_file.write_text("version: 1\nsweep: {story_distance: [0.6]}\n")
    with pytest.raises(TiltmeterError, match=r"sweep in method\.yaml changed"):
        materialise(scored, PASSING, ["published_release"])
    assert released(scored) == []
