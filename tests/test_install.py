"""The project as a user installs it, away from the checkout."""

import shutil
from pathlib import Path

import pytest
from fiction import PASSING
from installing import install, run
from loopback import graphql, up

pytestmark = pytest.mark.install

ASSETS = "{ assetNodes { assetKey { path } } }"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_demo_and_up_work_when_installed_and_after_the_home_has_moved(tmp_path, source):
    program = install(tmp_path, source)
    assert "PUBLISHED" in run(program, "--home", "first", "demo", cwd=tmp_path)
    moved = Path(shutil.move(tmp_path / "first" / "demo", tmp_path / "moved home"))
    with up(moved, program=[program]) as url:
        assert {"assetKey": {"path": ["evidence_pages"]}} in graphql(url, ASSETS)["assetNodes"]
    again = run(program, "--home", moved, "score", "--end", PASSING.end, "--json", cwd=tmp_path)
    assert again == (moved / "releases" / PASSING.snapshot_id / "ratings.json").read_text()
    assert not (tmp_path / "first" / "demo").exists()
