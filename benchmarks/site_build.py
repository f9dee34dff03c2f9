"""How long the pages and the site take for a real window of over 10,000 articles, beside the time to score it.

The window is released in a scratch home, against reference values that are made up from its own scores.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

from common import DATA, archive_rows, import_rows, made_up_references, seconds, tiltmeter
from windows import import_window

from tiltmeter_dagster.core.files import staged_folder
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.site.building import build_site
from tiltmeter_dagster.site.chart_image import as_png
from tiltmeter_dagster.site.pages import derived_files
from tiltmeter_dagster.store.listing import releases

START, END = "2023-02-28", "2023-03-15"
MOST_SECONDS, MOST_BYTES = 10, 200_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", type=Path, help="a vectors.sqlite to borrow, which saves embedding")
    vectors = parser.parse_args().vectors
    with tempfile.TemporaryDirectory() as scratch:
        home = import_window(DATA / "benchmark" / "feeds-2023-03", Path(scratch)).home
        if vectors:
            home.vectors_file.symlink_to(vectors.resolve())
        import_rows(
            home.root, "articles", [row for row in archive_rows() if "2023-03-14" <= row["observed_at"][:10] <= END]
        )
        home.method_file.write_text("version: 1\nsweep: {story_control: [0]}\n")
        dates, printed = ("--start", START, "--end", END), []
        scoring = seconds(lambda: printed.append(tiltmeter(home.root, "score", *dates, "--json")))
        scores = {each["outlet"]: each["score"] for each in json.loads(printed[0])["outlets"] if each["score"]}
        import_rows(home.root, "ratings", made_up_references(scores))
        tiltmeter(home.root, "publish", *dates)
        contents = read_contents(releases(home)[0].folder)

        def write_pages() -> None:
            files = derived_files(contents)
            with staged_folder(home.staging, files | {"chart.png": as_png(files["chart.svg"])}):
                pass

        shutil.rmtree(home.site)
        pages, site, again = seconds(write_pages), seconds(lambda: build_site(home)), seconds(lambda: build_site(home))
        front = sum((home.site / name).stat().st_size for name in ("index.html", "style.css"))
    print(f"{len(contents.manifest.articles):,} articles, {len(contents.evidence.stories):,} stories")
    print(f"The release's pages: {pages:.1f} s. The site around them: {site:.1f} s.")
    print(f"Together {(pages + site) / scoring:.2f} of the {scoring:.0f} s that `score` took.")
    print(f"The site again, with the release already in it: {again:.1f} s. The front page: {front / 1000:.0f} kB.")
    sys.exit(pages + site > MOST_SECONDS or front > MOST_BYTES)


if __name__ == "__main__":
    main()
