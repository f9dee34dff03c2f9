"""What earlier versions stored, in this version."""

import json
import re
import shlex
import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from fiction import PASSING, WITHHELD, dates
from installing import CHECKOUT, run
from reading_pages import add_release, text
from releasing import OLD_RELEASE, editing, files_in

from tiltmeter_dagster import __version__, api
from tiltmeter_dagster.analyses.measures.series import series_data
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.methods import method_hash, released_method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.versions import VERSIONS
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.release.publish import released_as
from tiltmeter_dagster.release.verification.recomputation import check_inputs
from tiltmeter_dagster.release.verification.subject import recomputable_release
from tiltmeter_dagster.site.building import public_record
from tiltmeter_dagster.site.server.app import build_app

OLD_METHOD = (Path(__file__).parent / "data" / "method-0.1.0.yaml").read_text()


def shipped_method_files():
    commits = run("git", "log", "--full-history", "--format=%H", "--", "config/method.yaml", cwd=CHECKOUT).split()
    return {OLD_METHOD, *(run("git", "show", f"{commit}:config/method.yaml", cwd=CHECKOUT) for commit in commits)}


@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_every_unedited_method_file_follows_the_shipped_one(empty, caplog, line_end, encoding):
    current = empty.method_file.read_text()
    for earlier in shipped_method_files() - {current}:
        caplog.clear()
        empty.method_file.write_bytes(content := earlier.replace("\n", line_end).encode(encoding))
        assert Home.at(empty.root).method_file.read_bytes() == current.encode()
        assert empty.method_file.with_name("method.yaml.previous").read_bytes() == content
        assert "It is replaced" in caplog.text


def test_an_edited_method_file_is_kept_with_a_warning_about_its_old_defaults(empty, method, caplog):
    empty.method_file.write_text(edited := OLD_METHOD.replace("seed: 0", "seed: 7"))
    kept = Home.at(empty.root).method
    assert (empty.method_file.read_text(), kept.seed, kept.phrase_power) == (edited, 7, 3)
    assert kept.story_control == method.story_control
    assert "story_distance 0.45 (now 0.5), leading_axes 4 (now 6), speech_days 365 (now 730)" in caplog.text
    caplog.clear()
    for content in (b"seed: 7\nphrase_power: 3\n", b"seed: [", b"\xc3\xa9\xff"):
        empty.method_file.write_bytes(content)
        Home.at(empty.root)
    assert caplog.text == ""


def test_a_release_of_0_3_is_recomputed_but_for_its_pages_and_what_it_said_was_skipped(verify, home_of_0_3):
    release = home_of_0_3.release(PASSING)
    last = verify(release, "--corpus", home_of_0_3.corpus_file).splitlines()[-1]
    assert last.count("Not recomputed") == 1
    omitted = r"made them: in measures.json, blindspot_rate; \d+ pages, chart.svg, search.js, style.css. Taken on"
    assert re.search(omitted, last), last
    assert recomputable_release(release)


def test_a_release_without_events_is_marked_until_it_is_corrected_by_the_command_that_status_gives(
    cli, home_of_0_3, scored_once
):
    shutil.copytree(scored_once.method_file.parent, home_of_0_3.method_file.parent)
    home, old = Home.at(home_of_0_3.root), home_of_0_3.release(PASSING)
    before, page = files_in(old), home.site / "releases" / old.name / "blindspots.html"
    cli(home, "site")
    assert "is withdrawn" in text(page)
    assert "publish --correct" in cli(home, "export", "absences", code=1).err
    assert TestClient(build_app(home.root)).get("/events/latest").status_code == 404

    cli(home, *shlex.split(cli(home, "status").out.splitlines()[-1])[1:])
    revision = api.load(home.root)
    assert revision.ratings().score.corr(api.load(old).ratings().score) > 0.98 and len(revision.absences())
    assert "has been corrected" in text(page) and "withdrawn" not in text(page)
    assert "--correct" not in cli(home, "status").out
    assert files_in(old) == before


def test_only_an_upgrade_with_a_new_method_is_a_change_of_method(published):
    for days, version in ((1, "0.6.0"), (2, "0.2.0"), (3, "0.1.0")):
        earlier = Window.ending(PASSING.end - timedelta(days=days), 14)
        add_release(published, earlier, pipeline_version=version, method_version=None)
    first, second, same, new = (score.setup for score in series_data(published, WITHHELD).scores["fictional-iron-gull"])
    assert first != second == same != new
    assert [change.what for change in public_record(published).trends.changes] == [
        "tiltmeter went from version 0.1.0 to 0.2.0",
        f"tiltmeter went from version 0.6.0 to {__version__}",
    ]


def test_an_old_home_is_scored_by_the_new_method_and_corrected_beside_its_old_release(cli, old_home):
    before = (old_home.releases / OLD_RELEASE / "ratings.json").read_text()
    assert "never changed" in cli(old_home, "publish", *dates(PASSING), code=1).err
    cli(old_home, "publish", *dates(PASSING), "--correct", "A <new> method")
    revision = old_home.releases / f"{OLD_RELEASE}-r2"
    assert json.loads((revision / "ratings.json").read_text())["checks"]["split_half"]["n"] == 12
    assert f"replaces {OLD_RELEASE}: <bdi>A &lt;new&gt; method" in (revision / "index.html").read_text()
    assert "Verified" in cli(old_home, "verify", revision).out
    assert (old_home.releases / OLD_RELEASE / "ratings.json").read_text() == before


def test_a_window_that_0_3_released_with_the_same_scores_is_already_released(home_of_0_3):
    home = Home.at(home_of_0_3.root)
    now = replace(documents.read(Ratings, home.release(PASSING) / "ratings.json"), pipeline_version=__version__)
    assert released_as(home, now).name == PASSING.snapshot_id
    with pytest.raises(TiltmeterError, match="other inputs"):
        released_as(home, replace(now, outlets=now.outlets[1:]))


def test_naming_the_constants_changed_no_hash_and_changing_one_does(home_of_0_3, method):
    then = json.loads((home_of_0_3.release(PASSING) / "release.json").read_text())["method"]
    ratings = documents.read(Ratings, home_of_0_3.release(PASSING) / "ratings.json")
    assert method_hash(released_method(then)) == ratings.method_hash
    assert method_hash(released_method(then | {"member_folds": 19})) != ratings.method_hash
    assert content_hash(method.model_dump()).startswith(VERSIONS[__version__].standard_method or "not listed")


def test_an_earlier_release_with_other_settings_must_say_that_it_is_custom(home_of_0_3):
    release = home_of_0_3.release(PASSING)
    with editing(release / "release.json") as about:
        about["method"]["sweep"] = {"seed": [1]}
        about["custom"] = [reason for reason in about["custom"] if "method" not in reason]
    with pytest.raises(TiltmeterError, match="all that makes it custom"):
        check_inputs(recomputable_release(release))
