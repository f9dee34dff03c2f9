"""How long `score` takes on 300 fictional articles spread over ten years, beside the same ones in a fortnight."""

import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from common import seconds, tiltmeter

from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.configuration.yaml_files import replace_yaml
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.times import parse_time
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.demo import world
from tiltmeter_dagster.store.corpus.records import Article
from tiltmeter_dagster.store.corpus.store import append, open_corpus

FORTNIGHT = world.PARTISAN_WINDOW
DECADE = replace(FORTNIGHT, start=date(2014, 3, 18))
ARTICLES, TARGET = 300, 1.25


def fill(root: Path, window: Window) -> None:
    home, days = Home.at(root), len(window.days)
    replace_yaml(home.panel_file, Panel(outlets=[Outlet(outlet=room.outlet) for room in world.NEWSROOMS]))
    articles = [
        Article(
            report.outlet,
            f"https://{report.outlet}.example/{number}",
            f"{window.start + timedelta(days=number * days // ARTICLES)}T12:00:00Z",
            report.text,
            "import:made-up",
        )
        for number, report in enumerate(world.news()[:ARTICLES])
    ]
    with open_corpus(home.corpus_file) as corpus:
        append(corpus, [*articles, *world.legislature()], parse_time("2024-04-01"))


def cold_score(window: Window) -> float:
    with TemporaryDirectory() as scratch:
        fill(root := Path(scratch), window)
        took = seconds(lambda: tiltmeter(root, "score", "--start", window.start, "--end", window.end))
    print(f"score, {len(window.days):,} days: {took:.1f} s", flush=True)
    return took


if __name__ == "__main__":
    times = [(cold_score(FORTNIGHT), cold_score(DECADE)) for _ in range(2)]
    short, long = map(min, zip(*times, strict=True))
    print(f"Ten years take {long / short:.2f} times a fortnight ({TARGET})")
    sys.exit(0 if long / short <= TARGET else "A sparse window: MISSED")
