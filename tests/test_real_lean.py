"""`lean` on a real window, whose speeches are those of the ready scale."""

import gzip
import io
import json
import zipfile

import pandas as pd
import pytest
from common import DATA
from lean_alone import FLOOR, each_alone
from windows import import_window

from tiltmeter_dagster.analyses.studies.scales import scale_for
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.scale_file import ready_scale
from tiltmeter_dagster.pipeline.sweep import scores_of

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not DATA.is_dir(), reason=f"no real data at {DATA}; set TILTMETER_TEST_DATA"),
]


def unpacked(scale):
    with zipfile.ZipFile(io.BytesIO(scale.content)) as archive:
        return {name: archive.getinfo(name).CRC for name in archive.namelist()}


def test_the_ready_scale_is_what_this_code_builds_and_outlets_alone_agree_with_the_panel(tmp_path, share_vectors):
    benchmark = import_window(DATA / "benchmark" / "feeds-2026-08", tmp_path / "home")
    share_vectors(benchmark.home)
    own = scale_for(benchmark.home, benchmark.window.end)
    assert own.source == "home"
    assert unpacked(own.scale) == unpacked(ready_scale()), "run `make ready-scale`"

    with gzip.open(benchmark.folder / "articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        alone = each_alone(benchmark, list(map(json.loads, lines)), own).score
    full = pd.Series(scores_of(evaluate(benchmark.home, benchmark.window)))
    assert alone.count() == len(full) and alone.corr(full, "spearman") >= FLOOR
