"""Compares the standing score with the fortnights of its own 90 days, on the archive's half year."""

import argparse
import tempfile
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy import RATERS, rater_values
from common import DATA
from windows import import_archive

from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.pipeline.standing import standing_score

LAST_DAYS, FORTNIGHTS = (date(2023, 4, 2), date(2023, 6, 25)), 6


def widths(ratings: Ratings) -> pd.Series:
    outlets = pd.DataFrame(map(vars, ratings.outlets)).set_index("outlet")
    return (outlets.ci_high - outlets.ci_low).dropna()


def rho(ratings: Ratings, outlets: pd.Index) -> float:
    theirs = pd.concat(map(rater_values, DATA.glob("benchmark*/feeds-2023-*"))).groupby("outlet").mean()
    ours = {outlet: score for outlet, score in ratings.scores().items() if outlet in outlets}
    return float(np.mean([spearman(ours, theirs[rater].to_dict()) for rater in RATERS]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="keep the imported archive and its vectors here, for a rerun")
    with tempfile.TemporaryDirectory() as scratch:
        home, rows = import_archive(parser.parse_args().home or Path(scratch), with_statements=True), {}
        for last in LAST_DAYS:
            windows = [Window.ending(last - timedelta(days=14 * back), 14) for back in range(FORTNIGHTS)]
            standing = evaluate(home, windows[0])[standing_score].ratings
            assert standing
            fortnights = [evaluate(home, window)[steps.ratings] for window in windows]
            ratios = pd.concat([widths(standing) / widths(each) for each in fortnights]).dropna()
            rows[standing.snapshot_id] = {
                "width over a fortnight's, median": ratios.median(),
                "the same, mean": ratios.mean(),
                "standing ρ": rho(standing, widths(standing).index),
                "standing ρ on each fortnight's outlets": np.mean([rho(standing, widths(e).index) for e in fortnights]),
                "fortnights' mean ρ": np.mean([rho(each, widths(each).index) for each in fortnights]),
            }
    print(pd.DataFrame(rows).to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
