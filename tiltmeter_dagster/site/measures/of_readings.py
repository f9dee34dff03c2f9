"""The answers of the measures that rest on what models read in the articles."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Table
from tiltmeter_dagster.site.measures.answer import (
    Answer,
    extent,
    no_answer,
    other_cuts,
    sides_of,
    stands_clear,
    table_by,
)
from tiltmeter_dagster.site.measures.bars import Chart, chart_of, measured_in, value_of
from tiltmeter_dagster.site.measures.names import with_usual_names
from tiltmeter_dagster.site.measures.words import listed, percent
from tiltmeter_dagster.site.rendering import counted, signed, spelled

_SHOWN = 10
_MOST_NAMED = 3
_NO_SUBJECT = ("No policy topic", "Other")
_TONES = ("Comes off badly", "Comes off well")
_IN_HEADLINES = re.compile(", in headlines$")
_AXES = {
    "places abroad": "of the places written about were abroad",
    "moral or religious framing": "of the framing was moral or religious",
    "official sources": "of the sources were official",
}


def topic_mix(measured: MeasureResult) -> Answer:
    table = _fuller(measured, "topic")
    if not (found := measured_in(table)):
        return no_answer(table.reason or "we read too few articles")
    leading, is_clear = _leading(found)
    rest = sum(value_of(each) for each in found if each.subject in _NO_SUBJECT)
    sentence = f"Of the {found[0].n:,} articles that we read, a model put {_shares(leading, 'under “{}”')}"
    more = f"“{leading[0].subject}” was the largest policy topic. " if is_clear else ""
    more += f"{percent(rest)} had no policy topic, as with sport and celebrity news. " * bool(rest)
    return _answer(measured, table, f"{sentence}.", "All outlets together", f"{more}Each outlet’s own mix is below.")


def frame_mix(measured: MeasureResult) -> Answer:
    table = _fuller(measured, "frame")
    if not (found := measured_in(table)):
        return no_answer(table.reason or "we read too few articles")
    sentence = (
        f"In {found[0].n:,} {_texts(table)} from all the outlets, a model read "
        f"{_shares(_leading(found)[0], 'as “{}”', ' of the framing')}."
    )
    more = "A frame is what a sentence treats its subject as a question of. Each outlet’s own mix is below."
    return _answer(measured, table, sentence, "All outlets together", more)


def voices(measured: MeasureResult) -> Answer:
    measured = with_usual_names(measured)
    table = next((table for table in measured.tables if table.by == "speaker"), None)
    if not table or not (found := measured_in(table)):
        return no_answer(
            "nobody is quoted in enough of the articles whose text we have"
            if table
            else "we have the text of too few articles"
        )
    (top, *others), is_clear = _leading(found)
    sentence = f"Of the {top.n:,} articles whose text we have, we found {top.subject} quoted or paraphrased in "
    sentence += listed([percent(value_of(top)), *(f"{each.subject} in {percent(value_of(each))}" for each in others)])
    more = f"We found nobody else quoted as often as {top.subject}." * is_clear
    return _answer(measured, table, f"{sentence}.", "Who was quoted most", more)


def atlas(measured: MeasureResult) -> Answer:
    table = table_by(measured, "state")
    if not (found := measured_in(table)):
        return no_answer("too few of the articles that we read were about any one state")
    below, above = sides_of(found, 1)
    sentence = (
        f"Of the {counted(len(found), 'state')} with enough articles in what we read, {_named(above)} had clearly more "
        f"coverage than population would suggest, and {_named(below)} clearly less."
    )
    caption = f"Articles for each resident, against the average of all states, which is the line. {table.note or ''}"
    chart = _chart(table)
    bars = sorted(chart.bars, key=lambda bar: bar.label)
    return Answer(
        sentence=sentence,
        chart=replace(chart, title="State by state", caption=caption.strip(), bars=bars, middle=1),
        cuts=other_cuts(measured, table, chart=_chart),
    )


def loaded_language(measured: MeasureResult) -> Answer:
    table = _fuller(measured, "outlet")
    if not (found := measured_in(table)):
        return no_answer("we read too few articles of any one outlet", table)
    texts = "headlines" if _IN_HEADLINES.search(table.by) else "sentences"
    sentence = (
        f"{_among(found)}, a model marked {extent(found, percent)} of {'an' if len(found) > 1 else 'the'} outlet’s "
        f"{texts} that we read as having loaded language in its own voice."
    )
    more = "Opinion counts like news, so an outlet that runs more of it has more."
    return _answer(measured, table, sentence, "Outlet by outlet", more)


def profile(measured: MeasureResult) -> Answer:
    tables = {words: table for by, words in _AXES.items() if measured_in(table := _fuller(measured, by))}
    if not tables:
        return no_answer("we read too few articles of any one outlet", cuts=_profile_cuts(measured))
    said = [f"{extent(measured_in(t), percent)} {words}" for words, t in tables.items()]
    outlets = {each.outlet: each for table in tables.values() for each in measured_in(table)}
    lead = "Depending on the outlet" if len(outlets) > 1 else _among(list(outlets.values()))
    first, *others = tables.values()
    return Answer(
        sentence=f"{lead}, {listed(said)}, as our models read the articles.",
        chart=_axis(first),
        cuts=[*map(_axis, others), *_profile_cuts(measured, *tables.values())],
    )


def _axis(table: Table) -> Chart:
    chart = _chart(table)
    return replace(chart, title=table.by.capitalize(), caption=re.sub(r"For the axis [^.]*\. ", "", chart.caption))


def _profile_cuts(measured: MeasureResult, *shown: Table) -> list[Chart]:
    return other_cuts(
        measured, *shown, chart=lambda table: _owners(table) if table.by == "kind of owner" else _axis(table)
    )


def _owners(table: Table) -> Chart:
    kinds = {each.subject: "a company" if each.value else "a nonprofit" for each in measured_in(table)}
    bars = [replace(bar, value=0, figure=kinds[bar.label], note="") for bar in chart_of(table).bars]
    unknown = {each.subject: "not recorded" for each in table.findings if each.subject not in kinds}
    return Chart(title="Who owns them", caption="As our list of outlets records it.", bars=bars, missing=unknown)


def tone_toward_people(measured: MeasureResult) -> Answer:
    measured = with_usual_names(measured)
    table = _fuller(measured, "person")
    if not (found := measured_in(table)):
        return no_answer(table.reason or "nobody is named in enough articles")
    badly, well = map(len, sides_of(found))
    sentence = (
        f"Of the {counted(len(found), 'person', 'people')} named most in the {_texts(table)} that we read, "
        f"a model found {badly or 'none'} to come off badly on balance, {well or 'none'} well, and "
        f"{len(found) - badly - well or 'none'} neither clearly."
    )
    return _of_tone(measured, table, sentence, "Person by person")


def tone_toward_parties(measured: MeasureResult) -> Answer:
    table = _fuller(measured, "party")
    if not (found := measured_in(table)):
        return no_answer(table.reason or "neither party is named in enough articles")
    badly, well = sides_of(found)
    how = {each.subject: "badly on balance" for each in badly} | {each.subject: "well on balance" for each in well}
    said = [
        f"{each.subject} to come off {how.get(each.subject, 'neither clearly well nor badly')} "
        f"({signed(value_of(each))})"
        for each in found
    ]
    sentence = f"In the {_texts(table)} that we read, a model found {' and '.join(said)}, on a scale from −1 to +1."
    return _of_tone(measured, table, sentence, "All outlets together")


def _of_tone(measured: MeasureResult, table: Table, sentence: str, title: str) -> Answer:
    more = "Bad news counts like blame, so this is not what an outlet thinks of anyone."
    by = f"outlet and {table.by}"
    if gaps := [each for other in measured.tables if other.by == by for each in measured_in(other)]:
        apart = sum(bool(each.details["beyond_chance"]) for each in gaps)
        more += (
            f" An outlet differed from the others by more than chance in {apart or 'none'} of "
            f"{counted(len(gaps), 'comparison')}, which are below."
        )
    chart = replace(_chart(table), title=title)
    return Answer(sentence=sentence, more=more, chart=chart, cuts=other_cuts(measured, table, chart=_chart))


def _answer(measured: MeasureResult, table: Table, sentence: str, title: str, more: str) -> Answer:
    chart, cuts = replace(_chart(table), title=title), other_cuts(measured, table, chart=_chart)
    if len(chart.bars) > _SHOWN and not table.by.startswith("outlet"):
        cuts.insert(0, replace(chart, title=f"The other {len(chart.bars) - _SHOWN}", bars=chart.bars[_SHOWN:]))
        chart = chart.first(_SHOWN)
    return Answer(sentence=sentence, more=more, chart=chart, cuts=cuts)


def _chart(table: Table) -> Chart:
    """A figure that is a difference, or a step on a date, needs what it was worked out from."""
    chart = chart_of(table, "headline" if _IN_HEADLINES.search(table.by) else "article")
    if "tone" not in table.unit:
        return chart
    notes = {each.subject: _tone_note(each) for each in measured_in(table)}
    bars = [
        replace(bar, note=bar.note + notes.get(f"{bar.group}: {bar.label}" if bar.group else bar.label, ""))
        for bar in chart.bars
    ]
    ends = _TONES if table.unit.startswith("mean tone") else ("More negative", "More positive")
    return replace(chart, bars=bars, ends=ends)


def _tone_note(finding: Finding) -> str:
    if "beyond_chance" in finding.details:
        return " · more than chance" if finding.details["beyond_chance"] else " · could be chance"
    day = finding.details.get("first_day_after")
    return f" · from {spelled(str(day))}" if day else ""


def _fuller(measured: MeasureResult, by: str) -> Table:
    """The table of articles' text, unless so few have any that the headlines speak for the outlets better."""
    texts = table_by(measured, by)
    headlines = next((table for table in measured.tables if table.by == f"{by}, in headlines"), texts)
    in_texts, in_headlines = (sum(each.n for each in measured_in(table)) for table in (texts, headlines))
    return headlines if in_headlines > 4 * in_texts else texts


def _texts(table: Table) -> str:
    return "headlines" if _IN_HEADLINES.search(table.by) else "articles"


def _leading(found: Sequence[Finding]) -> tuple[list[Finding], bool]:
    """The largest few, and whether the first is clearly the largest."""
    ranked = sorted((each for each in found if each.subject not in _NO_SUBJECT), key=lambda each: -value_of(each))
    return [each for each in ranked[:_MOST_NAMED] if each.value] or ranked[:1], stands_clear(ranked[0], ranked[1:])


def _shares(found: Sequence[Finding], form: str, of_what: str = "") -> str:
    said = [
        f"{percent(value_of(each))}{of_what * (not at)} {form.format(each.subject)}" for at, each in enumerate(found)
    ]
    return f"{', '.join(said[:-1])} and {said[-1]}" if len(said) > 1 else said[0]


def _among(found: Sequence[Finding]) -> str:
    return (
        f"Across {len(found)} outlets"
        if len(found) > 1
        else f"At {found[0].subject}, the only outlet with enough to go on"
    )


def _named(found: Sequence[Finding]) -> str:
    return listed([each.subject for each in found]) if 0 < len(found) <= _MOST_NAMED else str(len(found) or "none")
