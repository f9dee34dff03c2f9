import json

import pytest
from fiction import LEANS, PASSING, WITHHELD
from releasing import released

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.lean.statistics import spearman

pytestmark = pytest.mark.install  # with the other tests that wait for the whole demo


def test_the_demo_publishes_one_window_and_withholds_one_in_a_home_of_its_own(cli, empty):
    printed = cli(empty, "demo").out
    demo = Home(empty.root / "demo")
    release = demo.release(PASSING)
    assert not empty.corpus_file.exists()
    assert released(demo) == [PASSING.snapshot_id]
    assert str(release / "index.html") in printed
    assert str(demo.draft(WITHHELD) / "index.html") in printed
    assert all("Fictional." in page.read_text() for page in demo.root.rglob("*.html"))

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
