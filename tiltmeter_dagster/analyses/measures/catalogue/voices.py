"""Who is quoted or paraphrased."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tiltmeter_dagster.analyses.annotation.people.parties import PARTY_NAMES
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.identities import usual_spelling
from tiltmeter_dagster.analyses.measures.annotated.shares import (
    FEWEST_ARTICLES,
    Share,
    by_outlet,
    mix_tables,
    share_among,
)
from tiltmeter_dagster.analyses.measures.annotated.voices import Voice, people_among, voices_in
from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.window_data import FULL_BODY_WORDS

FEWEST_FOR_A_SPEAKER = 5
MOST_SPEAKERS, MOST_OF_AN_OUTLET = 40, 5
_COUNTED = "full bodies"

READINGS = ("speakers",)
MEASURE = Declaration(
    name="voices",
    title="Whose voices",
    question="Whom do the outlets quote or paraphrase?",
    definition=(
        "The share of articles that attribute words to a speaker, however often. A speaker is listed by a full name. "
        "By party, only members of Congress and presidents count. By outlet, it is the share of articles that quote "
        "anyone directly and by name."
    ),
    unit="share of articles",
    floor=(
        f"{FEWEST_ARTICLES} articles with a body of {FULL_BODY_WORDS} words; "
        f"{FEWEST_FOR_A_SPEAKER} articles for a speaker to be listed"
    ),
    status="unvalidated",
    cannot_tell=(
        "Whether someone was interviewed, or quoted in order to be rebutted: a post counts like an interview. Some "
        "speakers are missed, and a body that was cut short has fewer, so the shares are too low."
    ),
    broken_if="One person quoted four times in an article counts as four.",
)


def of_annotations(data: AnnotatedData) -> list[Table]:
    voices, unit = voices_in(data), MEASURE.unit
    direct = _share(voices, lambda voice: voice.said.named and voice.said.direct)
    tables = [
        Table(by="outlet", unit=f"{unit} with a named, direct quotation", findings=by_outlet(data, direct, _COUNTED))
    ]
    if len(voices) < FEWEST_ARTICLES:
        return tables
    people = people_among(data, voices)
    of_outlet = {
        outlet: {article: voices[article] for article in articles}
        for outlet, articles in data.by_outlet(list(voices)).items()
        if len(articles) >= FEWEST_ARTICLES
    }
    own = [finding for outlet, heard in of_outlet.items() for finding in _most_heard(data, heard, people, outlet)]
    tables.append(Table(by="speaker", unit=unit, findings=(overall := _most_heard(data, voices, people))))
    tables.append(Table(by="outlet and speaker", unit=unit, findings=own))
    tables.append(_who_quotes(data, of_outlet, [each.subject for each in overall if each.subject in people]))
    if not data.members:
        return [*tables, Table(by="party", unit=unit, findings=[], reason="no members of Congress are stored")]
    parties = {name: _share(voices, partial(_is_of, party)) for party, name in PARTY_NAMES.items()}
    return tables + mix_tables(
        data, parties, "party", f"{unit} that cite its members of Congress or presidents", _COUNTED
    )


def _is_of(party: str, voice: Voice) -> bool:
    return voice.holder is not None and voice.holder.party == party


def _is_called(name: str, voice: Voice) -> bool:
    return voice.name == name


def _share(voices: Mapping[int, Sequence[Voice]], counts: Callable[[Voice], bool]) -> Share:
    """The example is where the text names the speaker, so that no words are put in anyone's mouth."""
    heard = [(article, voice.said) for article, own in voices.items() for voice in own if counts(voice)]
    heard.sort(key=lambda each: (each[1].source.quote != each[1].name, not each[1].direct))
    values = dict.fromkeys(voices, 0) | {article: 1 for article, _ in heard}
    return Share(values, [(article, said.source) for article, said in heard])


def _most_heard(
    data: AnnotatedData, voices: Mapping[int, Sequence[Voice]], people: set[str], outlet: str | None = None
) -> list[Finding]:
    heard = Counter(voice.name for own in voices.values() for voice in own if voice.said.named and " " in voice.name)
    lead = f"{data.names[outlet]}: " if outlet else ""
    return [
        replace(
            share_among(data, _share(voices, partial(_is_called, name)), list(voices), lead + name, _COUNTED, outlet),
            details={"is_a_person": name in people, "written_as": _written_as(voices, name)},
        )
        for name, articles in heard.most_common(MOST_OF_AN_OUTLET if outlet else MOST_SPEAKERS)
        if articles >= FEWEST_FOR_A_SPEAKER
    ]


def _written_as(voices: Mapping[int, Sequence[Voice]], name: str) -> str:
    return usual_spelling(name, (voice.said.name for own in voices.values() for voice in own if voice.name == name))


def _who_quotes(
    data: AnnotatedData, of_outlet: Mapping[str, Mapping[int, Sequence[Voice]]], names: Sequence[str]
) -> Table:
    findings = [
        share_among(data, Share(values), list(heard), f"{name}: {data.names[outlet]}", _COUNTED, outlet)
        for name in names
        for outlet, heard in of_outlet.items()
        if sum((values := _share(heard, partial(_is_called, name)).values).values()) >= FEWEST_FOR_A_SPEAKER
    ]
    note = f"For the people among the most quoted, each outlet that quotes them in {FEWEST_FOR_A_SPEAKER} articles."
    return Table(by="person and outlet", unit=MEASURE.unit, findings=findings, note=note)
