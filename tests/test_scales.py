"""The ready scale, saved scales, and scales learned from anyone's documents."""

import io
import json
import random
import re
import shlex
import zipfile
from pathlib import Path

import american
import numpy as np
import pandas as pd
import pytest
from fiction import LEANS, PASSING, article_rows, member_rows, speech_rows, store, write_rows
from releasing import released

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline.scale_file import READY, ready_scale, unpack_scale

DOCS = Path(__file__).parent.parent / "docs" / "lean.md"
SIDES = {"D": "Harbour", "R": "Upland"}


@pytest.fixture
def articles(tmp_path):
    return write_rows(tmp_path / "a.jsonl", [row for row in article_rows() if row["observed_at"] < "2024-03-18"])


def assembly(tmp_path, *columns, rows=None):
    position = {row["bioguide"]: 5 + 5 * row["nominate"] for row in member_rows()}
    table = pd.DataFrame(rows or speech_rows())
    table = table.assign(
        party=table.party.map(lambda party: SIDES.get(party, party)), position=table.bioguide.map(position)
    )
    table[["speaker", "text", *columns]].to_csv(path := tmp_path / "assembly.csv", index=False)
    return path


def scores(outcome):
    return {each["outlet"]: each["score"] for each in json.loads(outcome.out)["groups"] if not each["reason"]}


def test_the_ready_scale_is_small_holds_only_short_phrases_and_is_as_documented(method):
    scale, page = ready_scale(), DOCS.read_text()
    assert len(scale.content) <= 10_000_000 and scale.suits(method)
    assert max(len(phrase.split()) for phrase in scale.counts.vocabulary.phrases) == 3
    assert all(each in page for each in (scale.sha256, scale.about.first_day, scale.about.last_day))


def test_a_saved_scale_gives_another_home_the_same_scores(cli, scored, empty, articles, tmp_path):
    cli(scored, "scale", "save", saved := tmp_path / "ours.scale")
    theirs, ours = cli(empty, "lean", articles, "--scale", saved, "--json"), cli(scored, "lean", articles, "--json")
    assert scores(theirs) == scores(ours) and spearman(scores(theirs), LEANS) > 0.9
    assert "a saved scale" in theirs.err and "this home's own speeches" in ours.err
    assert json.loads(cli(empty, "scale", "show", saved, "--json").out)["speeches"] == len(speech_rows())
    assert "has no speeches" in cli(empty, "scale", "save", tmp_path / "none.scale", code=1).err
    assert "exists" in cli(scored, "scale", "save", articles, code=2).err


def test_the_documented_legislature_gives_a_scale_with_named_poles(cli, empty, articles, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assembly(tmp_path, "party", "date", rows=[*speech_rows(), speech_rows()[0] | {"party": "Puffin", "speaker": "X"}])
    (command,) = re.findall(r"^tiltmeter (scale learn (?:.*\\\n)*.*)", DOCS.read_text(), flags=re.M)
    learned = cli(empty, *shlex.split(command.replace("\\\n", "")))
    assert "Left out 1 documents" in learned.out and "held-out speakers on their own side" in learned.out
    outcome = cli(empty, "lean", articles, "--scale", "isles.scale", "--json")
    assert spearman(scores(outcome), LEANS) > 0.9
    assert "Harbour member in the fictional Isles Assembly is at -0.5" in outcome.err
    assert not re.search("Democrat|Republican|Congress", outcome.out + outcome.err + learned.out)


def test_positions_alone_make_a_scale(cli, empty, articles, tmp_path):
    learned = cli(empty, "scale", "learn", assembly(tmp_path, "position"), "--output", saved := tmp_path / "a.scale")
    assert float(re.search(r"positions at ρ = (\S+),", learned.out)[1]) > 0.7
    assert spearman(scores(cli(empty, "lean", articles, "--scale", saved, "--json")), LEANS) > 0.9


def test_sides_that_speak_alike_make_no_scale(cli, empty, tmp_path):
    rows = [row | {"party": random.Random(row["speaker"]).choice("DR")} for row in speech_rows()]
    options = ("--left", "Harbour", "--right", "Upland", "--output", saved := tmp_path / "a.scale")
    assert "make no scale" in cli(empty, "scale", "learn", assembly(tmp_path, "party", rows=rows), *options, code=1).err
    assert not saved.exists()


@pytest.mark.parametrize(
    ("columns", "options", "code", "message"),
    [
        (["party"], [], 2, "with --left and --right. The sides are: "),
        ([], [], 2, "need a column `side` or `position`"),
        (["party"], ["--left", "Harbor", "--right", "Upland"], 1, "No document is of the side 'harbor'"),
        (["party"], ["--left", "HARBOUR"], 2, "at least one side"),
        (["party", "position"], ["--left", "Upland", "--right", "Harbour"], 2, "swap the two"),
    ],
)
def test_unclear_poles_are_refused(cli, empty, tmp_path, columns, options, code, message):
    arguments = (assembly(tmp_path, *columns), "--output", tmp_path / "a.scale", *options)
    assert message in cli(empty, "scale", "learn", *arguments, code=code).err


def saved(array):
    np.save(content := io.BytesIO(), array)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("about.json", lambda old: old.replace(b'"format_version": 1', b'"format_version": 2'), "its format is 2"),
        ("about.json", lambda old: b"{", "about.json"),
        ("users.npy", lambda old: saved(np.load(io.BytesIO(old)) + 600), "indices"),
        ("is_name.npy", lambda old: saved(np.ones(3)), "do not fit together"),
    ],
)
def test_a_damaged_scale_is_named(name, change, message):
    with zipfile.ZipFile(READY) as whole, zipfile.ZipFile(content := io.BytesIO(), "w") as damaged:
        for each in whole.namelist():
            damaged.writestr(each, change(whole.read(each)) if each == name else whole.read(each))
    with pytest.raises(TiltmeterError, match=f"x.scale is no scale, or is damaged: .*{message}"):
        unpack_scale(content.getvalue(), "x.scale")


def test_score_uses_the_ready_scale_without_speeches_and_can_release_nothing(cli, empty, tmp_path):
    leans = {f"Fictional {letter * 4}": (at - 4.5) / 5 for at, letter in enumerate("abcdefghij")}
    titles = [row["title"] for row in article_rows()[::30]]
    rows = [
        row | {"title": title}
        for name, lean in leans.items()
        for row, title in zip(american.rows(name, lean, 30, days=14), titles, strict=False)
    ]
    home = store(store(empty, "outlets", [{"outlet": name} for name in leans]), "articles", rows)
    scored = cli(home, "score", "--json")
    ratings = json.loads(scored.out)
    found = {each["outlet"]: each["score"] for each in ratings["outlets"]}
    assert spearman(found, leans) > 0.8 and ratings["congress"]["ready_scale"] == ready_scale().sha256
    assert "ready scale was used" in scored.err
    assert "ready scale" in (home.drafts / ratings["snapshot_id"] / "index.html").read_text()

    source = {"retrieved": "2026-04-01", "source": "fictional", "verified": True}
    values = [
        {"outlet": name, "rater": rater, "value": score} | source
        for name, score in found.items()
        for rater in ("allsides", "adfontes")
    ]
    store(home, "ratings", values)
    refused = cli(home, "publish", code=3).err
    assert "a release needs its own speeches" in refused and refused.count("which is enough") == 2
    assert released(home) == []

    cli(home, "bundle", "--output", tmp_path / "bundle")
    assert "Verified: a study bundle" in cli(home, "verify", tmp_path / "bundle").out


def test_explain_uses_the_ready_scale_without_speeches(cli, empty, tmp_path):
    (text := tmp_path / "a.txt").write_text("A fictional report on illegal aliens and gun violence.")
    found = json.loads(cli(empty, "explain", text, "--json").out)
    assert {use["quote"]: (use["weight"] > 0, use["example"]) for use in found["phrases"]} == {
        "illegal aliens": (True, None),
        "gun violence": (False, None),
    }
    assert all("ready scale was used" in cli(empty, "explain", text, *form).out for form in ([], ["--html"]))
    assert "far from the scale's dates" in cli(empty, "explain", text, "--end", PASSING.end).out
