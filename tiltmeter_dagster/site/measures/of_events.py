"""The answers of the measures that count who covered an event, and when."""

from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from math import sqrt
from statistics import median_low

from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Table
from tiltmeter_dagster.site.measures.answer import Answer, extent, no_answer, table_by
from tiltmeter_dagster.site.measures.bars import Bar, Chart, bar_of, by_name, detail, measured_in, missing_in, value_of
from tiltmeter_dagster.site.measures.words import duration, listed, percent, plural
from tiltmeter_dagster.site.rendering import counted

_SHOWN = 10
_LASTING = {0: "Under a day", 24: "1 or 2 days", 72: "3 to 6 days", 168: "A week or more"}  # from so many hours
_SIDES = {"left": "Outlets on the left", "right": "Outlets on the right"}


def blindspot_rate(measured: MeasureResult) -> Answer:
    table = table_by(measured, "outlet")
    news = table.unit.removeprefix("share of ")
    if not (found := measured_in(table)):
        why = f"for no outlet did we have both an unbroken record and enough {news} that it could be expected to run"
        return no_answer(table.reason or why, table)
    if len(found) == 1:
        sentence = (
            f"We could check only {found[0].subject}, and in what we read of it we found nothing on "
            f"{detail(found[0], 'skipped'):,} of {found[0].n:,} {news}."
        )
    else:
        sentence = (
            f"In what we read of the {len(found)} outlets that we could check, each was absent from "
            f"{extent(found, percent)} of the {news} that it could be expected to run."
        )
    bars = [
        bar_of(
            each,
            percent(value_of(each)),
            f"{detail(each, 'skipped'):,} of {each.n:,} · we read {detail(each, 'articles'):,} of its articles",
        )
        for each in found
    ]
    caption = f"Share of the {news}. An outlet may have run the news somewhere that we did not read."
    return Answer(
        sentence=sentence,
        more="The fewer of an outlet’s articles we read, the higher its figure tends to be.",
        chart=Chart(title="Where we found nothing", caption=caption, bars=by_name(bars), missing=missing_in(table)),
        cuts=[_absent_together(each) for each in measured.tables if each is not table and measured_in(each)],
    )


def _absent_together(table: Table) -> Chart:
    bars = [
        replace(
            bar_of(each, percent(value_of(each)), counted(int(detail(each, "outlets")), "outlet")),
            label=_SIDES.get(each.subject, each.subject.replace("-", " ").capitalize()),
        )
        for each in measured_in(table)
    ]
    caption = "The outlets’ figures, added up. A group of smaller outlets has a higher one, whatever it chose to cover."
    return Chart(title=f"By {table.by}", caption=caption, bars=by_name(bars))


def concentration(measured: MeasureResult) -> Answer:
    table, *others = measured.tables
    if not (found := measured_in(table)):
        return no_answer(table.reason or f"no {table.by} had enough articles")
    held = sum(detail(each, "largest_share") > 0.5 for each in found)
    big = counted(len(found), f"big {table.by}", f"big {plural(table.by)}")
    if len(found) == 1:
        sentence = f"In the only big {table.by}, {'one' if held else 'no'} outlet wrote"
    else:
        sentence = f"In {held or 'none'} of the {big}{', one outlet wrote' if held else ' did one outlet write'}"
    outlets = median_low(int(detail(each, "outlets")) for each in found)
    cuts = [_largest_shares(table, f"The biggest {plural(table.by)}", by_size=True)] * (len(found) > _SHOWN)
    cuts += [
        _largest_shares(each, "With the outlets of one owner counted as one")
        for each in others
        if each.by == f"{table.by} and owner" and measured_in(each)
    ]
    return Answer(
        sentence=f"{sentence} more than half of the articles that we read.",
        more=f"Big means {min(each.n for each in found)} articles or more. Typically, {outlets} outlets took part.",
        chart=_largest_shares(table, "Where one outlet had the largest share"),
        cuts=cuts,
    )


def _largest_shares(table: Table, title: str, *, by_size: bool = False) -> Chart:
    bars = []
    for each in sorted(measured_in(table), key=lambda each: -(each.n if by_size else detail(each, "largest_share"))):
        share, name = detail(each, "largest_share"), each.details["largest"]
        wrote = f"{name} wrote" if name else "Two or more each wrote"
        bar = bar_of(each, percent(share), f"{wrote} {round(share * each.n):,} of {each.n:,} articles")
        bars.append(replace(bar, value=share))
    caption = "Share of the articles by whoever wrote most. An outlet that we read more of has more of everything."
    return Chart(title=title, caption=caption, bars=bars).first(_SHOWN)


def lifespan(measured: MeasureResult) -> Answer:
    table = measured.tables[0]
    if not (found := measured_in(table)):
        return no_answer(table.reason or f"no {table.by} had enough articles with times that can be told apart")
    many, spans = plural(table.by), [detail(each, "span_hours") for each in found]
    by_day = median_low(detail(each, "resolution_hours") for each in found) >= 24
    cut_off = sum(bool(each.details["perhaps_cut_off"]) for each in found)
    subject = f"The one {table.by} that we could time ran"
    if len(found) > 1:
        least = min(each.n for each in found)
        subject = f"The {len(found):,} {many} with {least} or more articles that we could time typically ran"
    span, half = (_about(median_low(hours), by_day=by_day) for hours in (spans, list(map(value_of, found))))
    more = f"Half of the articles were {'typically ' * (len(found) > 1)}out after {half}."
    if cut_off:
        more += f" The start or end of these dates may have cut {cut_off:,} of the {many} short."
    lasted = Counter(bisect_right(list(_LASTING), span) - 1 for span in spans)
    bars = [
        Bar(label=label, value=lasted[place], figure=f"{lasted[place]:,}")
        for place, label in enumerate(_LASTING.values())
        if lasted[place] or place or not by_day  # bare dates cannot show that there were none under a day
    ]
    caption = f"Number of {many}." + " Those whose articles all bear one date and no time are left out." * by_day
    biggest = [_lasted(each) for each in sorted(found, key=lambda each: -each.n)]
    run_up = "From the first article to the last, which may include the run-up."
    return Answer(
        sentence=f"{subject} for {span}, from the first article that we read to the last.",
        more=more,
        chart=Chart(title="How long they ran", caption=caption, bars=bars),
        cuts=[Chart(title=f"The biggest {many}", caption=run_up, bars=biggest).first(_SHOWN)],
    )


def _about(hours: float, *, by_day: bool) -> str:
    """A bare date cannot be read to the hour."""
    if by_day:
        return f"about {counted(round(hours / 24), 'day')}" if round(hours / 24) else "less than a day"
    return f"about {duration(hours)}" if round(60 * hours) else duration(hours)


def _lasted(finding: Finding) -> Bar:
    span, by_day = detail(finding, "span_hours"), detail(finding, "resolution_hours") >= 24
    note = f"{finding.n:,} articles, half of them out after {_about(value_of(finding), by_day=by_day)}"
    note += " · may be cut short by these dates" * bool(finding.details["perhaps_cut_off"])
    return replace(bar_of(finding, _about(span, by_day=by_day).removeprefix("about "), note), value=span)


def first_report(measured: MeasureResult) -> Answer:
    """Only of articles that we saw come out: see `answer_of`."""
    table = table_by(measured, "outlet")
    many = table.unit.removesuffix(" led")
    if not (found := measured_in(table)):
        return no_answer(f"the articles’ times show who was first in too few {many}", table)
    # The busiest outlet leads most often by chance, so each is set against its own chance, with room for their number.
    ahead = [each for each in found if _errors_above_chance(each) > 3]
    if len(ahead) == 1:
        [one] = ahead
        sentence = (
            f"Of the outlets that we read, only {one.subject} was first clearly more often than chance would have it: "
            f"in {value_of(one):,.0f} of its {one.n:,} {many} with a clear first"
        )
        lead = one.details["median_lead_hours"]
        sentence += f", typically by {duration(lead)} or more." if isinstance(lead, float) and lead >= 1 / 60 else "."
    else:
        named = listed(sorted(each.subject for each in ahead)) if 0 < len(ahead) <= 3 else len(ahead) or "none"
        sentence = (
            f"Of the {counted(len(found), 'outlet')} that we could time, {named} {'were' if ahead else 'was'} "
            "first clearly more often than chance would have it."
        )
    caption = f"Share of an outlet’s {many} in which it had the first article that we read, where the times are clear."
    return Answer(
        sentence=sentence,
        more="First means first among these outlets, by their own timestamps, and not who found the news out.",
        chart=Chart(
            title="How often each was first", caption=caption, bars=by_name(map(_led, found)), missing=missing_in(table)
        ),
    )


def _errors_above_chance(finding: Finding) -> float:
    chance = detail(finding, "share_by_chance")
    error = sqrt(chance * (1 - chance) / finding.n)
    return (detail(finding, "share_led") - chance) / error if error else 0


def _led(finding: Finding) -> Bar:
    share, lead = detail(finding, "share_led"), finding.details["median_lead_hours"]
    note = (
        f"{value_of(finding):,.0f} of {finding.n:,} · chance would give {percent(detail(finding, 'share_by_chance'))}"
    )
    if isinstance(lead, float) and lead >= 1 / 60:
        note += f" · typically by {duration(lead)} or more"
    return replace(bar_of(finding, percent(share), note), value=share)
