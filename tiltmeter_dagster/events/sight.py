"""Whether we saw enough of each outlet to say what it left out. A gap of ours is no choice of its own."""

from dataclasses import dataclass

from tiltmeter_dagster.core.manifest import Manifest, seconds
from tiltmeter_dagster.core.silences import archive_gaps, share_in_gaps


@dataclass(frozen=True)
class Sight:
    gaps: list[tuple[float, float]]
    doubt: str | None  # why we cannot be said to have seen the outlet at all

    def covers(self, start: float, end: float) -> bool:
        return not any(opens < end and start < closes for opens, closes in self.gaps)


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
            doubt = _too_long(share_in_gaps(gaps, seen.min(), seen.max()), max_unseen_share)
        found[outlet] = Sight(gaps, doubt)
    return found


def _too_long(share: float, allowed: float) -> str | None:
    return (
        f"we could not see it for {share:.0%} of the window, and {allowed:.0%} is allowed" if share > allowed else None
    )
