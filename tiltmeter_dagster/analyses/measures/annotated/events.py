"""The biggest events whose articles agree on something, such as their topic."""

from collections.abc import Collection, Mapping

from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.findings import Finding, Table
from tiltmeter_dagster.pipeline.story_facts import most_typical

MOST_EVENTS = 6
FEWEST_OUTLETS = 3


def events_table(
    data: AnnotatedData, kind: str, articles_of: Mapping[str, Collection[int]], least_share: float, which: str
) -> list[Table]:
    """For each name, the events of which its articles are `least_share` or more. `which` says what those are."""
    if not data.events:
        return []
    shared, findings = data.events.shared(), []
    widest_first = sorted(shared, key=lambda number: (-len(data.by_outlet(shared[number].articles)), number))
    for name, own in articles_of.items():
        agreeing = {number: [each for each in shared[number].articles if each in own] for number in widest_first}
        findings += [
            _finding(data, kind, name, number, articles, shared[number].articles)
            for number, articles in agreeing.items()
            if len(articles) >= least_share * len(shared[number].articles)
            if len(data.by_outlet(articles)) >= FEWEST_OUTLETS
        ][:MOST_EVENTS]
    note = (
        f"For each {kind}, up to {MOST_EVENTS} events, those in most outlets first. It takes {least_share:.0%} of an "
        f"event's articles, in {FEWEST_OUTLETS} outlets. Events and articles are numbered as in events.json."
    )
    return [Table(by=f"{kind} and event", unit=f"share of the event's articles {which}", findings=findings, note=note)]


def _finding(data: AnnotatedData, kind: str, name: str, event: int, own: list[int], every: list[int]) -> Finding:
    """Under the event's usual headline, if that is one of those that agree."""
    article = usual if (usual := typical_of(data, every)) in own else typical_of(data, own)
    return Finding(
        subject=f"{name}: {data.manifest.articles[article].title}",
        outcome="measured",
        n=len(every),
        value=round(len(own) / len(every), 4),
        details={kind: name, "event": event, "article": article},
    )


def typical_of(data: AnnotatedData, articles: list[int]) -> int:
    entries = (data.manifest.articles[article] for article in articles)
    return articles[most_typical([(entry.outlet, entry.title) for entry in entries])]
