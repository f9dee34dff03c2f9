"""Saying that a sample is below its floor, and putting findings in order."""

from collections import defaultdict
from collections.abc import Iterable

from tiltmeter_dagster.analyses.measures.findings import Finding
from tiltmeter_dagster.analyses.measures.window_data import WindowData

NO_STORIES = "no two outlets with enough articles covered the same story"


def below_floor(data: WindowData, small: Iterable[tuple[int, int, str]]) -> list[Finding]:
    """From a story, its count and what it lacks. Stories that are alike in both share a row, or they would be most."""
    alike = defaultdict(list)
    for story, count, reason in small:
        alike[count, reason].append(story)
    return [
        Finding(
            subject=f"{len(stories)} stories" if len(stories) > 1 else data.headline_of(stories[0]),
            story=None if len(stories) > 1 else stories[0],
            outcome="not measured",
            n=count,
            reason=reason,
            details={"stories": len(stories)} if len(stories) > 1 else {},
        )
        for (count, reason), stories in sorted(alike.items(), reverse=True)
    ]


def too_few(what: str, count: int, needed: int) -> str:
    return f"too few {what}: {count}, and it needs {needed}"


def largest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.value is None, -(finding.value or 0), -finding.n))
