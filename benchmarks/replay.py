"""Replays a real fortnight through 20-item feeds on loopback, on a simulated clock, with outages.

Prints how much was captured, whether each outage was reported, and how far a three-day outage moves a score
with and without the completeness correction. Exits 1 if capture is under 99% or an outage goes unreported.
"""

import json
import random
import sys
import tempfile
from bisect import bisect_right
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from common import DATA, Answer, archive_rows, rss, serving, tiltmeter

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Manifest, OutletWatch, Unseen, Watch
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.collect.rounds import any_feed_is_due, collect_feeds
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.ingest.completeness.spells import span, spells_in
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus

WINDOW = Window.ending(date(2023, 3, 13), 14)
START, END = span(WINDOW)
FEED_LENGTH = 20
TICK = timedelta(minutes=5)  # as the schedule's
FAULTS: dict[str, Answer] = {"down": (503, {}, ""), "blocked": (200, {}, "<html>Are you a robot?</html>")}


@dataclass(frozen=True)
class Outage:
    outlet: str
    start: datetime
    end: datetime
    cause: str


class Newsstand:
    """Each outlet's feed as it stood at `now`."""

    def __init__(self, rows: list[dict[str, str]]) -> None:
        self.now, self.items = START, defaultdict(list)
        for row in sorted(rows, key=lambda row: row["observed_at"]):
            self.items[row["outlet"]].append(row)
        dice, self.outages = random.Random(0), []
        for outlet, hours in zip(sorted(self.items), [72, 2, 6, 24] * len(self.items), strict=False):
            start = START + timedelta(hours=dice.randrange(24, 240))
            self.outages.append(Outage(outlet, start, start + timedelta(hours=hours), dice.choice(list(FAULTS))))

    def outage(self, outlet: str, moment: datetime) -> Outage | None:
        return next((each for each in self.outages if each.outlet == outlet and each.start <= moment < each.end), None)

    def listed(self, outlet: str, moment: datetime) -> range:
        count = bisect_right(self.items[outlet], timestamp(moment), key=lambda row: row["observed_at"])
        return range(max(0, count - FEED_LENGTH), count)

    def reachable(self, outlet: str) -> set[int]:
        """The items that were in the feed at any instant at which it answered."""
        changes = [datetime.fromisoformat(row["observed_at"]) for row in self.items[outlet]]
        moments = [*changes, *(outage.end for outage in self.outages)]
        return {n for moment in moments if not self.outage(outlet, moment) for n in self.listed(outlet, moment)}

    def answer(self, request: BaseHTTPRequestHandler) -> Answer:
        if (outlet := request.path[1:]) not in self.items:
            return 404, {}, ""
        if outage := self.outage(outlet, self.now):
            return FAULTS[outage.cause]
        listed, rows = self.listed(outlet, self.now), self.items[outlet]
        if request.headers["If-None-Match"] == (etag := f'"{listed.stop}"'):
            return 304, {}, ""
        return 200, {"ETag": etag}, rss((f"/{outlet}/{n}", rows[n]["title"], rows[n]["summary"]) for n in listed)


def replay(root: Path, rows: list[dict[str, str]]) -> bool:
    stand = Newsstand(rows)
    with serving(stand.answer) as base:
        home = Home.at(root)
        outlets = [{"outlet": outlet, "feed": f"{base}/{outlet}"} for outlet in stand.items]
        home.panel_file.write_text(json.dumps({"outlets": outlets}))
        home.settings_file.write_text("host_pause_seconds: 0\nretry_pause_seconds: 0\nallow_private: true\n")
        with closing(WebClient(home.settings)) as web, open_corpus(home.corpus_file) as corpus:
            while stand.now < END + timedelta(hours=1):
                if any_feed_is_due(home, stand.now):
                    with suppress(TiltmeterError):
                        collect_feeds(home, web, lambda: stand.now, only_due=True)
                stand.now += TICK
            captured = {article.url for article in queries.articles(corpus, queries.ALL_TIME)}
            spells, polls = spells_in(corpus, WINDOW), corpus.execute("SELECT count(*) FROM polls").fetchone()[0]
    reachable = {f"{base}/{outlet}/{n}" for outlet in stand.items for n in stand.reachable(outlet)}
    reported = sum(
        any(s.cause == outage.cause and s.start <= outage.start and outage.end <= s.end for s in spells[outage.outlet])
        for outage in stand.outages
    )
    share = len(captured & reachable) / len(reachable)
    print(f"{len(rows):,} items of {len(stand.items)} outlets, {len(reachable):,} reachable, {polls:,} polls")
    print(f"Captured {len(captured & reachable):,} ({share:.2%}). Reported {reported} of {len(stand.outages)} outages.")
    return share >= 0.99 and reported == len(stand.outages)


def outage_effects(root: Path, rows: list[dict[str, str]]) -> None:
    """Takes three days from each outlet in turn, twice, but for what its feed would still list afterwards."""
    Home.at(root)
    (file := root / "articles.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    tiltmeter(root, "import", "articles", file, "--derive-panel")
    tiltmeter(root, "import", "speeches", *(DATA / f"congress/speeches/{year}.jsonl.gz" for year in (2022, 2023)))
    tiltmeter(root, "import", "members", *DATA.glob("congress/voteview/HS*.csv"))
    scored = evaluate(Home(root), WINDOW)
    whole = scored[steps.snapshot_manifest]

    def signals(manifest: Manifest, outlet: int) -> np.ndarray:
        found = scored.variant(snapshot_manifest=manifest)[steps.orientation]
        return np.array([found.score, found.signals["selection"]])[:, outlet]

    outages = [Unseen(*(timestamp(START + timedelta(days=day)) for day in days), "down") for days in ((2, 5), (7, 10))]
    moves = []
    for outage, (index, outlet) in product(outages, enumerate(whole.outlets)):
        during = [
            each for each in whole.articles if each.outlet == outlet and outage.start < each.observed_at <= outage.end
        ]
        if lost := set(sorted(during, key=lambda each: each.observed_at)[:-FEED_LENGTH]):
            uncorrected = replace(whole, articles=[each for each in whole.articles if each not in lost])
            corrected = replace(uncorrected, completeness=Watch(1, {outlet: OutletWatch(3 / 14, [outage])}))
            truth = signals(whole, index)
            moves.append([*abs(signals(uncorrected, index) - truth), *abs(signals(corrected, index) - truth)])
    columns = [f"{signal}, {how}" for how in ("uncorrected", "corrected") for signal in ("score", "selection")]
    print(f"\nHow far a three-day outage moves its outlet, over {len(moves)} outages:")
    print(pd.DataFrame(moves, columns=columns).agg(["mean", "max"]).T.round(3).to_string())


if __name__ == "__main__":
    fortnight = [row for row in archive_rows() if timestamp(START) <= row["observed_at"] < timestamp(END)]
    with tempfile.TemporaryDirectory() as folder:
        met = replay(Path(folder, "replay"), fortnight)
        outage_effects(Path(folder, "effects"), fortnight)
    sys.exit(0 if met else "The replay missed its target.")
