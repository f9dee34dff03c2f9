"""One real window, through the documented commands. Reference values marked verified here are made up."""

import csv
import gzip
import json
import os
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import clustering
import numpy as np
import pytest
import trials
from common import made_up_references
from feeds import entries
from fiction import QUICK_METHOD, store
from govinfo import serve_congress, stored_speeches
from installing import install, run
from releasing import forge_array, released

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.evaluation import evaluate

DATA = Path(os.environ.get("TILTMETER_TEST_DATA", "../shared"))
WINDOW = DATA / "benchmark" / "feeds-2026-08"
SNAPSHOT = "2026-08-13_2026-08-22"
DATES = ("--start", "2026-08-13", "--end", "2026-08-22")

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not WINDOW.is_dir(), reason=f"no real data at {DATA}; set TILTMETER_TEST_DATA"),
]


def shuffled(path, folder):
    lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    random.Random(0).shuffle(lines)
    (folder / path.stem).write_bytes(b"".join(lines))
    return folder / path.stem


def test_a_real_window_is_scored_reproducibly_and_gated(cli, tmp_path, share_vectors):
    home, other = Home.at(tmp_path / "home"), Home.at(tmp_path / "other")
    speeches = [DATA / "congress" / "speeches" / f"{year}.jsonl.gz" for year in (2025, 2026)]
    for each, prepare in ((home, lambda path: path), (other, lambda path: shuffled(path, tmp_path))):
        cli(each, "import", "outlets", WINDOW / "outlets.csv")
        cli(each, "import", "ratings", WINDOW / "ratings.csv")
        cli(each, "import", "members", DATA / "congress" / "voteview" / "HS119_members.csv")
        cli(each, "import", "articles", prepare(WINDOW / "articles.jsonl.gz"))
        cli(each, "import", "speeches", *map(prepare, speeches))
        share_vectors(each)

    cold = cli(home, "score", *DATES, "--json", "--peek").out
    peek = json.loads(next(home.drafts.glob("*/validation-peek-*")).read_text())
    assert [(rater["n"], rater["rho"] > 0.45) for rater in peek["raters"]] == [(25, True)] * 2
    assert cli(other, "score", *DATES, "--json").out == cold

    scores = {rating["outlet"]: rating["score"] for rating in json.loads(cold)["outlets"]}
    assert "0 have a verified value" in cli(home, "publish", *DATES, code=3).err
    store(home, "ratings", made_up_references(scores, -1))
    assert "Ad Fontes: ρ = -1.000 over 25 outlets" in cli(home, "publish", *DATES, code=3).err
    assert released(home) == []
    store(home, "ratings", made_up_references(scores, +1))
    home.method_file.write_text(QUICK_METHOD)
    cli(home, "publish", *DATES)
    assert (home.releases / SNAPSHOT / "ratings.json").read_text() == cold

    release = shutil.copytree(home.releases, tmp_path / "elsewhere") / SNAPSHOT
    assert "the same byte for byte" in run(
        install(tmp_path, "git"), "--home", "nowhere", "verify", release, cwd=tmp_path
    )
    assert_holds_no_text(release)
    forge_array(release / "inputs" / "vectors.npz", "meanings", np.negative)
    assert "vectors.npz was changed" in cli(other, "verify", release, code=1).err

    measured = evaluate(home, Window.from_snapshot_id(SNAPSHOT)).variant(
        home.method.with_setting("bootstrap_rounds", 300)
    )
    assert trials.mirror_correlation(measured) < -0.95
    assert 0.7 < np.sqrt(np.mean(trials.gaps_between_halves(measured, 3) ** 2)) < 1.3
    assert trials.apart_with_articles_shuffled(measured, 12).mean() <= 0.05


def assert_holds_no_text(release):
    """But for the measures' quotes, which have twenty words at most."""
    texts = (path for path in release.rglob("*.*") if path.suffix not in (".npz", ".png"))
    published = b"\n".join(path.read_bytes() for path in texts).decode()
    rows = list(map(json.loads, gzip.decompress((WINDOW / "articles.jsonl.gz").read_bytes()).splitlines()))
    headlines = "\n".join(row["title"] for row in rows)  # a summary may quote another article's
    passages = [" ".join(words[34:55]) for row in rows if len(words := row["summary"].split()) > 55]
    assert len(passages) > 500
    assert [passage for passage in passages[::5] if passage in published and passage not in headlines] == []


def test_story_clustering_agrees_with_editors_round_ups(empty):
    assert clustering.round_ups_f1(empty, empty.method) >= clustering.FLOOR


def test_recorded_feeds_yield_their_items(empty, server):
    for feed in csv.DictReader((DATA / "feeds" / "index.csv").read_text().splitlines()):
        found = entries(empty, server, (DATA / "feeds" / feed["file"]).read_bytes())
        assert len(found) == int(feed["items"]), feed["file"]
        assert not any("<" in entry.summary or "/~r/" in entry.url for entry in found), feed["file"]


def test_recorded_packages_become_speeches(cli, empty, server):
    packages = {
        folder.name: {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*")}
        for folder in (DATA / "congress" / "record").iterdir()
    }
    serve_congress(empty, server, packages, years=range(2005, 2026))
    for path in (DATA / "congress" / "voteview").glob("HS*"):
        server.answer(f"/static/data/out/members/{path.name}", path.read_bytes())
    cli(empty, "collect", "congress", "--allow-private", "--start", "2005-07-01", "--end", "2025-12-31")
    found = stored_speeches(empty)
    without_party = [speaker for speaker, party, _ in found if not party]
    print(f"{len(found)} speeches; no party: {Counter(without_party)}")
    assert len(found) > 900
    assert len(without_party) / len(found) < 0.025
    assert "Cipollone" in without_party
    assert not any(re.search("The (SPEAKER|PRESIDING OFFICER|CHIEF JUSTICE|Clerk read)", text) for *_, text in found)
