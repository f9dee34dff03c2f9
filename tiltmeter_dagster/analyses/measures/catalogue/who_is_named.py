"""Which members of Congress and presidents the articles name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Quote, Table
from tiltmeter_dagster.analyses.measures.quoting import quote, whole_text
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.analyses.text.mentions import Mention, NameFinder
from tiltmeter_dagster.analyses.text.roster import PRESIDENT, Person, roster
from tiltmeter_dagster.core.window import Window

FLOOR = 20
_PARTIES = {"D": "Democrats", "R": "Republicans"}

MEASURE = Declaration(
    name="who_is_named",
    title="Who is named",
    question="Which politicians do the outlets name, of which party and from which state?",
    definition=(
        "Mentions of members of the sitting Congress and of presidents since 1933, by party and state. A full name "
        "counts, as does a title with a surname that only one holder of the office has. A surname alone counts where "
        "the article introduces one person by it, or where it is unshared and is the sitting president's or nearly "
        "always one person's in the window. An ambiguous name counts for nobody."
    ),
    unit="share of mentions",
    floor=f"{FLOOR} mentions",
    status="unvalidated",
    cannot_tell=(
        "Whether a mention is praise or blame, or what an outlet's lean is: everyone names those in power most. "
        "It misses pronouns and unusual nicknames, and takes a namesake with the same full name for the politician."
    ),
    broken_if="A shared surname is credited.",
)


def mentions_in(data: WindowData) -> tuple[list[str], list[list[Mention]]]:
    """Each article's text, and the mentions in it."""
    window, texts = Window.from_snapshot_id(data.manifest.snapshot_id), list(map(whole_text, data.texts))
    return texts, NameFinder(roster(data.members, str(window.start), str(window.end))).mentions(texts)


def of_window(data: WindowData) -> list[Table]:
    of_outlet: dict[str, Counter[Person]] = defaultdict(Counter)
    examples: dict[Person, Quote] = {}
    for entry, text, mentions in zip(data.manifest.articles, *mentions_in(data), strict=True):
        for start, end, person in mentions:
            of_outlet[entry.outlet][person] += 1
            if person not in examples:
                examples[person] = quote(entry, text, start, end, context=3)
    everyone = sum(of_outlet.values(), Counter[Person]())
    members = Counter({person: count for person, count in everyone.items() if person.state})
    nobody = "No members of Congress are stored for these days, so only presidents count."
    note = data.roster_note if data.members else nobody
    outlets = [_of_outlet(outlet, data.names[outlet], of_outlet[outlet]) for outlet in data.manifest.outlets]
    return [
        Table(by="party", unit=MEASURE.unit, findings=_shares(everyone, _party), note=note),
        Table(by="state", unit="share of members' mentions", findings=_shares(members, lambda one: one.state)),
        Table(by="outlet", unit="share of mentions that are of Republicans", findings=outlets, note=note),
        Table(by="person", unit=MEASURE.unit, findings=_shares(everyone, _label, examples), note=note),
    ]


def _party(person: Person) -> str:
    return _PARTIES.get(person.party, "Others")


def _label(person: Person) -> str:
    return f"{person.name} ({'-'.join(filter(None, (person.party, person.state)))})"


def _too_few(subject: str, total: int, outlet: str | None = None) -> Finding:
    reason = f"{total} mentions, and it needs {FLOOR}"
    return Finding(subject=subject, outcome="not measured", n=total, reason=reason, outlet=outlet)


def _shares(
    counts: Counter[Person], group_of: Callable[[Person], str], examples: Mapping[Person, Quote] | None = None
) -> list[Finding]:
    if (total := counts.total()) < FLOOR:
        return [_too_few("All outlets", total)]
    groups: dict[str, Counter[Person]] = defaultdict(Counter)
    for person, count in counts.items():
        groups[group_of(person)][person] = count
    return [
        Finding(
            subject=group,
            outcome="measured",
            n=total,
            value=round(own.total() / total, 4),
            details={"mentions": own.total(), "of_presidents": _of_presidents(own)},
            quotes=[examples[person] for person in own] if examples else [],
        )
        for group, own in sorted(groups.items(), key=lambda each: (-each[1].total(), each[0]))
    ]


def _of_outlet(outlet: str, name: str, counts: Counter[Person]) -> Finding:
    if (total := counts.total()) < FLOOR:
        return _too_few(name, total, outlet)
    by_party = dict.fromkeys(("democrats", "republicans", "others"), 0)
    for person, count in counts.items():
        by_party[_party(person).lower()] += count
    return Finding(
        subject=name,
        outcome="measured",
        n=total,
        value=round(by_party["republicans"] / total, 4),
        outlet=outlet,
        details={**by_party, "of_presidents": _of_presidents(counts)},
    )


def _of_presidents(counts: Counter[Person]) -> int:
    return sum(count for person, count in counts.items() if PRESIDENT in person.offices)
