"""When a topic took far more than its usual share of the news. Also the list of the topics."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.over_time import family, kleinberg
from tiltmeter_dagster.analyses.measures.over_time.data import SeriesData, Topic
from tiltmeter_dagster.analyses.measures.over_time.dispersion import dispersion
from tiltmeter_dagster.core.arrays import Ints, ratio, rounded
from tiltmeter_dagster.core.window import Window

FEWEST_WEEKS = 8

MEASURE = Declaration(
    name="bursts",
    title="Bursts",
    question="When did a topic take far more than its usual share of the news?",
    definition=(
        "Kleinberg's two-state automaton on a topic's weekly share of all articles, with the high state at "
        f"{kleinberg.BURST_FACTOR} times the usual share. The usual share is that of the outlets seen in each week, "
        "so an outlet that comes or goes makes no burst. The second table lists the topics."
    ),
    unit="times the usual share",
    floor=f"{FEWEST_WEEKS} weeks",
    status="experimental",
    cannot_tell=(
        "Why the topic rose, or whether it deserved to. The usual share is the mean of the period, "
        "so a rise that lasts most of it is no burst."
    ),
    broken_if="A steady rate bursts.",
)


@dataclass(frozen=True)
class Burst:
    topic: Topic
    days: Window
    articles: int
    expected: float
    all_articles: int
    p_value: float


def of_series(data: SeriesData) -> list[Table]:
    weeks = np.flatnonzero((data.weekly(data.articles) * data.seen_weeks).sum(axis=0))
    if len(weeks) < FEWEST_WEEKS:
        reason = f"too few weeks: {len(weeks)} were seen and have articles, and it needs {FEWEST_WEEKS}"
        return family.below_floor("burst", MEASURE.unit, "All topics", len(weeks), reason)
    if not data.topics:
        return family.below_floor("burst", MEASURE.unit, "All topics", len(weeks), family.NO_TOPICS)

    candidates = [burst for topic in data.topics for burst in _bursts(data, topic, weeks)]
    # The automaton was free to choose any run of weeks, so all of them are in the family.
    size = len(data.topics) * len(weeks) * (len(weeks) + 1) // 2
    q_values = family.q_values([burst.p_value for burst in candidates], size)
    passed = [(burst, q) for burst, q in zip(candidates, q_values, strict=True) if q <= family.Q]
    findings = [_finding(data, *each, len(weeks)) for each in sorted(passed, key=lambda each: each[0].days)]
    findings.sort(key=lambda finding: -(finding.value or 0))
    topics = [_described(data, topic, sum(burst.topic is topic for burst, _ in passed)) for topic in data.topics]
    return [
        family.discoveries("burst", MEASURE.unit, findings, size, family.family_note(size, "runs of weeks on a topic")),
        Table(by="topic", unit="share of all articles", findings=topics, note="The topics of all the series measures."),
    ]


def _bursts(data: SeriesData, topic: Topic, weeks: Ints) -> Iterator[Burst]:
    own, every = (data.weekly(counts)[:, weeks] for counts in (topic.articles, data.articles))
    found, totals = own.sum(axis=0), every.sum(axis=0)
    expected = ratio(own.sum(axis=1), every.sum(axis=1)) @ every
    spread = dispersion(np.sqrt(found) - np.sqrt(expected))
    runs = kleinberg.bursts(found, expected, totals, spread)
    for run, p_value in zip(runs, kleinberg.chances(found, expected, runs, spread), strict=True):
        days = Window(data.weeks[weeks[run][0]].start, data.weeks[weeks[run][-1]].end)
        yield Burst(topic, days, int(found[run].sum()), float(expected[run].sum()), int(totals[run].sum()), p_value)


def _finding(data: SeriesData, burst: Burst, q_value: float, weeks: int) -> Finding:
    first = (burst.days.start - data.period.start).days
    daily = (burst.topic.articles * data.seen).sum(axis=0)[first : first + len(burst.days.days)]
    return Finding(
        subject=f"{burst.topic.name}: {burst.days.start} to {burst.days.end}",
        outcome="measured",
        n=weeks,
        value=rounded(burst.articles / burst.expected),
        details={
            "topic": burst.topic.name,
            "first_day": str(burst.days.start),
            "last_day": str(burst.days.end),
            "busiest_day": str(burst.days.days[daily.argmax()]),
            "articles": burst.articles,
            "share": rounded(burst.articles / burst.all_articles),
            "q_value": family.shown(q_value),
        },
    )


def _described(data: SeriesData, topic: Topic, bursts: int) -> Finding:
    counts = topic.articles * data.seen
    return Finding(
        subject=topic.name,
        outcome="measured",
        n=int(counts.sum()),
        value=rounded(counts.sum() / (data.articles * data.seen).sum()),
        details={
            "stories": topic.stories,
            "outlets": int(counts.any(axis=1).sum()),
            "weeks": int(data.weekly(counts).any(axis=0).sum()),
            "bursts": bursts,
            "typical_headline": topic.headline,
        },
    )
