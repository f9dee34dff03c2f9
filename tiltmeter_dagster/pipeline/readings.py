"""Giving the blind read its inputs: each outlet's texts, and the names by which it could be known."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.urls import is_web_address
from tiltmeter_dagster.pipeline.manifest import Entry
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text.reading import ArticleText, Reading, read_blind


@dataclass(frozen=True)
class Readings:
    articles: list[Reading]  # in the manifest's order


def read_articles(corpus: Corpus, panel: Panel, entries: Sequence[Entry]) -> list[Reading]:
    rows_of = defaultdict(list)
    for row, entry in enumerate(entries):
        rows_of[entry.outlet].append(row)
    readings: dict[int, Reading] = {}
    for outlet in panel.outlets:
        own = [entries[row] for row in rows_of[outlet.outlet]]
        texts = [ArticleText(**vars(queries.payload(corpus, each.sha256)), byline=each.byline) for each in own]
        readings.update(zip(rows_of[outlet.outlet], read_blind(texts, _own_names(outlet, own)), strict=True))
    return [readings[row] for row in range(len(entries))]


def _own_names(outlet: Outlet, entries: Sequence[Entry]) -> list[str]:
    """Never its id, which is only a label. Where the panel gives no domain, its links' usual host stands in."""
    addresses = [outlet.domain] if outlet.domain else [entry.url for entry in entries if is_web_address(entry.url)]
    hosts = Counter(urlsplit(each).hostname or "" if is_web_address(each) else each for each in addresses)
    return [outlet.name or "", max(sorted(hosts), key=hosts.__getitem__, default="")]
