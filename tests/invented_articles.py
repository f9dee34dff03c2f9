"""A window made of a few invented articles, for the measures that read text."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.analyses.measures.window_data import Lean, WindowData
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.manifest import Entry, Manifest, Watch
from tiltmeter_dagster.store.corpus.records import Payload
from tiltmeter_dagster.text.reading import Reading


@dataclass
class Piece:
    outlet: str
    body: str = ""
    title: str = "News from the isles"
    summary: str = ""
    hour: int = 12
    read_as: str | None = None  # where the blind read differs from the stored text


def one_story(pieces, members=(), sides=None, days="2019-04-01_2019-04-14"):
    outlets = sorted({piece.outlet for piece in pieces})
    entries = [
        Entry(piece.outlet, f"https://isles.example/{number}", piece.title, at, "2019-04-03T00:00:00Z", "")
        for number, piece in enumerate(pieces)
        for at in [f"2019-04-02T{piece.hour:02}:00:00Z"]
    ]
    watch = Watch(None, {})
    return WindowData(
        manifest=Manifest(snapshot_id=days, corpus_hash="", outlets=outlets, completeness=watch, articles=entries),
        panel=Panel(fictional=True, outlets=[Outlet(outlet=outlet) for outlet in outlets]),
        texts=[Payload(piece.title, piece.summary, piece.body) for piece in pieces],
        readings=[Reading(piece.title, piece.read_as or piece.body or piece.summary) for piece in pieces],
        stories=[range(len(pieces))],
        members=members,
        lean=sides and Lean(sides=sides, article_scores=np.zeros(len(pieces))),
    )


def findings(measure, data, by):
    [table] = [table for table in measure.of_window(data) if table.by == by]
    return table.findings
