"""`lean` against a cold `score` of 10,000 articles, and its time and memory up to a million. Exits 1 at a miss."""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
from itertools import count, islice
from pathlib import Path

from common import DATA, command, seconds, tiltmeter
from windows import import_window

MOST_OF_A_SCORE, MOST_GIGABYTES, MOST_GROWTH = 0.2, 4, 1.25
WINDOW, WITH_BODIES = DATA / "benchmark/feeds-2023-03", DATA / "benchmark/web-2019-04"


def cost(home: Path, file: Path) -> tuple[float, float]:
    """CPU seconds and gigabytes."""
    run = subprocess.Popen(
        command(home, "lean", file, "--by", "outlet", "--by", "week", "--csv"), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"lean failed on {file}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6


def write_many(path: Path, size: int) -> Path:
    """A real window with bodies again and again, each time under new outlets' names, so that none is a copy."""
    with gzip.open(WITH_BODIES / "articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    again = (row | {"outlet": f"{row['outlet']}-{turn}"} for turn in count() for row in rows)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in islice(again, size))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", type=int, default=1_000_000)
    largest = parser.parse_args().largest
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        window = import_window(WINDOW, scratch / "window")
        days = ("--start", window.window.start, "--end", window.window.end)
        scoring = seconds(lambda: tiltmeter(window.home.root, "score", *days))
        quick = seconds(lambda: tiltmeter(scratch / "empty", "lean", WINDOW / "articles.jsonl.gz"))
        print(f"lean {quick:.1f} s, a cold score {scoring:.1f} s: {quick / scoring:.2f} of it", flush=True)
        rates = []
        for size in (largest // 10, largest):
            took, memory = cost(scratch / "empty", write_many(scratch / "many.jsonl", size))
            rates.append(took / size)
            print(f"{size:,} articles: {took:.0f} CPU seconds, {memory:.2f} GB", flush=True)
    print(f"An article costs {rates[1] / rates[0]:.2f} times as much among ten times as many.")
    if quick / scoring > MOST_OF_A_SCORE or memory > MOST_GIGABYTES or rates[1] / rates[0] > MOST_GROWTH:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
