"""What events add to a cold `score` of the archive's first articles. At 100,000 it takes a quarter of an hour."""

import argparse
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from common import archive_rows, import_rows, seconds, tiltmeter
from windows import import_congress

from tiltmeter_dagster.analyses.measures.per_window import measure_window, window_data
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.software import collect_garbage_seldom
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.history import record_window
from tiltmeter_dagster.site.edition import draft_edition
from tiltmeter_dagster.site.links import WindowLinks, event_path
from tiltmeter_dagster.site.pages import page_values
from tiltmeter_dagster.site.rendering import render

MOST = 0.1


def added_by_events(home: Home, window: Window) -> dict[str, float]:
    """Seconds. The history and the measures are counted whole, though they did most of this before."""
    saved = Artifacts(home, window)
    edition, data = draft_edition(home, saved), window_data(saved)

    def pages() -> None:
        for number, event in edition.shared_events.items():
            render("event.html", links=WindowLinks(event_path(number)), event=event, **page_values(edition))
        documents.readable(edition.events)

    with saved.arguments(steps.news_events.parameters, steps.news_events.settings) as arguments:
        finding = seconds(lambda: documents.compact(steps.news_events.compute(**arguments)))
    return {
        "finding": finding,
        "pages": seconds(pages),
        "history": seconds(lambda: record_window(home, saved)),
        "measures": seconds(lambda: measure_window(data, ("blindspot_rate", "concentration", "lifespan"))),
    }


def within_target(count: int, root: Path) -> bool:
    rows = sorted(archive_rows(), key=lambda row: row["observed_at"])[:count]
    import_rows(root, "articles", rows, "--derive-panel")
    import_congress(root, ["2022.jsonl.gz", "2023.jsonl.gz"])
    window = Window(*(date.fromisoformat(rows[end]["observed_at"][:10]) for end in (0, -1)))
    whole = seconds(lambda: tiltmeter(root, "score", "--start", window.start, "--end", window.end))
    parts = added_by_events(Home.at(root), window)
    share = (added := sum(parts.values())) / (whole - added)
    spent = ", ".join(f"{name} {took:.1f} s" for name, took in parts.items())
    print(f"{count:,} articles: a cold score takes {whole:.0f} s. Events add {share:.1%} (target {MOST:.0%}): {spent}")
    return share <= MOST


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=int, nargs="*", default=[10_000, 100_000])
    collect_garbage_seldom()  # as the command does
    with TemporaryDirectory() as scratch:
        met = [within_target(count, Path(scratch, str(count))) for count in parser.parse_args().articles]
    sys.exit(0 if all(met) else "Events: MISSED")
