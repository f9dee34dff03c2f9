"""The answers of the measures that rest on what models read in the articles."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tiltmeter_dagster.analyses.atlas.document import CREDITS
from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Table
from tiltmeter_dagster.site.measures.answer import (
    FEWEST_ARTICLES,
    Answer,
    extent,
    no_answer,
    other_cuts,
    sides_of,
    stands_clear,
    table_by,
)
from tiltmeter_dagster.site.measures.bars import SCORE_REACH, Bar, Chart, chart_of, measured_in, value_of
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
        f"In {found[0].n:,} {_texts(table)} that we read, a model marked "
        f"{_shares(_leading(found)[0], 'as “{}”', ' of the framing')}."
    )
    rest = sum(value_of(each) for each in found if each.subject in _NO_SUBJECT)
    more = "A frame is what a sentence treats its subject as a question of. "
    more += f"{percent(rest)} fitted none of them. " * bool(rest) + "Each outlet’s own mix is below."
    return _answer(measured, table, sentence, "All outlets together", more)


def voices(measured: MeasureResult) -> Answer:
    measured = with_usual_names(measured)
    if len(measured_in(table_by(measured, "outlet"))) < 2:
        return no_answer("quotations are counted in an article’s text, and we have enough text from too few outlets")
    if not (found := measured_in(table := table_by(measured, "speaker"))):
        return no_answer("nobody is quoted in enough of the articles whose text we have")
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
    caption = (
        f"Articles for each resident, against the average of all states, which is the line. Some are missed. {CREDITS}"
    )
    chart = _chart(table)
    bars = sorted(chart.bars, key=lambda bar: bar.label)
    return Answer(
        sentence=sentence,
        chart=replace(chart, title="State by state", caption=caption, bars=bars, middle=1),
        cuts=other_cuts(measured, table, chart=_chart),
    )


def loaded_language(measured: MeasureResult) -> Answer:
    table = _fuller(measured, "outlet")
    if not (found := measured_in(table)):
        return no_answer("we read too few articles of any one outlet", table)
    texts = "headlines" if _IN_HEADLINES.search(table.by) else "sentences"
    sentence = (
        f"{_among(found)}, a model marked {extent(found, percent)} of {'each' if len(found) > 1 else 'the'} outlet’s "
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
        return no_answer("nobody is named in enough of the articles that we read")
    said = [f"{len(own)} as coming off {how}" for how, own in _by_tone(found).items()]
    sentence = (
        f"Of the {counted(len(found), 'person', 'people')} often named in the {_texts(table)} that we read, "
        f"a model read {listed(said)}."
    )
    return _of_tone(measured, table, sentence, "Person by person")


def tone_toward_parties(measured: MeasureResult) -> Answer:
    table = _fuller(measured, "party")
    if not (found := measured_in(table)):
        return no_answer("neither party is named in enough of the articles that we read")
    said = [
        f"{' and '.join(f'{each.subject} ({signed(value_of(each))})' for each in own)} as coming off {how}"
        for how, own in _by_tone(found).items()
    ]
    sentence = f"On a scale from −1 to +1, a model read {listed(said)} in the {_texts(table)} that we read."
    answer = _of_tone(measured, table, sentence, "All outlets together")
    return replace(answer, more=f"Presidents count for their party. {answer.more}")


def _by_tone(found: Sequence[Finding]) -> dict[str, list[Finding]]:
    badly, well = sides_of(found)
    neither = [each for each in found if each not in badly and each not in well]
    ways = {"negatively on balance": badly, "positively on balance": well, "neither way clearly": neither}
    return {how: own for how, own in ways.items() if own}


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
        cuts.insert(0, chart.after(_SHOWN))
        chart = chart.first(_SHOWN)
    return Answer(sentence=sentence, more=more, chart=chart, cuts=cuts)


def _chart(table: Table) -> Chart:
    """A figure that is a difference, or a step on a date, needs what it was worked out from."""
    chart = chart_of(table, "headline" if _IN_HEADLINES.search(table.by) else "article")
    if "tone" not in table.unit:
        return chart
    of_label = {each.subject: each for each in measured_in(table)}
    bars = [_toned(bar, of_label[f"{bar.group}: {bar.label}" if bar.group else bar.label]) for bar in chart.bars]
    ends = _TONES if table.unit.startswith("mean tone") else ("More negative", "More positive")
    caption = re.sub(r" The quotations are [^.]*\.", "", chart.caption)
    return replace(chart, bars=bars, caption=caption, ends=ends, reach=SCORE_REACH)


def _toned(bar: Bar, finding: Finding) -> Bar:
    """Without its quotations: on real news, only half of them showed the tone that they were read as."""
    details, notes = finding.details, [bar.note]
    if "beyond_chance" in details:
        notes.append("more than chance" if details["beyond_chance"] else "could be chance")
    if day := details.get("first_day_after"):
        notes.append(f"since {spelled(str(day))}")
    return replace(bar, note=" · ".join(filter(None, notes)), quotes=())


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
    # To name the third of five that are level would rank them.
    counts = range(min(_MOST_NAMED, len(ranked)), 0, -1)
    count = next((count for count in counts if stands_clear(ranked[count - 1], ranked[count:])), _MOST_NAMED)
    return [each for each in ranked[:count] if each.value] or ranked[:1], stands_clear(ranked[0], ranked[1:])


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
    """A state that rests on a handful of articles is counted, and not named."""
    names = [each.subject for each in sorted(found, key=lambda each: -each.n) if each.n >= FEWEST_ARTICLES]
    names = sorted(names[:_MOST_NAMED])
    if len(names) == len(found):
        return listed(names) or "none"
    return f"{len(found)} (among them {listed(names)})" if names else str(len(found))
