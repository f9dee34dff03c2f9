"""The distinct voices of each article."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tiltmeter_dagster.analyses.annotation.findings import Speaker
from tiltmeter_dagster.analyses.annotation.people import Known
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.identities import office_holders

_OFTEN_SHORTENED = 0.2  # of the articles that quote someone


class Voice(NamedTuple):
    name: str
    holder: Known | None  # a member of Congress or a president
    said: Speaker  # a direct quotation, if there is one


def voices_in(data: AnnotatedData) -> dict[int, list[Voice]]:
    """Of the articles with a full body."""
    holders, voices = office_holders(data), {}
    for article in data.full_bodies:
        body, own = data.articles[article].document.body, dict[str, Voice]()
        spoken = (each for each in data.annotations[article].speakers if each.field == "body")
        for said in sorted(spoken, key=lambda each: not each.direct):
            holder = holders.lookup(said.name, text=body) if said.named else None
            own.setdefault(name := holder.name if holder else said.name, Voice(name, holder, said))
        voices[article] = list(own.values())
    return voices


def people_among(data: AnnotatedData, voices: Mapping[int, Sequence[Voice]]) -> set[str]:
    """Texts go on to call a person by a surname, or "she". An institution or a dateline is always spelled out."""
    heard, shortened, holders = Counter[str](), Counter[str](), set()
    for article, own in voices.items():
        short = {each.name for each in data.annotations[article].speakers if _is_shortened(each)}
        heard.update(voice.name for voice in own)
        shortened.update(voice.name for voice in own if voice.said.name in short)
        holders |= {voice.name for voice in own if voice.holder}
    return holders | {name for name, articles in shortened.items() if articles >= _OFTEN_SHORTENED * heard[name]}


def _is_shortened(said: Speaker) -> bool:
    return said.named and said.name.partition(" ")[0].casefold() not in said.source.quote.casefold()
