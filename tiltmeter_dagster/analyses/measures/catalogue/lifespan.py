"""How fast an event's coverage came, and how long it lasted."""

from statistics import median_low

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import NO_STORIES, below_floor, largest_first, too_few
from tiltmeter_dagster.analyses.measures.timing import DAY, HOUR, Release, releases_of
from tiltmeter_dagster.analyses.measures.window_data import Grouping, WindowData

MIN_ARTICLES = 6

MEASURE = Declaration(
    name="lifespan",
    title="Lifespan",
    question="How long did the news last?",
    definition=(
        "The hours from an event's or a story's first article until half of its articles are out (its half-life), and "
        "until its last (its span). Times are the publishers' own, else our first sighting. The resolution is that of "
        "the vaguest time: 24 hours for a bare date. One whose times cannot be told apart is not measured."
    ),
    unit="hours until half of the articles are out",
    floor=f"{MIN_ARTICLES} articles",
    status="unvalidated",
    cannot_tell=(
        "What came before or after the window: news within a day of the first or last article is marked as perhaps "
        "cut off. A story is one angle, and is shorter than its event. An affair of many weeks is several events."
    ),
    broken_if="Half-life exceeds span.",
)


def of_window(data: WindowData) -> list[Table]:
    releases = releases_of(data)
    return [_table(data, by, releases) for by in data.groupings]


def _table(data: WindowData, by: Grouping, releases: list[Release]) -> Table:
    seen_at, findings, small = data.manifest.seen_at(), [], []
    for place, articles in enumerate(by.groups):
        own, count = [releases[article] for article in articles], len(articles)
        if count < MIN_ARTICLES:
            small.append((place, count, too_few("articles", count, MIN_ARTICLES)))
            continue
        resolution = max(each.latest - each.earliest for each in own)
        if resolution and max(each.earliest for each in own) < min(each.latest for each in own):
            small.append((place, count, "its timestamps cannot tell its articles apart"))
            continue
        times, seen = [each.stamp for each in own], seen_at[list(articles)]
        findings.append(
            Finding(
                subject=data.headline_of(articles),
                story=by.stories[place],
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
    findings = largest_first(findings) + below_floor(data, by, small)
    return Table(by=by.name, unit=MEASURE.unit, findings=findings, reason=None if findings else NO_STORIES)
