"""No cherry-picking: the cadence, the mark of a custom release, the log of attempts, and what is pruned."""

import json
import os
import sqlite3
import time
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import dagster as dg
import pytest
from fiction import NOW, PASSING, WITHHELD, rating_rows, store
from graph import definitions, materialise
from releasing import attempts, files_in, released

from tiltmeter_dagster.assets.history import prune_runs
from tiltmeter_dagster.core.configuration.methods import method_hash
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import Attempt, custom_reasons
from tiltmeter_dagster.orchestration.runs import open_instance, runner
from tiltmeter_dagster.orchestration.services import write_log
from tiltmeter_dagster.release.drafts import read_draft, write_peek


def test_the_sensor_logs_each_window_once_and_withholds_a_failure_without_its_scores(published):
    passed, withheld = attempts(published)
    assert [(each["snapshot_id"], each["outcome"]) for each in (withheld, passed)] == [
        (WITHHELD.snapshot_id, "withheld"),
        (PASSING.snapshot_id, "passed"),
    ]
    hashes = method_hash(published.method), published.panel.content_hash, read_references(published).content_hash
    assert {(each["method_hash"], each["panel_hash"], each["references_hash"]) for each in (withheld, passed)} == {
        hashes
    }
    (name, content), *others = files_in(published.releases / "withheld").items()
    assert (name, json.loads(content), others) == (f"{WITHHELD.snapshot_id}/withheld.json", withheld, [])
    ratings, verdict = read_draft(published, WITHHELD)
    assert ([each["rho"] for each in withheld["raters"]], withheld["reasons"]) == (
        [each.rho for each in verdict.raters],
        verdict.reasons,
    )
    assert not any(outlet.encode() in content for outlet in ratings.scores())


def test_a_failure_shows_no_unverified_rho_and_does_not_block_a_later_publish(cli, scored):
    store(scored, "ratings", rating_rows(verified=False))
    ratings = read_draft(scored, PASSING)[0]
    with pytest.raises(TiltmeterError, match="peek"):
        Attempt(scored, PASSING, NOW).log_verdict(ratings, write_peek(scored, ratings)[0])
    assert files_in(scored.releases) == {}
    materialise(scored, PASSING, dg.AssetSelection.groups("release"), raise_on_error=False)
    withheld = json.loads((scored.withheld(PASSING) / "withheld.json").read_text())
    assert [(each["rho"], each["n"]) for each in withheld["raters"]] == [(None, 0)] * 2

    store(scored, "ratings", rating_rows())
    materialise(scored, PASSING, dg.AssetSelection.groups("release"))
    cli(scored, "publish", "--end", "2020-01-05", code=1)
    assert [each["outcome"] for each in attempts(scored)] == ["withheld", "passed", "refused"]
    assert str(scored.root) not in scored.attempts_file.read_text()
    assert (scored.withheld(PASSING) / "withheld.json").exists()
    assert "Failed attempts at this window: 1." in cli(scored, "verify", scored.release(PASSING)).out


def test_a_window_off_the_cadence_is_released_only_when_asked_and_as_custom(published):
    monday = Window.ending(PASSING.end + timedelta(days=1), 14)
    with runner(published) as runs:
        runs.score(monday)
        assert read_draft(published, monday)[1].passed
        runs.run_sensor()
        assert monday.snapshot_id not in released(published) + [each["snapshot_id"] for each in attempts(published)]
        runs.publish(monday)
    for window, off_cadence in ((monday, True), (PASSING, False)):
        custom = json.loads((published.release(window) / "release.json").read_text())["custom"]
        assert ("The window is not on the declared cadence." in custom) == off_cadence


def test_only_the_shipped_method_and_panel_on_cadence_are_standard(tmp_path):
    home, sunday = Home.at(tmp_path / "shipped"), date(2026, 4, 19)
    method, panel, window = home.method, home.panel, Window.ending(sunday, 14)
    assert custom_reasons(window, method, panel) == []
    changes = [
        ("cadence", Window.ending(sunday, 13), method, panel),
        ("cadence", Window.ending(sunday - timedelta(days=1), 14), method, panel),
        ("in seed", window, method.model_copy(update={"seed": 1}), panel),
        ("in sweep", window, method.model_copy(update={"sweep": {}}), panel),
        ("in release_every_days", window, method.model_copy(update={"release_every_days": 1}), panel),
        ("panel", window, method, panel.model_copy(update={"outlets": panel.outlets[1:]})),
    ]
    for word, *changed in changes:
        (reason,) = custom_reasons(*changed)
        assert word in reason


def test_old_drafts_are_pruned_but_never_within_the_catch_up_nor_a_release(published):
    published.settings_file.write_text("keep_drafts_days: 10\ncatch_up_days: 20")
    (abandoned := published.staging / "half-written").mkdir()
    ages = {published.draft(PASSING): 22, published.artifacts(PASSING): 22, abandoned: 2, published.draft(WITHHELD): 20}
    for folder, days in (ages | {published.release(PASSING): 999}).items():
        os.utime(folder, (time.time() - days * 86_400,) * 2)
    before = files_in(published.releases)
    assert definitions(published).resolve_job_def("prune_home").execute_in_process().success
    assert [folder for folder in ages if folder.exists()] == [published.draft(WITHHELD)]
    assert files_in(published.releases) == before


def test_polling_runs_are_pruned_first_and_their_files_go_too(published):
    now, shards = datetime.now(UTC), published.dagster / "history" / "runs"
    job = definitions(published).resolve_job_def("collect_feeds")
    with open_instance(published) as instance:
        assert check_records(published) > 0
        instance.report_run_failed(instance.create_run_for_job(job))
        waiting, runs = instance.create_run_for_job(job), instance.get_runs_count()
        assert [prune_runs(instance, published, now + timedelta(days=days)) for days in (6, 8, 119)] == [0, 1, 0]
        assert prune_runs(instance, published, now + timedelta(days=121)) == runs - 2
        assert instance.get_run_ids() == [waiting.run_id]
    assert {path.stem for path in shards.glob("*.db")} <= {"index", waiting.run_id}
    assert check_records(published, but=waiting.run_id) == 0
    assert [*published.run_locks.iterdir(), *(published.dagster / "storage").glob("*")] == []


def check_records(home, but=""):
    with closing(sqlite3.connect(home.dagster / "history" / "runs" / "index.db")) as index:
        return index.execute("SELECT count(*) FROM asset_check_executions WHERE run_id != ?", (but,)).fetchone()[0]


def test_a_log_keeps_its_newest_lines_within_its_size(tmp_path):
    for _ in range(2):
        write_log((b"line %d of 100%% \xff\n" % number for number in range(1000)), tmp_path / "daemon.log", 2000)
    assert {path.name: path.stat().st_size < 2200 for path in tmp_path.iterdir()} == {
        "daemon.log": True,
        "daemon.log.1": True,
    }
    assert (tmp_path / "daemon.log").read_text().endswith("line 999 of 100% \ufffd\n")
