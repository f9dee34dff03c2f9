"""Whether an event was everyone's, or one outlet's campaign."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import NO_STORIES, below_floor, largest_first, too_few
from tiltmeter_dagster.analyses.measures.window_data import Grouping, WindowData

MIN_ARTICLES = 10

MEASURE = Declaration(
    name="concentration",
    title="Concentration",
    question="Was the news everyone's, or did a few outlets write most of it?",
    definition=(
        "The sum of the squared shares that outlets have of an event's or a story's articles (the "
        "Herfindahl–Hirschman index). By owner, the outlets of one owner count as one, and an outlet with no known "
        "owner counts by itself."
    ),
    unit="index: 1 if one wrote it all, 0.1 if ten wrote equal shares",
    floor=f"{MIN_ARTICLES} articles",
    status="unvalidated",
    cannot_tell=(
        "How many people read the story, or who covered it outside the panel. An outlet with a larger feed has a "
        "larger share of everything, and a story that only one outlet ran is not counted."
    ),
    broken_if="Ten equal outlets exceed 0.2.",
)


def of_window(data: WindowData) -> list[Table]:
    owners = {outlet.outlet: " ".join(outlet.owner.split()) for outlet in data.panel.outlets if outlet.owner}
    spelling = {owner.casefold(): owner for owner in owners.values()}
    owners = {outlet: spelling[owner.casefold()] for outlet, owner in owners.items()}
    return [table for by in data.groupings for table in (_table(data, by, "outlets", {}), _by_owner(data, by, owners))]


def _by_owner(data: WindowData, by: Grouping, owners: Mapping[str, str]) -> Table:
    cut = f"{by.name} and owner"
    if not owners:
        return Table(by=cut, unit=MEASURE.unit, findings=[], reason="the panel names no owners")
    return replace(_table(data, by, "owners", owners), by=cut)


def _table(data: WindowData, by: Grouping, holders: str, owners: Mapping[str, str]) -> Table:
    findings, small = [], []
    for place, articles in enumerate(by.groups):
        if (count := len(articles)) < MIN_ARTICLES:
            small.append((place, count, too_few("articles", count, MIN_ARTICLES)))
            continue
        held: Counter[tuple[str, str]] = Counter()
        for outlet, own in data.by_outlet(articles).items():
            held[(owners[outlet], "") if outlet in owners else (data.names[outlet], outlet)] += len(own)
        most = max(held.values())
        largest = [name for (name, _), each in held.items() if each == most]
        findings.append(
            Finding(
                subject=data.headline_of(articles),
                story=by.stories[place],
                outcome="measured",
                n=count,
                value=round(sum((each / count) ** 2 for each in held.values()), 4),
                details={
                    holders: len(held),
                    "largest": largest[0] if len(largest) == 1 else None,
                    "largest_share": round(most / count, 4),
                },
            )
        )
    findings = largest_first(findings) + below_floor(data, by, small)
    return Table(by=by.name, unit=MEASURE.unit, findings=findings, reason=None if findings else NO_STORIES)
