"""What the coverage measures cost: per window, beside a cold `score`; and the series measures over six months."""

import argparse
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from common import ARCHIVE, DATA, tiltmeter
from windows import import_archive, import_window

from tiltmeter_dagster.analyses.measures.catalogue import measures_of
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.orchestration.runs import open_instance

MOST_SHARE, MOST_SERIES_SECONDS = 0.2, 120
ARCHIVE_END = "2023-06-30"


def timed(root: Path, *arguments: object) -> tuple[float, str]:
    began = time.monotonic()
    printed = tiltmeter(root, *arguments)
    return time.monotonic() - began, printed


def per_window(name: str, root: Path) -> bool:
    """The home is new, so `score` embeds every article. The measures' time is their step's, as Dagster logged it."""
    benchmark = import_window(DATA / "benchmark" / name, root)
    whole, _ = timed(root, "score", "--start", benchmark.window.start, "--end", benchmark.window.end)
    with open_instance(benchmark.home) as instance:
        run = next(run for run in instance.get_runs() if run.job_name == "score_window")
        [step] = instance.get_run_step_stats(run.run_id, ["coverage_measures"])
    # These windows have no verified ratings and cannot pass, so the measures that need a lean score do not run.
    seconds = step.end_time - step.start_time
    share = seconds / (whole - seconds)
    print(f"{name}: measures add {seconds:.1f} s to {whole - seconds:.1f} s, or {share:.0%} (at most {MOST_SHARE:.0%})")
    return share <= MOST_SHARE


def series(root: Path) -> bool:
    import_archive(root)
    names = [measure.name for measure, _ in measures_of("series")]
    for saved in Home(root).all_artifacts.glob("*/series_measures*"):
        saved.unlink()
    before = os.times().children_user
    seconds, printed = timed(root, "measures", *names, "--end", ARCHIVE_END, "--json")
    if failed := [each["measure"]["name"] for each in json.loads(printed)["measures"] if each["failed"]]:
        sys.exit(f"These failed: {', '.join(failed)}")
    working = os.times().children_user - before
    print(f"Series over six months: {seconds:.0f} s (under {MOST_SERIES_SECONDS}), with {working:.0f} s of CPU time")
    return seconds < MOST_SERIES_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("windows", nargs="*", default=["curated-2019-h2", "feeds-2026-08"], help="names of windows")
    parser.add_argument("--only", choices=["windows", "series"])
    parser.add_argument("--archive-home", type=Path, help="keep the imported archive here, for a rerun")
    arguments = parser.parse_args()
    if not ARCHIVE.exists():
        sys.exit(f"There is no archive at {ARCHIVE}. Set TILTMETER_TEST_DATA.")
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "series":
            met += [per_window(name, Path(scratch) / name) for name in arguments.windows]
        if arguments.only != "windows":
            met.append(series(arguments.archive_home or Path(scratch) / "archive"))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
