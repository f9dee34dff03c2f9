"""Our gaps and publishers' clocks, on real archives. Neither needs stories, so nothing is embedded."""

import gzip
import json
import os
from datetime import date
from pathlib import Path

import pytest
from fiction import store

from tiltmeter_dagster.analyses.measures.timing import HOUR, releases_of, slow_clocks
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.store.corpus.store import open_corpus

DATA = Path(os.environ.get("TILTMETER_TEST_DATA", "../shared"))

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not DATA.is_dir(), reason=f"no real data at {DATA}; set TILTMETER_TEST_DATA"),
]


def window_from(home, path, window):
    with gzip.open(DATA / path, "rt", encoding="utf-8") as lines:
        rows = [
            row for row in map(json.loads, lines) if str(window.start) <= row["observed_at"][:10] <= str(window.end)
        ]
    home = store(home, "outlets", [{"outlet": outlet} for outlet in {row["outlet"] for row in rows}])
    with open_corpus(store(home, "articles", rows).corpus_file) as corpus:
        manifest = manifest_for(corpus, home.panel, window)
    return WindowData(manifest=manifest, panel=home.panel, texts=[], readings=[], stories=[])


def test_outlets_that_the_archive_took_up_late_were_not_seen(empty):
    sight = window_from(empty, "archive/feeds-2023-h1.jsonl.gz", Window.ending(date(2023, 2, 14), 14)).sight
    assert [bool(sight[outlet].doubt) for outlet in ("npr", "washington-post", "nytimes")] == [True, True, False]


def test_the_one_feed_whose_times_are_hours_behind_is_found(empty):
    data = window_from(empty, "benchmark/feeds-2026-08/articles.jsonl.gz", Window.ending(date(2026, 8, 22), 10))
    assert [round(behind / HOUR) for behind in slow_clocks(data).values()] == [5]


def test_dates_stamped_at_noon_stand_for_their_day(empty):
    data = window_from(empty, "benchmark/curated-2019-h2/articles.jsonl.gz", Window.ending(date(2019, 12, 31), 30))
    assert {release.date_only for release in releases_of(data)} == {True}
