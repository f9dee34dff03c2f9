"""How much people are in the news, and in which events."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData, is_short
from tiltmeter_dagster.analyses.measures.annotated.events import events_table, typical_of
from tiltmeter_dagster.analyses.measures.annotated.identities import Identified, usual_spelling
from tiltmeter_dagster.analyses.measures.annotated.means import mean_of
from tiltmeter_dagster.analyses.measures.annotated.shares import measured
from tiltmeter_dagster.analyses.measures.findings import Finding, Quote, Table
from tiltmeter_dagster.analyses.text.roster import SHORT_FORMS

IN_HEADLINES = 0.5  # of an event's articles, for it to be someone's
MOST_HEADLINES = 4


def fame_tables(
    data: AnnotatedData, of_person: Mapping[str, Sequence[Identified]], names: Collection[str]
) -> list[Table]:
    """Someone who goes by two first names counts under the commoner."""
    mentions = {
        name: [each for form in forms for each in of_person[form]]
        for name in sorted(names)
        if (forms := _forms(name, of_person))[0] == name
    }
    if not mentions:
        return []
    headlined = {
        name: {each.article for each in own if each.actor.field == "title" and each.actor.form == "name"}
        for name, own in mentions.items()
    }
    findings = [
        replace(_named(data, name, own), quotes=_headlines(data, headlined[name])) for name, own in mentions.items()
    ]
    return [
        Table(by="person, wherever named", unit="share of articles", findings=findings),
        *events_table(data, "person", headlined, IN_HEADLINES, "whose headline names the person"),
    ]


def _forms(name: str, of_person: Mapping[str, Sequence[Identified]]) -> list[str]:
    first, _, rest = name.partition(" ")
    short = SHORT_FORMS.get(first.lower(), "").split()
    formal = [each for each, forms in SHORT_FORMS.items() if first.lower() in forms.split()]
    forms = of_person.keys() & {name, *(f"{each.title()} {rest}" for each in short + formal)}
    return sorted(forms, key=lambda form: (-len(of_person[form]), form))


def _headlines(data: AnnotatedData, articles: Collection[int]) -> list[Quote]:
    """The most typical of each event, whole, and first those events in which most outlets have one."""
    event_of, of_event = data.events.event_of_article() if data.events else None, defaultdict(list)
    for article in sorted(articles):
        of_event[article if event_of is None else int(event_of[article])].append(article)
    widest_first = sorted(of_event.values(), key=lambda own: -len(data.by_outlet(own)))
    entries = (data.manifest.articles[typical_of(data, own)] for own in widest_first)
    return [Quote(each.outlet, each.url, each.title) for each in entries if is_short(each.title)][:MOST_HEADLINES]


def _named(data: AnnotatedData, name: str, mentions: Sequence[Identified]) -> Finding:
    articles, every = {each.article for each in mentions}, range(len(data.articles))
    return replace(
        measured(name, mean_of([article in articles for article in every]), len(every)),
        details={
            "articles": len(articles),
            "outlets": len(data.by_outlet(list(articles))),
            "written_as": usual_spelling(name, (each.actor.name for each in mentions)),
            "articles_with_he_or_she": len({each.article for each in mentions if each.actor.form == "pronoun"}),
        },
    )
