"""The homes that the demo made at each commit that fixed a stored format, in this version."""

import json
import sys

import pytest
from fiction import PASSING, WITHHELD, dates
from installing import CHECKOUT, run
from releasing import files_in

from tiltmeter_dagster import api
from tiltmeter_dagster.core.home import Home

pytestmark = pytest.mark.install

# With the last line of `verify`. 0f3c487 wrote release format 1, which holds nothing to recompute from.
COMMITS = {
    "0f3c487": "Hash-checked only.",
    "6db83a2": "Verified in part: 2024-03-04_2024-03-17. Not recomputed, but hash-checked",
    "3c9c6bc": "Verified in part: 2024-03-04_2024-03-17. Not recomputed, but hash-checked",
    "fecb83d": "Verified in part: 2024-03-04_2024-03-17. Not recomputed, but hash-checked",
}


@pytest.mark.parametrize("commit", COMMITS)
def test_it_opens_audits_and_verifies(cli, verify_from_shared_vectors, tmp_path, commit):
    run("git", "clone", "--quiet", "--shared", CHECKOUT, "then", cwd=tmp_path)
    run("git", "checkout", "--quiet", commit, cwd=tmp_path / "then")
    run(sys.executable, "-m", "tiltmeter_dagster", "--home", tmp_path, "demo", cwd=tmp_path / "then")
    home, is_signed = Home(tmp_path / "demo"), commit != "0f3c487"
    release = home.release(PASSING)
    before = files_in(release)
    assert json.loads(before["ratings.json"])["pipeline_version"] in ("0.1.0", "0.2.0", "0.3.0")

    windows = json.loads(cli(home, "status", "--json").out)["windows"]
    assert windows == {PASSING.snapshot_id: "released", WITHHELD.snapshot_id: "withheld"}
    cli(home, "audit", *["--checkpoint", release] * is_signed)
    cli(home, "site")
    assert api.load(home.root).history().score.count() == 24

    printed = verify_from_shared_vectors(release, *["--corpus", home.corpus_file] * is_signed)
    assert printed.splitlines()[-1].startswith(COMMITS[commit])
    if is_signed:
        assert "ratings.json is the same byte for byte" in printed
        # Today's method gives other scores, and those can only stand beside the release.
        assert "--correct" in cli(home, "publish", *dates(PASSING), code=1).err
    assert files_in(release) == before
