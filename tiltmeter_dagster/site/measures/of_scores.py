"""The answers of the measures on the scale of the scores. None puts outlets in order of lean."""

from dataclasses import replace

from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult
from tiltmeter_dagster.site.measures.answer import Answer, no_answer, sides_of, stands_clear, table_by
from tiltmeter_dagster.site.measures.bars import (
    SCORE_REACH,
    Bar,
    Chart,
    bar_of,
    by_name,
    chart_of,
    measured_in,
    missing_in,
    value_of,
)
from tiltmeter_dagster.site.measures.words import listed
from tiltmeter_dagster.site.rendering import counted, signed, spelled

_ENDS = ("Left", "Right")
_MOST_NAMED = 3


def news_and_opinion(measured: MeasureResult) -> Answer:
    table = table_by(measured, "outlet")
    pairs: dict[str, dict[object, Finding]] = {}
    for each in measured_in(table):
        pairs.setdefault(each.subject.rpartition(": ")[0], {})[each.details["kind"]] = each
    if not pairs:
        return no_answer("no outlet had enough articles both marked as opinion and not", table)
    apart = {
        side: sorted(name for name, own in pairs.items() if stands_clear(own[higher], [own[lower]]))
        for side, higher, lower in (("left", "news", "opinion"), ("right", "opinion", "news"))
    }
    said = [
        f"to the {side} of the news at {listed(names) if len(names) <= _MOST_NAMED else f'{len(names)} outlets'}"
        for side, names in apart.items()
        if names
    ]
    unclear = len(pairs) - sum(map(len, apart.values()))
    if said:
        sentence = f"In what we read, the opinion pieces were worded {', and '.join(said)}"
        sentence += f"; at {counted(unclear, 'other outlet')} the gap is too uncertain to call." if unclear else "."
    else:
        where = f"the {unclear} outlets" if unclear > 1 else f"{min(pairs)}, the only outlet"
        sentence = (
            f"At {where} with enough opinion pieces to compare, "
            "the gap between their wording and that of the news is too uncertain to call."
        )
    chart = chart_of(replace(table, by="outlet and kind"), "article")
    caption = (
        "Lean of the wording, from −1 (left) to +1 (right). A gap is called only if the two ranges do not overlap."
    )
    bars = [replace(bar, label=bar.label.capitalize()) for bar in chart.bars]
    return Answer(
        sentence=sentence,
        chart=replace(chart, title="News beside opinion", caption=caption, bars=bars, ends=_ENDS, reach=SCORE_REACH),
    )


def lean_by_topic(measured: MeasureResult) -> Answer:
    table, congress = table_by(measured, "outlet and topic"), table_by(measured, "topic, in Congress")
    if not (found := measured_in(table)):
        return no_answer("on no topic did we have enough both from one outlet and from the two parties in Congress")
    left, right = map(len, sides_of(found))
    outlets, topics = {each.outlet for each in found}, {each.details["topic"] for each in found}
    sentence = (
        f"In {counted(len(found), 'comparison')}, of {counted(len(outlets), 'outlet')} on "
        f"{counted(len(topics), 'topic')}, the wording that we read was too uncertain to place in "
        f"{len(found) - left - right or 'none'}, left of Congress’s midpoint in {left or 'none'} "
        f"and right of it in {right or 'none'}."
    )
    # On real news, the figures within the other ranges were often on the wrong side.
    clear = replace(table, findings=[each for side in sides_of(found) for each in side])
    chart, parties = chart_of(clear, "article"), chart_of(replace(congress, by="topic and party"))
    caption = "Lean of an outlet’s wording, where 0 is halfway between the two parties’ speeches on the topic."
    bars = by_name(replace(bar, group=bar.label, label=bar.group) for bar in chart.bars)
    return Answer(
        sentence=sentence,
        more="As many as one in twenty may look clear by chance." * bool(left + right),
        chart=replace(chart, title="Where it is clear", caption=caption, bars=bars, ends=_ENDS, reach=SCORE_REACH)
        if bars
        else None,
        cuts=[
            replace(
                parties,
                title="The parties in Congress",
                caption="Lean of their speeches’ wording.",
                ends=_ENDS,
                reach=SCORE_REACH,
            )
        ],
    )


def drift(measured: MeasureResult) -> Answer:
    table = table_by(measured, "outlet")
    if not (checked := {each.outlet for each in table.findings if each.outcome != "not measured"}):
        return no_answer("no outlet has been scored for long enough yet")
    steps, outlets = measured_in(table), counted(len(checked), "outlet")
    moved = sorted({each.subject for each in steps})
    sentence = f"In the {outlets} scored for long enough, we found lasting moves only where they may be our doing."
    if not any(measured_in(each) for each in measured.tables):
        sentence = f"We found no lasting move in the {outlets} scored for long enough."
    if moved:
        named = listed(moved) if len(moved) <= _MOST_NAMED else len(moved)
        sentence = f"Of the {outlets} scored for long enough, we found a lasting move in the score of {named}."
    caption = "Change in the score. The news may have changed, and not the outlet."
    ours = [_step(each) for other in measured.tables if other is not table for each in measured_in(other)]
    return Answer(
        sentence=sentence,
        more="A small move would not show.",
        chart=Chart(
            title="Lasting moves",
            caption=caption,
            bars=by_name(map(_step, steps)),
            missing=missing_in(table, "no lasting move found"),
            ends=_ENDS,
            reach=SCORE_REACH,
        ),
        cuts=[
            Chart(
                title="Moves that may be our doing",
                caption="These came when our method or what we read of the outlet changed.",
                bars=by_name(ours),
                ends=_ENDS,
                reach=SCORE_REACH,
            )
        ],
    )


def _step(finding: Finding) -> Bar:
    note = f"{'gradually, around' if finding.details['shape'] == 'gradual' else 'from'} "
    note += spelled(str(finding.details["first_day_after"]))
    if isinstance(others := finding.details["median_change_of_others"], float):
        note += f" · the other outlets typically moved by {signed(others)}"
    return bar_of(finding, signed(value_of(finding)), note)
