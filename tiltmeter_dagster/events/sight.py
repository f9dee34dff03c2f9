"""Whether we saw enough of each outlet to say what it left out. A gap of ours is no choice of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from tiltmeter_dagster.core.manifest import Manifest, seconds
from tiltmeter_dagster.ingest.completeness.spells import FROZEN_AFTER

# An archive's silence is a gap if it is also this many times the outlet's mean time between articles.
_ODD_SILENCE = 10


@dataclass(frozen=True)
class Sight:
    gaps: list[tuple[float, float]]
    doubt: str | None  # why we cannot be said to have seen the outlet at all

    def covers(self, start: float, end: float) -> bool:
        return not any(opens < end and start < closes for opens, closes in self.gaps)


def archive_gaps(times: Sequence[float]) -> list[tuple[float, float]]:
    """An archive has no record of its polls, so only an outlet's sorted times show when its collector was looking."""
    if not times:
        return [(-inf, inf)]
    odd = max(FROZEN_AFTER.total_seconds(), _ODD_SILENCE * (times[-1] - times[0]) / len(times))
    return [(-inf, times[0]), *(pair for pair in pairwise(times) if pair[1] - pair[0] > odd), (times[-1], inf)]


def sight_of(manifest: Manifest, min_articles: int, max_unseen_share: float) -> dict[str, Sight]:
    """For each outlet of the panel."""
    seen, outlet_of, found = manifest.seen_at(), manifest.outlet_of_article(), {}
    for place, outlet in enumerate(manifest.outlets):
        times = sorted(seen[outlet_of == place].tolist())
        gaps = archive_gaps(times)
        if not times:
            doubt: str | None = "we saw none of its articles"
        elif watch := manifest.completeness.outlets.get(outlet):
            gaps = [(seconds(spell.start), seconds(spell.end)) for spell in watch.unseen]
            doubt = _too_long(watch.unseen_share, max_unseen_share)
        elif len(times) < min_articles:
            doubt = f"the archive has only {len(times)} of its articles, and it needs {min_articles}"
        else:
            first, last = seen.min(), seen.max()
            unseen = sum(min(closes, last) - max(opens, first) for opens, closes in gaps)
            doubt = _too_long(unseen / max(last - first, 1), max_unseen_share)
        found[outlet] = Sight(gaps, doubt)
    return found


def _too_long(share: float, allowed: float) -> str | None:
    return (
        f"we could not see it for {share:.0%} of the window, and {allowed:.0%} is allowed" if share > allowed else None
    )
