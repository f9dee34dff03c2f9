"""What a release holds, its revisions, and that it is whole or absent."""

import csv
import json
import shutil
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import frictionless
import jsonschema
import pytest
import yaml
from fiction import PASSING, article_rows, dates, store
from graph import materialise
from releasing import OLD_RELEASE, files_in, released, sign_again

from tiltmeter_dagster import __version__
from tiltmeter_dagster.assets.publication import CORRECTION_TAG
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats.about import About

ONE_MORE = [article_rows()[0] | {"url": "https://late.example/1"}]


def test_it_is_a_valid_data_package_that_describes_every_file(release):
    report = frictionless.validate(release / "datapackage.json")
    assert report.valid, report.flatten(["type", "message"])
    package = json.loads((release / "datapackage.json").read_text())
    resources = package["resources"]
    # frictionless lets pass the types and encodings that the standard's second version does not allow.
    assert package["$schema"] == "https://datapackage.org/profiles/2.0/datapackage.json"
    assert {(each.get("type"), each.get("encoding")) for each in resources} == {(None, None), ("table", "utf-8")}
    assert files_in(release).keys() - {each["path"] for each in resources} == {
        "datapackage.json",
        "SHA256SUMS",
        "SHA256SUMS.sig",
    }
    with (release / "ratings.csv").open("a") as table:
        table.write("a,short,row\n")
    assert not frictionless.validate(release / "datapackage.json").valid


def test_every_document_has_a_version_and_fits_its_schema(release):
    for path in set(release.glob("*.json")) - {release / "datapackage.json"}:
        document, schema = (
            json.loads(each.read_bytes()) for each in (path, release / "schemas" / f"{path.stem}.schema.json")
        )
        jsonschema.validate(document, schema)
        assert document["format_version"] >= 1
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({}, schema)


def test_the_table_the_stories_and_the_citation_are_those_of_the_documents(release):
    ratings, about = (json.loads((release / name).read_bytes()) for name in ("ratings.json", "release.json"))
    with (release / "ratings.csv").open(encoding="utf-8-sig", newline="") as file:
        table = {row["outlet"]: float(row["score"]) if row["score"] else None for row in csv.DictReader(file)}
    assert table == {rating["outlet"]: rating["score"] for rating in ratings["outlets"]}
    assert len(json.loads((release / "stories.json").read_bytes())["stories"]) > 20
    citation = yaml.safe_load((release / "CITATION.cff").read_text())
    assert citation["identifiers"][0]["value"] == sha256((release / "ratings.json").read_bytes())
    assert about["software"]["pipeline_version"] == __version__
    for library in ("numpy", "tokenizers"):
        assert about["software"]["libraries"][library] == metadata.version(library)
    assert "pytest" not in about["software"]["libraries"]
    assert about.pop("embedding_device") == "cpu"
    assert documents.parse(About, json.dumps(about).encode()).embedding_device == "cpu"


def test_a_correction_is_a_new_revision_that_names_the_old_one(cli, published, tmp_path):
    old, reason = published.release(PASSING), "An article was missed."
    correct, before = ("publish", *dates(PASSING), "--correct", reason), files_in(old)
    store(published, "articles", ONE_MORE)
    assert "Released: " in cli(published, *correct).out
    with pytest.raises(TiltmeterError, match=f"Nothing was corrected.*{old.name}-r2"):
        materialise(published, PASSING, ["published_release"], tags={CORRECTION_TAG: "Nothing differs."})
    assert released(published) == [old.name, f"{old.name}-r2"]
    assert files_in(old) == before

    new = old.with_name(f"{old.name}-r2")
    corrects = {"release": old.name, "checksums_sha256": sha256(before["SHA256SUMS"]), "reason": reason}
    assert json.loads((new / "release.json").read_text())["corrects"] == corrects
    assert f"a later revision, {new.name}," in cli(published, "verify", old).out
    printed = cli(published, "verify", new).out
    assert (f"It corrects {old.name}: {reason}" in printed, f" of {old.name}.\n" in printed) == (True, True)
    assert "late.example" in cli(published, "export", "stories").out
    (proof := tmp_path / "proof.json").write_text(cli(published, "prove", "consistency", old, new).out)
    assert proof.read_bytes() == (new / "consistency.json").read_bytes()

    proof.write_text(cli(published, "prove", "consistency", old, old).out)
    forged = shutil.copytree(new, tmp_path / "forged")
    shutil.copy(proof, forged / "consistency.json")
    sign_again(forged, published)
    assert "about another checkpoint" in cli(published, "verify", forged, code=1).err
    (old / "SHA256SUMS").write_text("")
    assert "which this release corrects, was changed" in cli(published, "verify", new, code=1).err


def test_a_correction_needs_a_release_and_a_reason(cli, published):
    assert "needs a reason" in cli(published, "publish", *dates(PASSING), "--correct", " ", code=2).err
    assert "no release" in cli(published, "publish", "--end", "2024-03-18", "--correct", "Why", code=2).err


def test_killing_publish_leaves_the_whole_release_or_none(cli, published):
    """tests/killed_publish.py looks before every file operation, and is really killed at some."""
    published.release(PASSING).rename(published.root / "first try")
    script = Path(__file__).with_name("killed_publish.py")
    done = subprocess.run([sys.executable, script, published.root], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["moments"] > 100
    assert {tuple(each) for each in report["killed"]} == {(-signal.SIGKILL, "none"), (-signal.SIGKILL, "whole")}
    assert report["seen"] == ["none", "whole"]
    cli(published, "verify", published.release(PASSING))


def test_a_home_and_a_release_of_the_first_version_stay_readable(cli, old_home, tmp_path):
    assert json.loads(cli(old_home, "status", "--json").out)["windows"] == {OLD_RELEASE: "released"}
    assert len(cli(old_home, "export", "scores", "--format", "jsonl").out.splitlines()) == 13
    assert OLD_RELEASE in cli(old_home, "export", "stories").out
    cli(old_home, "checkpoint")
    cli(old_home, "rewind", OLD_RELEASE, tmp_path / "then")
    assert Home(tmp_path / "then").panel.fictional
    outlet = old_home.panel.ids[0]
    assert "does not record its assets" in cli(old_home, "trace", OLD_RELEASE, outlet).out
