"""Prints what the series measures cost on the archive, what they find once it is shifted, and how its topics hold."""

import argparse
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
from common import ARCHIVE, archive_rows, tiltmeter

from tiltmeter_dagster.analyses.measures.catalogue import lead_lag, measures_of, precedence
from tiltmeter_dagster.analyses.measures.findings import Finding, Table
from tiltmeter_dagster.analyses.measures.over_time.cross_correlation import MOST_WEEKS_APART
from tiltmeter_dagster.analyses.measures.over_time.data import SeriesData
from tiltmeter_dagster.analyses.measures.over_time.granger import MOST_LAGS
from tiltmeter_dagster.analyses.measures.series import series_data
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window

WINDOW = Window.ending(date(2023, 6, 30), 14)
# Two outlets shifted by nearly the same number of days still cover the same events, now truly one after the other.
REACH_IN_DAYS = {lead_lag: 7 * MOST_WEEKS_APART + 6, precedence: MOST_LAGS + 1}


def import_archive(root: Path) -> Home:
    if not (root / "corpus.sqlite").exists():
        root.mkdir(parents=True, exist_ok=True)
        (outlets := root / "outlets.csv").write_text(
            "\n".join(["outlet", *sorted({row["outlet"] for row in archive_rows()})])
        )
        tiltmeter(root, "import", "outlets", outlets)
        tiltmeter(root, "import", "articles", ARCHIVE)
    return Home.at(root)


def shifted(data: SeriesData, shifts: np.ndarray) -> SeriesData:
    """Each outlet's days moved round a circle, with its gaps."""

    def rolled(rows: np.ndarray) -> np.ndarray:
        return np.array([np.roll(row, shift) for row, shift in zip(rows, shifts, strict=True)])

    topics = [replace(topic, articles=rolled(topic.articles)) for topic in data.topics]
    return replace(data, articles=rolled(data.articles), seen=rolled(data.seen), find_topics=lambda: topics)


def pairs_found(tables: list[Table]) -> list[Finding]:
    return [each for table in tables if table.by != "topic" for each in table.findings if each.outcome == "measured"]


def trial(data: SeriesData, seed: int) -> Iterator[dict[str, object]]:
    days = len(data.period.days)
    shifts = np.random.default_rng(seed).integers(days, size=len(data.outlets))
    shift_of = {outlet.outlet: shift for outlet, shift in zip(data.outlets, shifts, strict=True)}
    for measure, reach in REACH_IN_DAYS.items():
        tables = measure.of_series(shifted(data, shifts))
        apart = [abs(shift_of[each.outlet] - shift_of[each.details["other_outlet"]]) for each in pairs_found(tables)]
        yield {
            "measure": measure.MEASURE.name,
            "seed": seed,
            "tested": sum(each.details["pairs_tested"] for each in tables[-1].findings),
            "found": len(apart),
            "found beyond reach": sum(reach < each < days - reach for each in apart),
        }


def agreement(data: SeriesData, earlier: SeriesData) -> np.ndarray:
    """For each topic, the best correlation of its daily counts with those of a topic of an earlier period."""
    moved = (data.period.end - earlier.period.end).days
    ours = np.array([topic.articles.sum(axis=0)[:-moved] for topic in data.topics])
    theirs = np.array([topic.articles.sum(axis=0)[moved:] for topic in earlier.topics])
    return np.corrcoef(ours, theirs)[: len(ours), len(ours) :].max(axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--home", type=Path, help="keep the imported archive here, for a rerun")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = import_archive(arguments.home or Path(scratch))
        began, cpu = time.perf_counter(), time.process_time()
        data = series_data(home, WINDOW)
        for measure, of_series in measures_of("series"):
            print(
                measure.name,
                {table.by: dict(Counter(each.outcome for each in table.findings)) for table in of_series(data)},
            )
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{time.perf_counter() - began:.0f} s, {time.process_time() - cpu:.0f} s of CPU, {memory} MB")
        placed = sum(topic.articles.sum() for topic in data.topics) / data.articles[data.seen].sum()
        print(f"{len(data.topics)} topics hold {placed:.0%} of the articles", flush=True)

        held = agreement(data, series_data(home, Window.ending(WINDOW.end - timedelta(days=7), 14)))
        print(f"A week earlier: median correlation {np.median(held):.2f}, and {(held >= 0.9).sum()} at 0.9 or more")
    rows = pd.DataFrame([row for seed in range(arguments.seeds) for row in trial(data, seed)])
    print(rows.drop(columns="seed").groupby("measure").agg(["mean", "max"]).to_string(float_format="{:.2f}".format))


if __name__ == "__main__":
    main()
