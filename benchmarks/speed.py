"""How fast `score` and `backfill` are, each beside the plain recipe as it ran on this machine just before."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path

import speed_stages
from common import DATA, seconds, tiltmeter
from windows import import_archive, import_window

from tiltmeter_dagster.orchestration.backfill import stretches_of_days, windows_ending
from tiltmeter_dagster.pipeline.days import embed_by_day

WINDOW = DATA / "benchmark" / "feeds-2023-03"
BACKFILL = (date(2023, 2, 1), date(2023, 6, 30))


def report(what: str, took: float, ratio: str, met: bool) -> bool:
    print(f"{what}: {took:.1f} s, {ratio}{'' if met else ': MISSED'}", flush=True)
    return met


def plain_seconds() -> float:
    recipe = [sys.executable, str(DATA / "benchmark" / "baseline.py"), "plain", str(WINDOW)]
    took = seconds(lambda: subprocess.run(recipe, check=True, capture_output=True))
    print(f"The plain recipe on {WINDOW.name}: {took:.1f} s", flush=True)
    return took


def scoring(root: Path, plain: float) -> bool:
    benchmark = import_window(WINDOW, root)
    dates = ("--start", benchmark.window.start, "--end", benchmark.window.end)
    cold, again = (seconds(lambda: tiltmeter(root, "score", *dates)) for _ in range(2))
    return all(
        [
            report("score, cold", cold, f"{plain / cold:.2f} times as fast (2.5)", plain / cold >= 2.5),
            report("score, again", again, f"{plain / again:.0f} times as fast (50)", plain / again >= 50),
        ]
    )


def backfill(root: Path, plain: float) -> bool:
    """Only the vectors are there beforehand."""
    home = import_archive(root)
    windows = windows_ending(*BACKFILL, 1, home.method.window_days)
    for window in windows + stretches_of_days(windows):
        embed_by_day(home, window)
    for folder in (home.drafts, home.step_cache, home.history, home.artifacts(windows[0]).parent):
        shutil.rmtree(folder, ignore_errors=True)
    took = seconds(lambda: tiltmeter(root, "backfill", "--start", BACKFILL[0], "--end", BACKFILL[1]))
    scored = len(list(home.drafts.glob("*/draft.json")))
    each = took / scored
    met = scored == len(windows) and each <= plain / 30
    return report(f"backfill, for each of {scored} windows", each, f"1/{plain / each:.0f} of plain (1/30)", met)


def alone(name: str) -> bool:
    return not subprocess.run([sys.executable, Path(__file__).with_name(f"speed_{name}.py")], check=False).returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["score", "embedding", "clustering", "status", "sparse", "stages", "backfill"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--archive-home", type=Path, help="keep the archive here. `backfill` reuses its vectors")
    arguments = parser.parse_args()
    plain = plain_seconds() if {"score", "backfill"} & set(arguments.only) else 0
    with tempfile.TemporaryDirectory() as scratch:
        archive = arguments.archive_home or Path(scratch) / "archive"
        own: dict[str, Callable[[], bool]] = {
            "score": lambda: scoring(Path(scratch) / "window", plain),
            "stages": lambda: speed_stages.stages(archive, Path(scratch) / "many"),
            "backfill": lambda: backfill(archive, plain),
        }
        met = [own[part]() if part in own else alone(part) for part in arguments.only]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
