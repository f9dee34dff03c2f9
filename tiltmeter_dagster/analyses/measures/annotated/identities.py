"""Telling who is who from one article to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiltmeter_dagster.analyses.annotation.findings import Actor
from tiltmeter_dagster.analyses.annotation.people import KnownPeople, known_people
from tiltmeter_dagster.analyses.measures.annotated.articles import AnnotatedArticle
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.window_data import WindowData

# Someone outside Congress is of a party once so many articles say so, and none says otherwise.
_FEWEST_FOR_A_PARTY = 3


class Identified(NamedTuple):
    article: int
    actor: Actor
    person: str | None  # none for a party itself, or for a surname that could be anyone's
    party: str | None


def office_holders(data: WindowData) -> KnownPeople:
    return known_people(data.members, str(data.manifest.window.start), str(data.manifest.window.end))


def usual_spelling(name: str, written: Iterable[str]) -> str:
    """The roster has formal names, by which a reader may not know anyone."""
    full = Counter(each for each in written if " " in each and not each.isupper())
    return min(full, key=lambda each: (-full[each], each), default=name)


def identified_actors(data: AnnotatedData) -> list[Identified]:
    holders, said = office_holders(data), defaultdict[str, Counter[str]](Counter)
    found = [each for article, own in enumerate(data.articles) for each in identified_in(article, own, holders)]
    for _, person, party in {(each.article, each.person, each.party) for each in found}:
        if person and party:
            said[person][party] += 1
    usual = {person: min(own) for person, own in said.items() if len(own) == 1 and own.total() >= _FEWEST_FOR_A_PARTY}
    return [each._replace(party=each.party or usual.get(each.person or "")) for each in found]


def identified_in(article: int, own: AnnotatedArticle, holders: KnownPeople) -> Iterator[Identified]:
    named, text = [actor for actor in own.annotation.actors if actor.named], "\n".join(own.document.fields.values())
    known = {key: holders.lookup(*key, text) for key in {(actor.name, actor.party) for actor in named}}
    for actor in named:
        if actor.form == "party":
            yield Identified(article, actor, None, actor.party)
        elif holder := known[actor.name, actor.party]:
            yield Identified(article, actor, holder.name, holder.party)
        else:
            yield Identified(article, actor, actor.name if " " in actor.name else None, actor.party)
