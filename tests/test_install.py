"""The project and its demo as a user installs them, away from the checkout."""

import json
import re
import shlex
import shutil
from pathlib import Path

import american
import pandas as pd
import pytest
from fiction import LEANS, PASSING, WITHHELD
from installing import CHECKOUT, install, run
from loopback import graphql, up
from releasing import released

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.lean.statistics import spearman

pytestmark = pytest.mark.install

ASSETS = "{ assetNodes { assetKey { path } } }"


def test_the_auditors_walkthrough_and_up_work_from_a_wheel_and_after_the_home_has_moved(cli, tmp_path):
    program = install(tmp_path, "wheel")
    assert_lean_needs_nothing_else(program, tmp_path)
    printed, root = walk_through(program, tmp_path), tmp_path / "operator"
    assert not Home(root).corpus_file.exists()
    assert_one_window_is_published_and_one_withheld(cli, Home(root / "demo"), printed)
    assert_works_after_moving(program, root / "demo", tmp_path)


def assert_lean_needs_nothing_else(program, folder):
    pd.DataFrame(american.rows("Fictional Gull", 0.8, 120)).to_parquet(folder / "one.parquet")
    tiltmeter, options = (program, "--home", folder / "empty"), ("one.parquet", "--by", "week")
    weeks = json.loads(run(*tiltmeter, "lean", *options, "--json", "--chart", "weeks.png", cwd=folder))["groups"]
    assert [week["score"] > 0 for week in weeks] == [True] * 4
    run(*tiltmeter, "bundle", *options, "--output", "study", cwd=folder)
    assert "Verified: a study bundle" in run(*tiltmeter, "verify", "study", cwd=folder)


def walk_through(program, folder):
    """Every command of the page, in a shell, in order. The first is the demo."""
    commands = re.findall(r"^```sh\n(.*?)^```", (CHECKOUT / "docs" / "auditing.md").read_text(), flags=re.M | re.S)
    script = "\n".join(["export LC_ALL=C.UTF-8", f"PATH={shlex.quote(str(program.parent))}:$PATH", *commands])
    printed = run("bash", "-euo", "pipefail", "-c", script, cwd=folder)
    promised = re.findall(r"  # prints: (.+)", script)
    assert len(promised) >= 8
    assert [words for words in promised if words not in printed] == []
    return printed


def test_up_works_from_a_git_url_and_after_the_home_has_moved(published, tmp_path):
    assert_works_after_moving(install(tmp_path, "git"), published.root, tmp_path)


def assert_works_after_moving(program, root, tmp_path):
    moved = Path(shutil.move(root, tmp_path / "moved home"))
    with up(moved, program=[program]) as url:
        assert {"assetKey": {"path": ["evidence_pages"]}} in graphql(url, ASSETS)["assetNodes"]
    again = run(program, "--home", moved, "score", "--end", PASSING.end, "--json", cwd=tmp_path)
    assert again == (moved / "releases" / PASSING.snapshot_id / "ratings.json").read_text()
    assert not root.exists()


def assert_one_window_is_published_and_one_withheld(cli, demo, printed):
    release = demo.release(PASSING)
    assert "PUBLISHED" in printed
    assert released(demo) == [PASSING.snapshot_id]
    assert str(release / "index.html") in printed
    assert str(demo.draft(WITHHELD) / "index.html") in printed
    unmarked = {page for page in demo.root.rglob("*.html") if "Fictional." not in page.read_text()}
    assert unmarked == {demo.site / "404.html", demo.site / "docs" / "index.html"}  # which name no outlet

    outlets = json.loads((release / "ratings.json").read_text())["outlets"]
    assert spearman({each["outlet"]: each["score"] for each in outlets if not each["reason"]}, LEANS) > 0.9
    variants = json.loads((release / "sweep.json").read_text())["variants"]
    assert [each["rho_with_published"] > 0.8 for each in variants if each["setting"] == "embedding_model"] == [True]
    assert {each["unread_pages"] for each in json.loads(cli(demo, "status", "--json").out)["outlets"]} == {0}
    cli(demo, "audit", "--checkpoint", release)
    assert (demo.withheld(WITHHELD) / "withheld.json").exists()


def test_the_demo_never_deletes_a_folder_that_it_did_not_make(cli, empty):
    notes = empty.root / "demo" / "notes.txt"
    notes.parent.mkdir()
    notes.write_text("mine")
    assert "something other than a demo" in cli(empty, "demo", code=1).err
    assert notes.exists()
