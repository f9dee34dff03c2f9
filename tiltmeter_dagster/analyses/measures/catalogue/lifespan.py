"""How fast a story's coverage came, and how long it lasted."""

from statistics import median_low

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import NO_STORIES, below_floor, largest_first, too_few
from tiltmeter_dagster.analyses.measures.timing import DAY, HOUR, releases_of
from tiltmeter_dagster.analyses.measures.window_data import WindowData

MIN_ARTICLES = 6

MEASURE = Declaration(
    name="lifespan",
    title="Lifespan",
    question="How long did a story last?",
    definition=(
        "The hours from a story's first article until half of its articles are out (its half-life), and until its "
        "last (its span). Times are the publishers' own, else our first sighting. The resolution is that of the "
        "story's vaguest time: 24 hours for a bare date. A story whose times cannot be told apart is not measured."
    ),
    unit="hours until half of the articles are out",
    floor=f"{MIN_ARTICLES} articles",
    status="unvalidated",
    cannot_tell=(
        "What came before or after the window: a story within a day of the first or last article is marked as "
        "perhaps cut off. A long affair is usually grouped as several short stories."
    ),
    broken_if="Half-life exceeds span.",
)


def of_window(data: WindowData) -> list[Table]:
    releases, seen_at, findings, small = releases_of(data), data.manifest.seen_at(), [], []
    for story, articles in enumerate(data.stories):
        own, count = [releases[article] for article in articles], len(articles)
        if count < MIN_ARTICLES:
            small.append((story, count, too_few("articles", count, MIN_ARTICLES)))
            continue
        resolution = max(each.latest - each.earliest for each in own)
        if resolution and max(each.earliest for each in own) < min(each.latest for each in own):
            small.append((story, count, "its timestamps cannot tell its articles apart"))
            continue
        times, seen = [each.stamp for each in own], seen_at[list(articles)]
        findings.append(
            Finding(
                subject=data.headline_of(story),
                story=story,
                outcome="measured",
                n=count,
                value=round((median_low(times) - min(times)) / HOUR, 2),
                details={
                    "span_hours": round((max(times) - min(times)) / HOUR, 2),
                    "resolution_hours": round(resolution / HOUR, 2),
                    "perhaps_cut_off": bool(min(seen.min() - seen_at.min(), seen_at.max() - seen.max()) < DAY),
                },
            )
        )
    findings = largest_first(findings) + below_floor(data, small)
    return [Table(by="story", unit=MEASURE.unit, findings=findings, reason=None if findings else NO_STORIES)]
