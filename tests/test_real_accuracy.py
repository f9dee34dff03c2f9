"""The agreement with the raters on three real windows, so that a loss of it cannot land unseen."""

from statistics import fmean

import pandas as pd
import pytest
from accuracy import agreement
from common import DATA
from windows import import_window

from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.sweep import scores_of

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not DATA.is_dir(), reason=f"no real data at {DATA}; set TILTMETER_TEST_DATA"),
]

# Two with bodies and one without, on the floor alone: statements take minutes to import.
# Other tests embed the last two anyway. docs/accuracy.md has their figures.
WINDOWS = ("curated-2019-h2", "feeds-2026-08", "web-2019-04")
FLOOR = 0.795


def test_the_mean_rho_of_three_windows_holds(tmp_path, share_vectors):
    rhos = []
    for name in WINDOWS:
        benchmark = import_window(DATA / "benchmark" / name, tmp_path / name)
        share_vectors(benchmark.home)
        scores = scores_of(evaluate(benchmark.home, benchmark.window))
        assert list(scores) == benchmark.home.panel.ids
        rhos += agreement(benchmark, pd.Series(scores)).values()
    assert fmean(rhos) >= FLOOR, rhos
