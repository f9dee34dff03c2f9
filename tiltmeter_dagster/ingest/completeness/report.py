"""Completeness for people: a line for each outlet and day, and the share of its sitemap that we captured."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.urls import page_key
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.completeness.spells import span, spells_in, total
from tiltmeter_dagster.store.corpus import poll_log
from tiltmeter_dagster.store.corpus.store import Corpus

_SHARE_IN_A_SECTION = 0.8


@dataclass(frozen=True)
class OutletDay:
    outlet: str
    day: str
    articles: int
    state: str  # seen, published nothing, could not look, or not measured
    hours_unseen: float | None
    causes: str  # also of outages that lost nothing


@dataclass(frozen=True)
class Capture:
    section: str
    listed: int
    captured: int


def outlet_days(corpus: Corpus, panel: Panel, window: Window, now: datetime) -> Iterator[OutletDay]:
    spells, counts = spells_in(corpus, window), poll_log.daily_counts(corpus, window)
    imported = poll_log.imported_spans(corpus, window)
    for outlet in panel.ids:
        first_import, last_import = imported.get(outlet, ("", ""))
        for day in window.days:
            start, end = span(Window(day, day))
            end, articles = max(start, min(end, now)), counts.get((outlet, str(day)), 0)
            if outlet not in spells or first_import[:10] <= str(day) <= last_import[:10]:
                yield OutletDay(outlet, str(day), articles, "not measured", None, "")
                continue
            today = [spell for spell in spells[outlet] if spell.start < end and spell.end > start]
            unseen = total(((spell.start, spell.end) for spell in today if spell.lost), start, end)
            state = "could not look" if unseen else "seen" if articles else "published nothing"
            causes = ", ".join(sorted({spell.cause for spell in today}))
            yield OutletDay(outlet, str(day), articles, state, round(unseen / timedelta(hours=1), 2), causes)


def sitemap_capture(corpus: Corpus, outlet: Outlet, window: Window) -> Capture | None:
    """Counts only what was published since collection began: no feed could have shown us the rest."""
    if not outlet.sitemap:
        return None
    since = max(poll_log.first_poll_time(corpus) or "", timestamp(span(window)[0]))
    around = Window(window.start - timedelta(days=2), window.end + timedelta(days=2))
    ours = {
        page_key(url) for feed in outlet.feeds for url, _ in poll_log.listed_urls(corpus, outlet.outlet, feed, around)
    }
    section = outlet.section or _common_section([path for _, path, _ in ours])
    in_section = outlet.model_copy(update={"section": section}).is_in_section
    theirs = poll_log.listed_urls(corpus, outlet.outlet, outlet.sitemap, window)
    listed = {page_key(url) for url, published in theirs if published >= since and in_section(url)}
    return Capture(section, len(listed), len(listed & ours)) if listed else None


def _common_section(paths: list[str]) -> str:
    """The deepest folder that nearly all of the feed's links share, else the whole site."""
    folders = Counter(part for path in paths for part in dict.fromkeys(path.split("/")[1:-1]) if not part.isdigit())
    common = [folder for folder, times in folders.items() if times >= _SHARE_IN_A_SECTION * len(paths)]
    return f"/{common[-1]}/" if common else "/"
