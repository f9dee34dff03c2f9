"""Whose weekly attention to a topic rises and falls before whose."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Declaration, Detail, Finding, Table
from tiltmeter_dagster.analyses.measures.over_time import family
from tiltmeter_dagster.analyses.measures.over_time.cross_correlation import LAGS, MOST_WEEKS_APART, Peaks, peaks
from tiltmeter_dagster.analyses.measures.over_time.data import SeriesData, Topic, most_in_common
from tiltmeter_dagster.core.arrays import Floats, Ints, ratio, rounded

FEWEST_WEEKS, FEWEST_A_WEEK = 12, 5

# 2 leads in 305 tests: see docs/measures.md.
WHY_OFF_SITE = "It needs months of news, and even then it seldom finds that one outlet leads another."
MEASURE = Declaration(
    name="lead_lag",
    title="Lead–lag",
    question="Does one outlet's coverage of a topic rise and fall weeks before another's?",
    definition=(
        "The rank cross-correlation of two outlets' weekly counts of articles on a topic, at 0 to "
        f"{MOST_WEEKS_APART} weeks in each direction. A pair has one peak: one outlet leads, or the two move together. "
        "The peak must also hold once each series is cleared of what its previous week foretold."
    ),
    unit="correlation",
    floor=f"{FEWEST_WEEKS} weeks in which both outlets were seen, with a mean of {FEWEST_A_WEEK} articles a week each",
    status="experimental",
    cannot_tell="That one outlet reads the other: both may follow events. Nor a lead of less than a week.",
    broken_if="A pair leads and follows at one lag.",
)


@dataclass(frozen=True)
class Tests:
    """Of the pairs that reach the floor on one topic."""

    topic: Topic
    first: Ints
    second: Ints
    weeks: Floats
    peaks: Peaks
    sample: int


def of_series(data: SeriesData) -> list[Table]:
    if (weeks := most_in_common(data.seen_weeks)) < FEWEST_WEEKS:
        reason = f"too few weeks: two outlets were both seen in {weeks} at most, and it needs {FEWEST_WEEKS}"
        return family.below_floor("pair", MEASURE.unit, "All pairs", weeks, reason)
    if not data.topics:
        return family.below_floor("pair", MEASURE.unit, "All pairs", weeks, family.NO_TOPICS)

    by_topic = [_tests(data, topic) for topic in data.topics]
    q_values = family.q_values(np.concatenate([tests.peaks.p_value for tests in by_topic]))
    passed, tallies, done = [], [], 0
    for tests in by_topic:
        own, done = q_values[done : done + len(tests.first)], done + len(tests.first)
        pairs = np.flatnonzero(own <= family.Q)
        passed += [(family.shown(own[pair]), tests, pair) for pair in pairs.tolist()]
        leads = int(np.count_nonzero(tests.peaks.lag[pairs]))
        tallies.append(family.PairsOnTopic(tests.topic, tests.sample, len(own), leads))
    possible = len(data.outlets) * (len(data.outlets) - 1) // 2
    topics = family.pairs_by_topic(tallies, possible, "pairs in which one leads", MEASURE.floor)
    if not done:
        return [topics]

    passed.sort(key=lambda each: each[0])
    findings = [_finding(data, *each) for each in passed]
    note = family.family_note(done, "pairs of outlets on a topic")
    leading = [finding for finding in findings if finding.details["lag_weeks"]]
    together = [finding for finding in findings if not finding.details["lag_weeks"]]
    return [
        family.discoveries("pair", MEASURE.unit, leading, done, note),
        family.discoveries("pair that moves together", MEASURE.unit, together, done, note),
        topics,
    ]


def _tests(data: SeriesData, topic: Topic) -> Tests:
    seen = data.seen_weeks.astype(np.float64)
    weekly = ratio(7 * data.weekly(topic.articles), data.weekly(data.seen)) * seen
    weeks = seen @ seen.T
    writes_enough = ratio(weekly @ seen.T, weeks).round(9) >= FEWEST_A_WEEK
    both_do = np.triu(writes_enough & writes_enough.T, 1)
    first, second = np.nonzero(both_do & (weeks >= FEWEST_WEEKS))
    found = peaks(np.where(data.seen_weeks, weekly, np.nan), first, second)
    return Tests(topic, first, second, weeks[first, second], found, int(weeks[both_do].max(initial=0)))


def _finding(data: SeriesData, q_value: float, tests: Tests, pair: int) -> Finding:
    lag = int(tests.peaks.lag[pair])
    direction = -1 if lag < 0 else 1
    one, other = (data.outlets[each[pair]] for each in (tests.first, tests.second)[::direction])
    at = dict(zip((LAGS * direction).tolist(), tests.peaks.correlations[pair], strict=True))
    details: dict[str, Detail] = {
        "topic": tests.topic.name,
        "other_outlet": other.outlet,
        "lag_weeks": abs(lag),
        "q_value": q_value,
    }
    return Finding(
        subject=f"{one.label} {'leads' if lag else 'moves with'} {other.label} on {tests.topic.name}",
        outcome="measured",
        n=int(tests.weeks[pair]),
        value=rounded(at[abs(lag)]),
        outlet=one.outlet,
        details=details | {f"correlation_at_{weeks}": rounded(at[weeks]) for weeks in range(MOST_WEEKS_APART + 1)},
    )
