"""Study bundles: `verify` recomputes them, they hold no text, and they are never taken for a release."""

import io
import json
import shutil

import numpy as np
import pytest
import yaml
from fiction import PASSING, WITHHELD, article_rows, dates, write_rows

from tiltmeter_dagster.core.hashing import readable_json
from tiltmeter_dagster.formats import seal
from tiltmeter_dagster.store.listing import scored_windows

ROWS = article_rows()


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def forge(folder, name, change):
    """As one would who also makes the hashes fit."""
    (folder / name).write_bytes(change((folder / name).read_bytes() if (folder / name).exists() else b""))
    files = {name: content for name, content in contents(folder).items() if name != seal.CHECKSUMS}
    (folder / seal.CHECKSUMS).write_bytes(seal.checksums(files))


@pytest.fixture
def of_a_run(cli, scored_once, tmp_path):
    options = ("--by", "outlet", "--match", "the OR proposal", "--output", tmp_path / "run")
    cli(scored_once, "bundle", write_rows(tmp_path / "a.jsonl", ROWS), *options)
    return tmp_path / "run"


@pytest.fixture
def of_a_window(cli, scored, tmp_path):
    cli(scored, "bundle", *dates(WITHHELD), "--output", tmp_path / "window")
    return tmp_path / "window"


@pytest.mark.parametrize("kind", ["of_a_run", "of_a_window"])
def test_a_bundle_verifies_anywhere_says_what_it_is_and_holds_no_text(cli, empty, request, kind):
    folder = request.getfixturevalue(kind)
    verdict = cli(empty, "verify", folder, "--strict").out.splitlines()[-1]
    assert verdict.startswith("Verified: a study bundle.") and "Not validated by the gate" in verdict
    files = contents(folder)
    assert all(
        b"Not validated by the gate" in files[name]
        for name in ("README.md", "scores.csv", "CITATION.cff", "results.json")
    )
    digest = yaml.safe_load(files["CITATION.cff"])["identifiers"][0]["value"]
    assert digest == seal.listed_hashes(folder)["results.json"] and digest.encode() in files["README.md"]
    assert b"We measured the lean of" in files["README.md"]
    everything = b"".join(files.values())
    assert not [
        row for row in ROWS[::20] if row["title"].encode() in everything or row["summary"].encode() in everything
    ]
    assert "no signature" in cli(empty, "verify", folder, "--corpus", empty.corpus_file, code=1).err


def test_a_bundle_has_the_figures_that_were_shown(cli, scored, of_a_run, of_a_window, tmp_path):
    shown = cli(scored, "lean", tmp_path / "a.jsonl", "--match", "the OR proposal", "--json").out
    assert (of_a_run / "results.json").read_text() == shown
    draft = json.loads((scored.draft(WITHHELD) / "ratings.json").read_text())
    assert json.loads((of_a_window / "results.json").read_text())["ratings"] == draft


def other_score(content):
    results = json.loads(content)
    (results.get("groups") or results["ratings"]["outlets"])[0]["score"] += 0.01
    return readable_json(results)


def other_counts(content):
    arrays = dict(np.load(io.BytesIO(content)))
    np.savez(changed := io.BytesIO(), **arrays | {"phrase": arrays["phrase"][::-1]})
    return changed.getvalue()


def test_a_forged_bundle_is_refused(cli, empty, of_a_run, of_a_window, tmp_path):
    def validated(content):
        return content.replace(b"Not validated", b"Validated")

    for number, (bundle, name, change, message) in enumerate(
        [
            (of_a_run, "results.json", other_score, "results.json differs from its recomputation at groups.0.score"),
            (of_a_window, "results.json", other_score, "ratings.outlets.0.score"),
            (of_a_run, "inputs/counts.npz", other_counts, "results.json differs"),
            (of_a_run, "inputs/articles.jsonl", lambda old: old.partition(b"\n")[2], "is not of these articles"),
            (of_a_run, "results.json", lambda old: old.replace(b'"home"', b'"ready"'), "names the ready scale"),
            (of_a_run, "scores.csv", lambda old: old.replace(b"0.", b"1.", 1), "scores.csv differs"),
            (of_a_run, "README.md", validated, "README.md differs"),
            (of_a_run, "bundle.json", validated, "does not say that it is not validated"),
            (of_a_run, "index.html", lambda old: b"Passed", "index.html is not a file of a bundle"),
        ]
    ):
        forge(folder := shutil.copytree(bundle, tmp_path / f"forged-{number}"), name, change)
        assert message in cli(empty, "verify", folder, code=1).err


def test_a_bundle_never_joins_the_releases(cli, scored, of_a_window):
    for place in (scored.releases / "study", scored.site / "study"):
        assert "not validated" in cli(scored, "bundle", "--output", place, code=2).err
    assert "exists already" in cli(scored, "bundle", "--output", of_a_window, code=2).err
    shutil.copytree(of_a_window, scored.release(WITHHELD))
    assert not any(each.released for each in scored_windows(scored))


def test_a_window_must_be_scored_as_the_home_now_is(cli, scored, tmp_path):
    output = ("--output", tmp_path / "bundle")
    assert "no such scored window" in cli(scored, "bundle", "--end", "2024-03-18", *output, code=1).err
    scored.method_file.write_text("version: 1\nphrase_power: 2\n")
    assert "has changed since" in cli(scored, "bundle", *dates(PASSING), *output, code=1).err
