"""Small invented windows for the story measures, written story by story."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np

from tiltmeter_dagster.analyses.measures.window_data import Lean, WindowData
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.manifest import Entry, Manifest, OutletWatch, Unseen, Watch
from tiltmeter_dagster.core.window import timestamp

_START = datetime(2024, 3, 4, 0, 17, tzinfo=UTC)
MIDNIGHT = -17 / 60


def at(hour):
    return timestamp(_START + timedelta(hours=hour))


@dataclass(frozen=True)
class Piece:
    outlet: str
    hour: float | None = 0  # as the publisher gives it
    seen: float | None = None  # by default, the same
    score: float = np.nan
    path: str = "/story"
    categories: tuple[str, ...] = ()


def window_of(stories, alone=(), panel=None, unseen=None, sides=None):
    """`panel` has outlets' details. With `unseen`, each one's share and spells, the outlets were polled."""
    pieces = [*(piece for story in stories for piece in story), *alone]
    ids = sorted({piece.outlet for piece in pieces} | set(panel or ()))
    entries = [
        Entry(
            outlet=piece.outlet,
            url=f"https://{piece.outlet}.example{piece.path}",
            title=f"Harbor news {number}",
            published="" if piece.hour is None else at(piece.hour),
            observed_at=at(piece.hour if piece.seen is None else piece.seen),
            sha256="",
        )
        for number, piece in enumerate(pieces)
    ]
    watches = {}
    for outlet in ids if unseen is not None else ():
        share, spells = unseen.get(outlet, (0, []))
        watches[outlet] = OutletWatch(share, [Unseen(at(start), at(end), "down") for start, end in spells])
    numbers, scores = iter(range(len(pieces))), np.array([piece.score for piece in pieces])
    shares = np.full(len(pieces), 0.01)
    return WindowData(
        manifest=Manifest(
            snapshot_id="2024-03-04_2024-03-17",
            corpus_hash="",
            outlets=ids,
            completeness=Watch(1.0 if watches else None, watches),
            articles=entries,
        ),
        panel=Panel(outlets=[Outlet(outlet=outlet, **(panel or {}).get(outlet, {})) for outlet in ids]),
        texts=[],
        readings=[],
        stories=[[next(numbers) for _ in story] for story in stories],
        categories={number: piece.categories for number, piece in enumerate(pieces)},
        lean=Lean(
            sides=sides or {}, article_scores=scores, article_parts=np.arctanh(scores) * shares, article_shares=shares
        ),
    )
