"""A signal is one file: it is dropped into a copy of the package, and nothing else is edited."""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from fiction import PASSING, SMALL_OUTLET, dates
from installing import run
from reading_pages import text

import tiltmeter_dagster

GULL = "fictional-iron-gull"


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def test_a_toy_signal_shows_in_the_score_the_interval_the_sweep_the_evidence_and_verify(
    unscored, published_once, tmp_path, verify
):
    package = shutil.copytree(Path(tiltmeter_dagster.__file__).parent, tmp_path / "with a toy" / "tiltmeter_dagster")
    shutil.copy(Path(__file__).parent / "data" / "toy_signal.py", package / "lean" / "signals")

    def tiltmeter(*arguments):
        return run(sys.executable, "-m", "tiltmeter_dagster", "--home", unscored.root, *arguments, cwd=package.parent)

    tiltmeter("publish", *dates(PASSING))
    before, after = published_once.release(PASSING), unscored.release(PASSING)
    old, new = ({each["outlet"]: each for each in read(folder, "ratings")["outlets"]} for folder in (before, after))
    weights = read(after, "ratings")["signal_weights"]
    assert weights["headline_length"] == pytest.approx(weights["language"] / 4, abs=1e-4)
    assert new[SMALL_OUTLET]["score"] is None
    lean = sum(weight * np.arctanh(new[GULL]["signals"][name]) for name, weight in weights.items() if weight)
    assert new[GULL]["score"] == pytest.approx(np.tanh(lean), abs=0.001)

    worker = "fictional-dockside-worker"
    assert new[worker]["ci_low"] > old[worker]["ci_low"] + 0.1 and new[worker]["ci_high"] > old[worker]["ci_high"] + 0.1
    swept = [read(folder, "sweep")["variants"][0]["scores"][worker] for folder in (before, after)]
    assert swept[1] > swept[0] + 0.1

    evidence = read(after, "evidence")["outlets"][GULL]
    shown = sum(story["part"] for story in evidence["stories"] + evidence["skipped"])
    assert evidence["by_signal"]["headline_length"] > 0
    assert shown + sum(evidence["other_parts"].values()) == pytest.approx(new[GULL]["score"], abs=0.001)
    assert "headline length (+0." in text(after / "outlets" / f"{GULL}.html")

    assert "with the signals language, headline_length, selection, first_axis" in tiltmeter("verify", after)
    assert "ratings.json differs from its recomputation" in verify(after, code=1)
