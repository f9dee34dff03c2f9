"""What a score was read from, and how much of its window was seen."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import pairwise

import numpy as np

from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.silences import archive_gaps
from tiltmeter_dagster.core.window import Window

SHORT_TEXT_WORDS = 100
# A score that saw less of its window is dated to the days that it saw, wherever it is shown.
_LEAST_SEEN_SHARE = 2 / 3


@dataclass(frozen=True)
class Days:
    first: date
    last: date

    @property
    def window(self) -> Window:
        return Window(self.first, self.last)


@dataclass(frozen=True)
class Basis:
    # The outlet's articles, by how much text they had after the blind read:
    headline_only: int
    short_texts: int  # a summary, as a rule
    long_texts: int
    seen_share: float  # of the window
    seen: list[Days] | None  # for imported articles: from the first to the last, less odd silences

    @property
    def days_seen(self) -> int:
        return sum(len(each.window.days) for each in self.seen or ())

    @property
    def is_partial(self) -> bool:
        return bool(self.seen) and self.seen_share < _LEAST_SEEN_SHARE


def bases_of(manifest: Manifest, words: Ints) -> dict[str, Basis]:
    outlet_of, seen_at, bases = manifest.outlet_of_article(), manifest.seen_at(), {}
    length = np.digitize(words, [1, SHORT_TEXT_WORDS])
    for place, outlet in enumerate(manifest.outlets):
        none, short, long = np.bincount(length[outlet_of == place], minlength=3).tolist()
        if watch := manifest.completeness.outlets.get(outlet):
            seen, share = None, (manifest.completeness.watched_share or 0) * (1 - watch.unseen_share)
        else:
            gaps = archive_gaps(np.sort(seen_at[outlet_of == place]).tolist())
            seen = [Days(_day(before[1]), _day(after[0])) for before, after in pairwise(gaps)]
            share = sum(len(each.window.days) for each in seen) / len(manifest.window.days)
        bases[outlet] = Basis(none, short, long, round(share, 4), seen)
    return bases


def _day(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()
