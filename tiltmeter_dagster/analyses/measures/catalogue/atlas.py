"""Which US states the articles are about, for their size."""

from collections import Counter, defaultdict

from tiltmeter_dagster.analyses.annotation.findings import Place
from tiltmeter_dagster.analyses.atlas.coverage import FEWEST_ABOUT, FEWEST_READ, Coverage, by_state
from tiltmeter_dagster.analyses.atlas.document import CREDITS, NOTICE
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.locating import all_located
from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Quote, Table

MOST_HEADLINES = 2

READINGS = ("places",)
MEASURE = Declaration(
    name="atlas",
    title="Atlas",
    question="Which states are the articles about, for the number of people who live there?",
    definition=(
        "Articles about each state for each resident, over the same for all states together, so 1 is in step with "
        "population. An article is about a state if its headline names the state or a place in it, or its opening "
        "does and a longer text comes back to it. Datelines, captions and tags such as R-Texas do not count, nor does "
        "an ambiguous name. States are in the alphabet's order. `tiltmeter atlas` gives it by outlet and as a map."
    ),
    unit="share of coverage over share of population",
    floor=f"{FEWEST_READ} articles, and {FEWEST_ABOUT} about the state",
    status="unvalidated",
    cannot_tell=(
        "Anything of opinion or of people: it describes coverage and areas. Nor whether a state had more news to "
        "cover. Washington and Georgia are missed more often than other states, because their names are ambiguous."
    ),
    broken_if="A dateline or a member's tag counts as coverage of a state.",
)


def of_annotations(data: AnnotatedData) -> list[Table]:
    states = [coverage for coverage, _ in by_state(all_located(data.articles))]
    overall = 1e6 * sum(each.articles for each in states) / sum(each.population for each in states)
    findings = [_finding(each, overall) for each in states]
    tables = [Table(by="state", unit=MEASURE.unit, findings=findings, note=f"{NOTICE} {CREDITS}")]
    if named := _named(data, states):
        tables.append(Table(by="state, in headlines", unit="headlines that name it or a place in it", findings=named))
    return tables


def _named(data: AnnotatedData, states: list[Coverage]) -> list[Finding]:
    of_state: dict[str | None, dict[int, Place]] = defaultdict(dict)
    for article, found in enumerate(data.annotations):
        for place in found.places:
            if place.role == "about" and place.field == "title":
                of_state[place.state].setdefault(article, place)
    event_of = data.events.event_of_article().tolist() if data.events else list(range(len(data.articles)))
    return [
        Finding(
            subject=state.name, outcome="measured", n=len(own), value=len(own), quotes=_examples(data, own, event_of)
        )
        for state in states
        if state.outcome == "measured" and (own := of_state[state.state])
    ]


def _examples(data: AnnotatedData, places: dict[int, Place], event_of: list[int]) -> list[Quote]:
    """One from each of the state's biggest events. Its own name is surer than a town's, which may be a surname."""
    size, quotes = Counter(event_of[article] for article in places), dict[int, list[Quote]]()
    sure = (article for article, place in places.items() if _is_borne_out(place, data.annotations[article].places))
    for article in sorted(sure, key=lambda each: (places[each].kind != "state", -size[event_of[each]], each)):
        if len(quotes) < MOST_HEADLINES and (found := data.example([(article, places[article])])):
            quotes.setdefault(event_of[article], found)
    return [quote for own in quotes.values() for quote in own]


def _is_borne_out(place: Place, every: list[Place]) -> bool:
    """The text names another place in the state too, as it would not for a song or a ship."""
    return any(other.state == place.state and other.name != place.name for other in every)


def _finding(state: Coverage, overall: float) -> Finding:
    rates = (state.per_million, state.per_million_low, state.per_million_high)
    value, low, high = (None if rate is None else round(rate / overall, 3) for rate in rates)
    return Finding(
        subject=state.name,
        outcome=state.outcome,
        n=state.articles,
        value=value,
        low=low,
        high=high,
        reason=state.reason,
        details={} if value is None else {"articles_per_million_residents": state.per_million},
    )
