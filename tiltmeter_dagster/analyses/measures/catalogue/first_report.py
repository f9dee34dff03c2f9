"""Who had the news first, where the timestamps can say."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from tiltmeter_dagster.analyses.measures.findings import Declaration, Detail, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import largest_first, too_few
from tiltmeter_dagster.analyses.measures.timing import HOUR, Release, releases_of, slow_clocks
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.events.sight import Sight

MIN_STORIES = 10

MEASURE = Declaration(
    name="first_report",
    title="First report",
    question="Who had the news first, and by how long?",
    definition=(
        "The events in which an outlet's first article is certainly earlier than every other outlet's, and the "
        "median of the least that its lead can have been. A publisher's time counts to the minute. A bare date, or "
        "a time of day that most articles share, stands for the whole day. An article with no time of its own came "
        "out at some time since an earlier round of polling. If none of an outlet's articles reached us within "
        "an hour of the usual delay, its clock may be slow, and its times are in doubt by its shortest delay. "
        "An event has no leader if these overlap, or if we could not see one of its outlets when it broke."
    ),
    unit="events led",
    floor=f"{MIN_STORIES} of the outlet's events that have a leader",
    status="experimental",
    cannot_tell=(
        "Who found the news out: the first in the panel may be running a wire's copy or a preview, and an event may "
        "have begun before the window. Publishers set their own times, and some move them when they update. "
        "An archive without times of observation hides a slow clock, such as local time given as UTC."
    ),
    broken_if="A lead is negative, or comes from our polling order.",
)


def of_window(data: WindowData) -> list[Table]:
    releases, sight, by = releases_of(data), data.sight, data.groupings[0]
    leads: dict[str, list[float]] = defaultdict(list)
    decided: Counter[str] = Counter()
    undecided: Counter[str] = Counter()
    by_chance: dict[str, float] = defaultdict(float)
    for articles in by.groups:
        ran = {outlet: [releases[article] for article in own] for outlet, own in data.by_outlet(articles).items()}
        if leader := _leader(ran, sight):
            leads[leader[0]].append(leader[1])
            for outlet in ran:
                by_chance[outlet] += 1 / len(ran)
        (decided if leader else undecided).update(ran.keys())
    findings = [
        _finding(data, by.plural, outlet, leads[outlet], decided[outlet], undecided[outlet], by_chance[outlet])
        for outlet in data.manifest.outlets
    ]
    note = f"The timestamps show a leader in {sum(map(len, leads.values()))} of {len(by.groups)} {by.plural}."
    for outlet, behind in slow_clocks(data).items():
        note += f" The clock of {data.names[outlet]} may be {behind / HOUR:.1f} hours slow, which is allowed for."
    return [Table(by="outlet", unit=f"{by.plural} led", findings=largest_first(findings), note=note)]


def _leader(ran: Mapping[str, Sequence[Release]], sight: Mapping[str, Sight]) -> tuple[str, float] | None:
    first, leader = min(((each, outlet) for outlet in ran for each in ran[outlet]), key=lambda pair: pair[0].latest)
    others = {outlet: own for outlet, own in ran.items() if outlet != leader}
    if not all(sight[outlet].covers(first.stamp, first.stamp) for outlet in others):
        return None
    leads = [first.lead_over(each) for own in others.values() for each in own]
    certain = [lead for lead in leads if lead is not None]
    return (leader, min(certain)) if leads and len(certain) == len(leads) else None


def _finding(
    data: WindowData, counted: str, outlet: str, leads: list[float], decided: int, undecided: int, by_chance: float
) -> Finding:
    name = data.names[outlet]
    if decided < MIN_STORIES:
        reason = too_few(f"{counted} whose timestamps show a leader", decided, MIN_STORIES)
        details: dict[str, Detail] = {"stories_without_a_leader": undecided}
        return Finding(subject=name, outlet=outlet, outcome="not measured", n=decided, reason=reason, details=details)
    return Finding(
        subject=name,
        outlet=outlet,
        outcome="measured",
        n=decided,
        value=float(len(leads)),
        details={
            "share_led": round(len(leads) / decided, 4),
            "share_by_chance": round(by_chance / decided, 4),
            "median_lead_hours": round(median(leads) / HOUR, 2) if leads else None,
            "stories_without_a_leader": undecided,
        },
    )
