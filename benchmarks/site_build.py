"""The site of a real window of over 10,000 articles: its weight, and a release added to a year beside the first.

The window is released in a scratch home, against reference values that are made up from its own scores.
The year is that release again, under the dates of each of the weeks before it. Its site takes 5 GB in TMPDIR.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

from common import DATA, archive_rows, import_rows, made_up_references, seconds, tiltmeter
from windows import import_window

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.formats.seal import CHECKSUMS, listed_hashes
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.site.building import build_site
from tiltmeter_dagster.site.pages import derived_files
from tiltmeter_dagster.store.listing import releases

START, END = "2023-02-28", "2023-03-15"
MOST_BYTES, MOST_TIMES, WEEKS, TRIES = 200_000, 2, 52, 3


def real_release(root: Path, vectors: Path | None = None) -> Path:
    home = import_window(DATA / "benchmark" / "feeds-2023-03", root).home
    if vectors:
        home.vectors_file.symlink_to(vectors.resolve())
    import_rows(root, "articles", [row for row in archive_rows() if "2023-03-14" <= row["observed_at"][:10] <= END])
    home.method_file.write_text("version: 1\nsweep: {story_control: [0]}\n")
    home.settings_file.write_text("release_dossiers: false\n")
    dates = ("--start", START, "--end", END)
    outlets = json.loads(tiltmeter(root, "score", *dates, "--json"))["outlets"]
    import_rows(
        root, "ratings", made_up_references({each["outlet"]: each["score"] for each in outlets if each["score"]})
    )
    tiltmeter(root, "publish", *dates)
    return releases(home)[0].folder


def add_release(home: Home, release: Path, weeks_earlier: int) -> None:
    """Not signed, since the site checks only hashes."""
    ratings = documents.read(Ratings, release / "ratings.json")
    window = Window(*(day - timedelta(weeks=weeks_earlier) for day in (ratings.window.start, ratings.window.end)))
    folder = shutil.copytree(release, home.release(window), copy_function=os.link)
    dated = documents.readable(replace(ratings, snapshot_id=window.snapshot_id))
    write_atomically(folder / "ratings.json", dated)  # which replaces the link, and leaves the original alone
    listed = (folder / CHECKSUMS).read_text().replace(listed_hashes(folder)["ratings.json"], sha256(dated))
    write_atomically(folder / CHECKSUMS, listed.encode())


def seconds_to_add(home: Home, release: Path, weeks_earlier: int) -> float:
    add_release(home, release, weeks_earlier)
    return seconds(lambda: build_site(home))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", type=Path, help="a vectors.sqlite to borrow, which saves embedding")
    parser.add_argument("--release", type=Path, help="a release's folder to use, which saves scoring")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        given = arguments.release or real_release(Path(scratch, "scored"), arguments.vectors)
        release = shutil.copytree(given, Path(scratch, given.name))  # hard links cannot cross disks
        contents = read_contents(release)
        pages = seconds(lambda: derived_files(contents))
        home = Home.at(Path(scratch, "year"))
        for week in range(WEEKS):
            add_release(home, release, TRIES + week)
        build_site(home)
        # In turns, so that other work on the machine slows both alike.
        tries = [
            [seconds_to_add(each, release, week) for each in (Home.at(Path(scratch, f"first {week}")), home)]
            for week in reversed(range(TRIES))
        ]
        first, later = map(median, zip(*tries, strict=True))
        front = sum((home.site / name).stat().st_size for name in ("index.html", "style.css", "lookup.js"))
    print(f"{len(contents.manifest.articles):,} articles, {len(contents.evidence.stories):,} stories")
    print(f"Drawing the release's own pages: {pages:.1f} s")
    print(
        f"Adding it to the site: {first:.1f} s as the first, {later:.1f} s after {WEEKS}, or {later / first:.2f} times"
    )
    print(f"The front page, with its style sheet and script: {front / 1000:.0f} kB")
    sys.exit("A target was missed." if later > MOST_TIMES * first or front > MOST_BYTES else 0)


if __name__ == "__main__":
    main()
