"""Saying that a sample is below its floor, and putting findings in order."""

from collections import defaultdict
from collections.abc import Iterable

from tiltmeter_dagster.analyses.measures.findings import Finding
from tiltmeter_dagster.analyses.measures.window_data import Grouping, WindowData

NO_STORIES = "no two outlets with enough articles covered the same story"


def below_floor(data: WindowData, by: Grouping, small: Iterable[tuple[int, int, str]]) -> list[Finding]:
    """From a group, its count and what it lacks. Those that are alike in both share a row, or they would be most."""
    alike = defaultdict(list)
    for story, count, reason in small:
        alike[count, reason].append(story)
    return [
        Finding(
            subject=f"{len(stories)} {by.plural}" if len(stories) > 1 else data.headline_of(by.groups[stories[0]]),
            story=None if len(stories) > 1 else by.stories[stories[0]],
            outcome="not measured",
            n=count,
            reason=reason,
            details={by.plural: len(stories)} if len(stories) > 1 else {},
        )
        for (count, reason), stories in sorted(alike.items(), reverse=True)
    ]


def too_few(what: str, count: int, needed: int) -> str:
    return f"too few {what}: {count}, and it needs {needed}"


def largest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.value is None, -(finding.value or 0), -finding.n))
