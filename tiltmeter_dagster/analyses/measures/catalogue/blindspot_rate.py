"""How much of what the others covered an outlet left out."""

from collections import defaultdict
from collections.abc import Mapping
from math import ceil
from statistics import median_low

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import largest_first, too_few
from tiltmeter_dagster.analyses.measures.sight import Sight, sight_of
from tiltmeter_dagster.analyses.measures.window_data import WindowData

MIN_STORIES = 20
_FEWEST_OTHERS, _SHARE_OF_OTHERS = 3, 0.25

# For one outlet: each widely covered story that it had the chance to run, and whether it skipped it.
Chances = dict[int, bool]

MEASURE = Declaration(
    name="blindspot_rate",
    title="Blindspot rate",
    question="How many of the stories that others covered widely did an outlet skip?",
    definition=(
        "The share of widely covered stories in which an outlet has no article. A story is widely covered if a "
        f"quarter of the other outlets ran it, and at least {_FEWEST_OTHERS}. It counts only if we could see the "
        "outlet from its first article until half were out. In an imported archive, the time before an outlet's "
        "first article, after its last, and in an unusually long silence is the collector's gap. By side and by "
        "type of owner, the outlets' skips and chances are added up."
    ),
    unit="share of widely covered stories",
    floor=f"{MIN_STORIES} widely covered stories while we could see the outlet",
    status="unvalidated",
    cannot_tell=(
        "Why a story was skipped, or whether it ran outside the feeds that we read. The rate mostly follows how "
        "much an outlet publishes, and a politics feed skips all sport: compare outlets of like size and scope."
    ),
    broken_if="An outlet we could not see gets a rate.",
    partly_lean=True,
)


def of_window(data: WindowData) -> list[Table]:
    sight = sight_of(data)
    seen = [outlet for outlet in sight if not sight[outlet].doubt]
    needed = max(_FEWEST_OTHERS, ceil(_SHARE_OF_OTHERS * (len(seen) - 1)))
    chances = _chances(data, {outlet: sight[outlet] for outlet in seen}, needed)
    owner_types = {each.outlet: each.owner_type.casefold() for each in data.panel.outlets if each.owner_type}
    note = f"Widely covered: by {needed} or more other outlets."
    findings = largest_first(_of_outlet(data, outlet, sight[outlet], chances.get(outlet, {})) for outlet in sight)
    return [
        Table(by="outlet", unit=MEASURE.unit, findings=findings, note=note),
        _by_group("side", data.lean.sides if data.lean else {}, chances, data.why_no_lean),
        _by_group("type of owner", owner_types, chances, "the panel gives no outlet a type of owner"),
    ]


def _chances(data: WindowData, sight: Mapping[str, Sight], needed: int) -> dict[str, Chances]:
    """Only the others make a story widely covered, or an outlet would lower its rate by the stories it chose."""
    seen_at = data.manifest.seen_at()
    chances: dict[str, Chances] = {outlet: {} for outlet in sight}
    for story, articles in enumerate(data.stories):
        if len(ran := data.by_outlet(articles)) >= needed:
            times = seen_at[list(articles)].tolist()
            broke, half_out = min(times), median_low(times)
            for outlet in sight:
                if len(ran) - (outlet in ran) >= needed and sight[outlet].covers(broke, half_out):
                    chances[outlet][story] = outlet not in ran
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
        for story, skipped in chances.items():
            skips[story].append(skipped)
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
    return too_few("widely covered stories in our sight", count, MIN_STORIES) if count < MIN_STORIES else None
