"""What version 0.1.0 stored, in this version."""

import json
from pathlib import Path

from fiction import PASSING, dates
from releasing import OLD_RELEASE

from tiltmeter_dagster.home import Home

OLD_METHOD = (Path(__file__).parent / "data" / "method-0.1.0.yaml").read_text()


def test_an_unedited_method_file_follows_the_shipped_one_and_an_edited_one_is_kept(empty, method):
    empty.method_file.write_text(OLD_METHOD)
    assert Home.at(empty.root).method == method
    assert empty.method_file.with_name("method.yaml.previous").read_text() == OLD_METHOD

    empty.method_file.write_text(edited := OLD_METHOD.replace("seed: 0", "seed: 7"))
    kept = Home.at(empty.root).method
    assert (empty.method_file.read_text(), kept.seed, kept.phrase_power) == (edited, 7, 3)
    assert kept.story_control == method.story_control


def test_an_old_home_is_scored_by_the_new_method_and_corrected_beside_its_old_release(cli, old_home):
    before = (old_home.releases / OLD_RELEASE / "ratings.json").read_text()
    assert "never changed" in cli(old_home, "publish", *dates(PASSING), code=1).err
    cli(old_home, "publish", *dates(PASSING), "--correct", "A <new> method")
    revision = old_home.releases / f"{OLD_RELEASE}-r2"
    assert json.loads((revision / "ratings.json").read_text())["checks"]["split_half"]["n"] == 12
    assert f"replaces {OLD_RELEASE}: <bdi>A &lt;new&gt; method" in (revision / "index.html").read_text()
    assert "Verified" in cli(old_home, "verify", revision).out
    assert (old_home.releases / OLD_RELEASE / "ratings.json").read_text() == before
