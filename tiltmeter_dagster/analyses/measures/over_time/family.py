"""A family of tests: correcting it as a whole, and the tables that say what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Finding, Table
from tiltmeter_dagster.analyses.measures.over_time.data import Topic
from tiltmeter_dagster.core.arrays import Floats

Q = 0.05
MOST_LISTED = 200
NO_TOPICS = "no topics: no group of stories that several outlets ran holds across three fortnights"


@dataclass(frozen=True)
class PairsOnTopic:
    topic: Topic
    sample: int  # of the best-seen pair among the outlets that wrote enough
    tested: int
    found: int


def q_values(p_values: Sequence[float] | Floats, family_size: int | None = None) -> Floats:
    """Benjamini–Hochberg. Members of the family that are given no p-value count as 1."""
    if not len(p_values):
        return np.zeros(0)
    from scipy.stats import false_discovery_control

    family = np.ones(family_size or len(p_values))
    family[: len(p_values)] = p_values
    adjusted: Floats = false_discovery_control(family, method="bh")[: len(p_values)]
    return adjusted


def shown(probability: float) -> float:
    """Two figures, and nothing so small that machines differ on it."""
    return float(f"{max(probability, 1e-12):.2g}")


def family_note(size: int, members: str) -> str:
    return f"Benjamini–Hochberg at Q = {Q} over a family of {size} {members}. Only results that pass are shown."


def below_floor(by: str, unit: str, subject: str, sample: int, reason: str) -> list[Table]:
    return [
        Table(by=by, unit=unit, findings=[Finding(subject=subject, outcome="not measured", n=sample, reason=reason)])
    ]


def discoveries(by: str, unit: str, strongest_first: list[Finding], tested: int, note: str) -> Table:
    """Of a family in which something was tested."""
    if len(strongest_first) > MOST_LISTED:
        note += f" These are the strongest {MOST_LISTED} of {len(strongest_first)}."
    nothing = Finding(subject="All that were tested", outcome="none found", n=tested)
    return Table(by=by, unit=unit, findings=strongest_first[:MOST_LISTED] or [nothing], note=note)


def pairs_by_topic(tallies: Sequence[PairsOnTopic], possible: int, unit: str, floor: str) -> Table:
    """Untested pairs are counted, not listed: 200 outlets make 19,900 on every topic."""
    findings = [
        Finding(
            subject=each.topic.name,
            outcome="measured" if each.found else "none found" if each.tested else "not measured",
            n=each.sample,
            value=each.found or None,
            reason=None if each.tested else f"no pair has {floor}",
            details={"pairs_tested": each.tested, "pairs_not_measured": possible - each.tested},
        )
        for each in tallies
    ]
    return Table(by="topic", unit=unit, findings=findings)
