"""Whose daily coverage of a topic helps to foretell whose."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Declaration, Detail, Finding, Table
from tiltmeter_dagster.analyses.measures.over_time import family, granger
from tiltmeter_dagster.analyses.measures.over_time.data import SeriesData, Topic, most_in_common
from tiltmeter_dagster.core.arrays import rounded

FEWEST_DAYS = 60
# A series that is nearly all zeros has nothing to regress.
FEWEST_DAYS_WITH_ARTICLES = 20
# Each ordered pair takes nine regressions, and 200 outlets make 39,800 on every topic.
MOST_OUTLETS_A_TOPIC = 16

# 13 findings in 3,592 tests, and 11 of them fail a diagnostic: see docs/measures.md.
WHY_OFF_SITE = "It needs months of news, and even then it seldom finds anything that passes its own checks."
MEASURE = Declaration(
    name="precedence",
    title="Precedence",
    question="Does one outlet's coverage of a topic help to foretell another's in the next few days?",
    definition=(
        "A Granger test on two outlets' daily counts of articles on a topic, with quiet days kept, unseen days left "
        "out and weekday effects removed. A series that fails the unit-root test is differenced, and AIC chooses the "
        f"lag, up to {granger.MOST_LAGS} days. Ljung–Box and Jarque–Bera check the residuals, and a check that fails "
        f"is reported as failed. On each topic, the {MOST_OUTLETS_A_TOPIC} outlets that wrote most are tested."
    ),
    unit="share of the follower's unexplained variance that the leader explains",
    floor=f"{FEWEST_DAYS} days on which both outlets were seen, {FEWEST_DAYS_WITH_ARTICLES} with an article by each",
    status="experimental",
    cannot_tell=(
        "That one outlet causes or copies another's coverage. A busier outlet is a clearer gauge of the news itself, "
        "and so tends to come first; so does one that publishes earlier in the UTC day."
    ),
    broken_if="Independent series yield findings.",
)


@dataclass(frozen=True)
class Tested:
    topic: Topic
    leader: int
    follower: int
    days: int
    series: tuple[granger.Prepared, granger.Prepared]
    result: granger.Granger


def of_series(data: SeriesData) -> list[Table]:
    if (days := most_in_common(data.seen)) < FEWEST_DAYS:
        reason = f"too few days: two outlets were both seen on {days} at most, and it needs {FEWEST_DAYS}"
        return family.below_floor("pair", MEASURE.unit, "All pairs", days, reason)
    if not data.topics:
        return family.below_floor("pair", MEASURE.unit, "All pairs", days, family.NO_TOPICS)

    by_topic = [_tests(data, topic) for topic in data.topics]
    tests = [test for own, _ in by_topic for test in own]
    q_values = family.q_values([test.result.p_value for test in tests])
    passed = [(family.shown(q), test) for q, test in zip(q_values, tests, strict=True) if q <= family.Q]
    tallies = [
        family.PairsOnTopic(topic, sample, len(own), sum(test.topic is topic for _, test in passed))
        for topic, (own, sample) in zip(data.topics, by_topic, strict=True)
    ]
    floor = f"{MEASURE.floor}, with {granger.FEWEST_ROWS} that follow a seen day"
    topics = family.pairs_by_topic(tallies, len(data.outlets) * (len(data.outlets) - 1), "pairs found", floor)
    if not tests:
        return [topics]

    directions = {(test.topic.name, test.leader, test.follower) for _, test in passed}
    findings = [
        _finding(data, test, q_value, mutual=(test.topic.name, test.follower, test.leader) in directions)
        for q_value, test in sorted(passed, key=lambda each: each[0])
    ]
    note = family.family_note(len(tests), "ordered pairs of outlets on a topic")
    if findings:
        doubtful = sum(each.details["diagnostics"] != "passed" for each in findings)
        note += f" {doubtful} of {len(findings)} failed a diagnostic."
    return [family.discoveries("pair", MEASURE.unit, findings, len(tests), note), topics]


def _tests(data: SeriesData, topic: Topic) -> tuple[list[Tested], int]:
    """With the most days that any two of the outlets which wrote enough have in common."""
    counts = topic.articles * data.seen
    writes = np.flatnonzero(np.count_nonzero(counts, axis=1) >= FEWEST_DAYS_WITH_ARTICLES)
    able = [row for row in writes.tolist() if data.seen[row].sum() >= FEWEST_DAYS]
    busiest = sorted(sorted(able, key=lambda row: -counts[row].sum())[:MOST_OUTLETS_A_TOPIC])
    series = {row: granger.prepare(np.where(data.seen[row], counts[row], np.nan)) for row in busiest}
    tests = []
    for leader, follower in permutations(busiest, 2):
        both, pair = data.seen[leader] & data.seen[follower], (series[leader], series[follower])
        active = np.count_nonzero(counts[[leader, follower]] * both, axis=1).min()
        enough = both.sum() >= FEWEST_DAYS and active >= FEWEST_DAYS_WITH_ARTICLES
        if enough and (result := granger.granger(pair[0].values, pair[1].values)):
            tests.append(Tested(topic, leader, follower, int(both.sum()), pair, result))
    return tests, most_in_common(data.seen[writes])


def _finding(data: SeriesData, test: Tested, q_value: float, *, mutual: bool) -> Finding:
    leader, follower = data.outlets[test.leader], data.outlets[test.follower]
    ljung_box, jarque_bera = granger.residual_p_values(test.result)
    checks = {
        "unit root (differenced)": any(series.differenced for series in test.series),
        "Ljung–Box": ljung_box < granger.DIAGNOSTIC_LEVEL,
        "Jarque–Bera": jarque_bera < granger.DIAGNOSTIC_LEVEL,
    }
    failed = ", ".join(name for name, fails in checks.items() if fails)
    details: dict[str, Detail] = {
        "topic": test.topic.name,
        "other_outlet": follower.outlet,
        "lag_days": test.result.lag,
        "q_value": q_value,
        "diagnostics": f"failed: {failed}" if failed else "passed",
        "followed_by": "more" if test.result.effect > 0 else "less",
        "both_ways": mutual,
        "leader_unit_root_p": family.shown(test.series[0].unit_root_p),
        "follower_unit_root_p": family.shown(test.series[1].unit_root_p),
        "ljung_box_p": family.shown(ljung_box),
        "jarque_bera_p": family.shown(jarque_bera),
    }
    return Finding(
        # A chart shows only the subject, and must not pass a doubtful result off as a sound one.
        subject=f"{leader.label} precedes {follower.label} on {test.topic.name}"
        + " (failed diagnostics)" * bool(failed),
        outcome="measured",
        n=test.days,
        value=rounded(test.result.explained),
        outlet=leader.outlet,
        details=details,
    )
