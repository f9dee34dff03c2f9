"""The snapshot manifest: exactly which articles a window is scored on, without their text (D9)."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.window import Window


def article_id(outlet: str, url: str) -> str:
    """The same in every window and every home, and for every version of the article's text."""
    return content_hash([outlet, url])[:16]


@dataclass(frozen=True)
class Unseen:
    start: str
    end: str
    cause: str


@dataclass(frozen=True)
class OutletWatch:
    unseen_share: float  # of the time in which any outlet was seen
    unseen: list[Unseen]


@dataclass(frozen=True)
class Watch:
    """Imported archives have no polls, so their completeness is not measured: None, and no entry."""

    watched_share: float | None  # of the window, in which any outlet was seen
    outlets: dict[str, OutletWatch]


@dataclass(frozen=True)
class Entry:
    outlet: str
    url: str
    title: str
    published: str
    observed_at: str
    sha256: str
    byline: str = ""  # only so that it can be cut from the text

    @property
    def id(self) -> str:
        return article_id(self.outlet, self.url)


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
