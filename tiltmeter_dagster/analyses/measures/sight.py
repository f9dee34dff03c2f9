"""Whether we saw enough of each outlet to say what it left out. A gap of ours is no choice of its own."""

from dataclasses import dataclass

from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.manifest import seconds
from tiltmeter_dagster.pipeline.story_facts import archive_gaps


@dataclass(frozen=True)
class Sight:
    gaps: list[tuple[float, float]]
    doubt: str | None  # why we cannot be said to have seen the outlet at all

    def covers(self, start: float, end: float) -> bool:
        return not any(opens < end and start < closes for opens, closes in self.gaps)


def sight_of(data: WindowData) -> dict[str, Sight]:
    """For each outlet of the panel."""
    seen = data.manifest.seen_at().tolist()
    articles, found = data.by_outlet(range(len(seen))), {}
    for outlet in data.manifest.outlets:
        times = sorted(seen[article] for article in articles.get(outlet, ()))
        if not times:
            found[outlet] = Sight(archive_gaps(times), "we saw none of its articles")
        elif watch := data.manifest.completeness.outlets.get(outlet):
            gaps = [(seconds(spell.start), seconds(spell.end)) for spell in watch.unseen]
            found[outlet] = Sight(gaps, _too_long(data, watch.unseen_share))
        else:
            found[outlet] = _in_archive(data, times, min(seen), max(seen))
    return found


def _in_archive(data: WindowData, times: list[float], first: float, last: float) -> Sight:
    gaps = archive_gaps(times)
    if len(times) < data.min_articles:
        return Sight(gaps, f"the archive has only {len(times)} of its articles, and it needs {data.min_articles}")
    unseen = sum(min(closes, last) - max(opens, first) for opens, closes in gaps)
    return Sight(gaps, _too_long(data, unseen / max(last - first, 1)))


def _too_long(data: WindowData, share: float) -> str | None:
    allowed = data.max_unseen_share
    return (
        f"we could not see it for {share:.0%} of the window, and {allowed:.0%} is allowed" if share > allowed else None
    )
