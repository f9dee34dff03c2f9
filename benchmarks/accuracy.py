"""Scores the real benchmark windows, and prints Spearman's ρ against both raters, whole and with each part left out.

The data is found through TILTMETER_TEST_DATA (default ../shared). Its reference values are second-hand,
so they can pass no gate. Exits 1 if the score's mean over all ten windows is under the floor.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from common import tiltmeter
from windows import Benchmark, chosen_windows

from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.validation.gate import MIN_RHO

FLOOR, WINDOWS = 0.76, 10
RATERS = ["allsides", "adfontes"]
WHOLE = "The score"
METHOD_2 = {
    **{"statement_days": 0, "phrases": "stem_pairs", "false_discovery_rate": 1, "read_furniture": True},
    **{"match_depths": False, "story_control": 0.5, "max_story_pull": 0.1, "widen_small_samples": False},
}
SETTINGS_OFF: dict[str, dict[str, object]] = {
    "Method 2": METHOD_2,
    "No statements": {"statement_days": 0},
    "Every phrase, beyond chance or not": {"false_discovery_rate": 1},
    "Weights not sharpened": {"phrase_power": 1},
    "No words near a party's name": {"party_name_credit": 0},
    "Headline and lede only": {"read_words": 40},
    "No allowance for depth": {"match_depths": False},
    "No allowance for the subjects": {"max_subject_factor": 1},
    "No allowance for the story": {"story_control": 0},
    "One story pulls by 0.1 at most": {"max_story_pull": 0.1},
}
WITH_INTERVALS = (WHOLE, "Method 2", "No statements")


def designs(benchmark: Benchmark) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each outlet's score and, for some designs, its interval."""
    home, window = benchmark.home, benchmark.window
    ratings = json.loads(tiltmeter(home.root, "score", "--start", window.start, "--end", window.end, "--json"))
    outlets = pd.json_normalize(ratings["outlets"]).set_index("outlet")
    print(f"  weight of selection {ratings['orientation']['selection_weight']}, {ratings['checks']}", file=sys.stderr)
    yield WHOLE, outlets
    for name in ("language", "selection", "first_axis"):
        yield f"{name.replace('_', ' ').capitalize()} alone", pd.DataFrame({"score": outlets[f"signals.{name}"]})

    whole = evaluate(home, window)
    for name, settings in SETTINGS_OFF.items():
        part = whole.variant(home.method.model_copy(update=settings))
        found = {"score": part[steps.orientation].score}
        if name in WITH_INTERVALS:
            found |= {"ci_low": part[steps.bootstrap_cis].low, "ci_high": part[steps.bootstrap_cis].high}
        yield name, pd.DataFrame(found, home.panel.ids)


def rater_values(folder: Path) -> pd.DataFrame:
    return pd.read_csv(folder / "ratings.csv").pivot(index="outlet", columns="rater", values="value")


def agreement(benchmark: Benchmark, scores: pd.Series) -> dict[str, float]:
    theirs = rater_values(benchmark.folder)
    return {rater: spearman(scores.dropna().to_dict(), theirs[rater].to_dict()) for rater in RATERS}


def ends(benchmark: Benchmark, found: pd.DataFrame) -> dict[str, int]:
    """Of the outlets that AllSides calls Left or Right, how many have their whole interval on either side."""
    if "ci_low" not in found:
        return {}
    theirs = rater_values(benchmark.folder).allsides.reindex(found.index)
    side = (theirs * ((found.ci_low > 0).astype(int) - (found.ci_high < 0)))[theirs.abs() == 2]
    return {"ends": len(side), "own side": (side > 0).sum(), "wrong side": (side < 0).sum()}


def main() -> None:
    rows = []
    for benchmark in chosen_windows(__doc__):
        for design, found in designs(benchmark):
            row = {"design": design, "window": benchmark.folder.name, "unscored": found.score.isna().sum()}
            rows.append(row | agreement(benchmark, found.score) | ends(benchmark, found))
    table = pd.DataFrame(rows).assign(mean=lambda each: each[RATERS].mean(axis=1, skipna=False))
    by_design = table.assign(passes=table[RATERS].min(axis=1) >= MIN_RHO).groupby("design", sort=False)
    totals = by_design[["passes", "unscored", "ends", "own side", "wrong side"]].sum().astype(int)
    cells = table.pivot(index="design", columns="window", values="mean").loc[totals.index]
    means = pd.DataFrame({"mean": cells.mean(axis=1, skipna=False), "feeds": cells.filter(like="feeds").mean(axis=1)})
    print("Mean ρ against AllSides and Ad Fontes. `passes` counts the windows at 0.7 against both.\n")
    print(pd.concat([cells, means, totals], axis=1).to_string(float_format="{:.3f}".format))
    if len(cells.columns) == WINDOWS and not means["mean"][WHOLE] >= FLOOR:
        sys.exit(f"The score's mean is under the floor of {FLOOR}.")


if __name__ == "__main__":
    main()
