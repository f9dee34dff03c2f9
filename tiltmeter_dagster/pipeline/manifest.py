"""The snapshot manifest: exactly which articles a window is scored on, without their text (D9)."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import datetime

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.hashing import rows_hash
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.ingest.completeness.watch import Watch, watch_of
from tiltmeter_dagster.lean.coverage import MIN_OUTLETS
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus


@dataclass(frozen=True)
class Entry:
    outlet: str
    url: str
    title: str
    published: str
    observed_at: str
    sha256: str
    byline: str = ""  # only so that it can be cut from the text


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format_version: int = 1
    snapshot_id: str
    notice: str = NOTICE
    corpus_hash: str
    outlets: list[str]  # the panel; every per-outlet array of the method is in this order
    completeness: Watch
    articles: list[Entry]

    @property
    def window(self) -> Window:
        return Window.from_snapshot_id(self.snapshot_id)

    def article_counts(self) -> dict[str, int]:
        counts = Counter(entry.outlet for entry in self.articles)
        return {outlet: counts[outlet] for outlet in self.outlets}

    def outlet_of_article(self) -> Ints:
        position = {outlet: index for index, outlet in enumerate(self.outlets)}
        return np.array([position[entry.outlet] for entry in self.articles], dtype=np.int64)

    def seen_at(self) -> Floats:
        return np.array([seconds(entry.observed_at) for entry in self.articles])

    def unseen_spells(self) -> list[tuple[int, float, float]]:
        return [
            (self.outlets.index(outlet), seconds(spell.start), seconds(spell.end))
            for outlet, watch in self.completeness.outlets.items()
            for spell in watch.unseen
        ]

    def exclusions(self, method: Method) -> dict[str, str]:
        """The outlets that cannot be measured, each with the reason."""
        reasons = {
            outlet: f"too few articles: {count} in this window, and a score needs {method.min_articles}"
            for outlet, count in self.article_counts().items()
            if count < method.min_articles
        }
        for outlet, watch in self.completeness.outlets.items():
            if watch.unseen_share > method.max_unseen_share:
                causes = ", ".join(sorted({spell.cause for spell in watch.unseen}))
                reasons[outlet] = (
                    f"unseen for {watch.unseen_share:.0%} of the window ({causes}), "
                    f"and a score allows {method.max_unseen_share:.0%}"
                )
        return reasons

    def eligible(self, method: Method) -> Mask:
        excluded = self.exclusions(method)
        return np.array([outlet not in excluded for outlet in self.outlets], dtype=bool)


def seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()


def list_articles(corpus: Corpus, panel: Panel, window: Window) -> list[Entry]:
    outlets = set(panel.ids)
    return [
        Entry(
            outlet=article.outlet,
            url=article.url,
            title=queries.payload(corpus, article.payload).title,
            published=article.published,
            observed_at=article.observed_at,
            sha256=article.payload,
            byline=article.byline,
        )
        for article in queries.articles(corpus, window)
        if article.outlet in outlets
    ]


def manifest_for(corpus: Corpus, panel: Panel, window: Window) -> Manifest:
    entries, watch = list_articles(corpus, panel, window), watch_of(corpus, panel.ids, window)
    return Manifest(
        snapshot_id=window.snapshot_id,
        corpus_hash=rows_hash([*map(vars, entries), asdict(watch)]),
        outlets=panel.ids,
        completeness=watch,
        articles=entries,
    )


def scorable_manifest(corpus: Corpus, panel: Panel, method: Method, manifest: Manifest) -> Manifest:
    window = manifest.window
    if (eligible := int(manifest.eligible(method).sum())) >= MIN_OUTLETS:
        return manifest
    message = (
        f"Too few outlets: {eligible} of the panel's {len(panel.ids)} have {method.min_articles} or more "
        f"articles from {window.start} to {window.end} and were seen for most of it, and scoring needs {MIN_OUTLETS}. "
    )
    if outside := sorted({article.outlet for article in queries.articles(corpus, window)} - set(panel.ids)):
        message += (
            f"The window has articles of {len(outside)} outlets outside the panel, such as {outside[0]}: "
            "set the panel with `tiltmeter import outlets FILE`. "
        )
    if days := queries.days_with_articles(corpus, panel.ids, queries.ALL_TIME):
        message += f"The panel's articles run from {days[0]} to {days[-1]}: choose with --start and --end. "
    raise NotMeasurable(message + "Add articles with `tiltmeter collect feeds` or `tiltmeter import articles FILE`.")
