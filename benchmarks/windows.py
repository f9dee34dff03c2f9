"""The real benchmark windows, each imported into a home through the command line."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from common import ARCHIVE, DATA, tiltmeter

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window


@dataclass(frozen=True)
class Benchmark:
    folder: Path
    home: Home
    window: Window


def import_congress(root: Path, speeches: list[str]) -> None:
    tiltmeter(root, "import", "speeches", *(DATA / "congress/speeches" / name for name in speeches))
    tiltmeter(root, "import", "members", *sorted(DATA.glob("congress/voteview/HS*.csv")))


def import_statements(root: Path, last_year: int) -> None:
    years = (DATA / f"congress/statements/{year}.jsonl.gz" for year in range(last_year - 2, last_year + 1))
    tiltmeter(root, "import", "statements", *filter(Path.exists, years))


def import_archive(root: Path, *, with_statements: bool = False) -> Home:
    if not (root / "corpus.sqlite").exists():
        tiltmeter(root, "import", "articles", ARCHIVE, "--derive-panel")
        import_congress(root, ["2022.jsonl.gz", "2023.jsonl.gz"])
        if with_statements:
            import_statements(root, 2023)
    return Home.at(root)


def import_window(folder: Path, root: Path, *, with_statements: bool = False) -> Benchmark:
    about = json.loads((folder / "window.json").read_text())
    if not (root / "corpus.sqlite").exists():
        tiltmeter(root, "import", "outlets", folder / "outlets.csv")
        tiltmeter(root, "import", "articles", folder / "articles.jsonl.gz")
        import_congress(root, about["speeches"])
        if with_statements:
            import_statements(root, int(about["end"][:4]))
    return Benchmark(folder, Home.at(root), Window(*(date.fromisoformat(about[end]) for end in ("start", "end"))))


def chosen_windows(description: str | None) -> Iterator[Benchmark]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("windows", nargs="*", help="names of windows; default: all")
    parser.add_argument("--homes", type=Path, help="keep the imported windows and their vectors here, for a rerun")
    arguments = parser.parse_args()
    folders = [next(DATA.glob(f"benchmark*/{name}"), DATA / name) for name in arguments.windows] or sorted(
        path.parent for path in DATA.glob("benchmark*/*/window.json")
    )
    if not folders or not all(folder.is_dir() for folder in folders):
        sys.exit(f"No such benchmark windows under {DATA}. Set TILTMETER_TEST_DATA.")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in folders:
            print(f"Scoring {folder.name}", file=sys.stderr, flush=True)
            yield import_window(folder, (arguments.homes or Path(scratch)) / folder.name, with_statements=True)
