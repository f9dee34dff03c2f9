"""How much of what the others covered an outlet left out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import largest_first, too_few
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.events.document import NOT_SEARCHED, Events
from tiltmeter_dagster.events.sight import Sight

MIN_EVENTS = 20
_FEWEST_OTHERS, _SHARE_OF_OTHERS = 3, 0.25

# For one outlet: each widely covered event that it could be expected to run, and whether it was absent.
Chances = dict[int, bool]

MEASURE = Declaration(
    name="blindspot_rate",
    title="Blindspot rate",
    question="How much of the widely covered political news was each outlet absent from?",
    definition=(
        "The share of widely covered political events from which an outlet was absent: a search of all its "
        "headlines and openings found nothing related. An event is widely covered if a quarter of the other outlets "
        f"ran it, and at least {_FEWEST_OTHERS}. It counts only if we saw the outlet throughout, and the outlet ran "
        "enough news of that kind in those days for silence to mean something. By side and by type of owner, the "
        "outlets' absences and chances are added up. An outlet with no clear lean is on neither side."
    ),
    unit="share of widely covered political events",
    floor=f"{MIN_EVENTS} such events for the outlet",
    status="unvalidated",
    cannot_tell=(
        "Why an outlet was absent, or whether it ran the news outside the feeds or the archive that we read. "
        "Anything related counts as coverage, so the rate is too low. It mostly follows how much an outlet "
        "publishes: compare outlets of like size and scope."
    ),
    broken_if="An outlet we could not see gets a rate.",
    partly_lean=True,
)


def of_window(data: WindowData) -> list[Table]:
    if not data.events or data.events.events[0].political is None:
        return [Table(by="outlet", unit=MEASURE.unit, findings=[], reason=NOT_SEARCHED)]
    sight = data.sight
    seen = [outlet for outlet in sight if not sight[outlet].doubt]
    needed = max(_FEWEST_OTHERS, ceil(_SHARE_OF_OTHERS * (len(seen) - 1)))
    chances = _chances(data.events, seen, needed)
    owner_types = {each.outlet: each.owner_type.casefold() for each in data.panel.outlets if each.owner_type}
    sides = {outlet: side for outlet, side in data.lean.sides.items() if side != "centre"} if data.lean else {}
    note = f"Widely covered: by {needed} or more other outlets."
    findings = largest_first(_of_outlet(data, outlet, sight[outlet], chances.get(outlet, {})) for outlet in sight)
    return [
        Table(by="outlet", unit=MEASURE.unit, findings=findings, note=note),
        _by_group("side", sides, chances, "no outlet has a clear lean" if data.lean else data.why_no_lean),
        _by_group("type of owner", owner_types, chances, "the panel gives no outlet a type of owner"),
    ]


def _chances(events: Events, outlets: Sequence[str], needed: int) -> dict[str, Chances]:
    """Only the others make an event widely covered, or an outlet would lower its rate by the events it chose."""
    chances: dict[str, Chances] = {outlet: {} for outlet in outlets}
    for number, event in enumerate(events.events):
        if event.search:
            ran = {article.outlet for article in events.articles_of(event)}
            for outlet in event.search.expected:
                if outlet in chances and len(ran - {outlet}) >= needed:
                    chances[outlet][number] = outlet in event.search.absent
    return chances


def _of_outlet(data: WindowData, outlet: str, sight: Sight, chances: Chances) -> Finding:
    name, count, skipped = data.names[outlet], len(chances), sum(chances.values())
    if reason := sight.doubt or _lack(count):
        return Finding(subject=name, outlet=outlet, outcome="not measured", n=count, reason=reason)
    return Finding(
        subject=name,
        outlet=outlet,
        outcome="measured",
        n=count,
        value=round(skipped / count, 4),
        details={
            "skipped": skipped,
            "articles": data.manifest.article_counts()[outlet],
            "feed_scope": next(each.feed_scope for each in data.panel.outlets if each.outlet == outlet),
        },
    )


def _by_group(by: str, group_of: Mapping[str, str], chances: Mapping[str, Chances], why_none: str) -> Table:
    members: dict[str, list[Chances]] = {group: [] for group in sorted(set(group_of.values()))}
    for outlet, group in group_of.items():
        if chances.get(outlet):
            members[group].append(chances[outlet])
    findings = [_of_group(group, outlets) for group, outlets in members.items()]
    return Table(by=by, unit=MEASURE.unit, findings=largest_first(findings), reason=None if findings else why_none)


def _of_group(group: str, outlets: list[Chances]) -> Finding:
    skips = defaultdict(list)
    for chances in outlets:
        for event, skipped in chances.items():
            skips[event].append(skipped)
    if reason := _lack(len(skips)):
        return Finding(subject=group, outcome="not measured", n=len(skips), reason=reason)
    return Finding(
        subject=group,
        outcome="measured",
        n=len(skips),
        value=round(sum(map(sum, skips.values())) / sum(map(len, skips.values())), 4),
        details={"outlets": len(outlets), "skipped_by_all": sum(map(all, skips.values()))},
    )


def _lack(count: int) -> str | None:
    return (
        too_few("widely covered events that it could be expected to run", count, MIN_EVENTS)
        if count < MIN_EVENTS
        else None
    )
