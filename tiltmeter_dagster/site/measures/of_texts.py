"""The answers of the measures that find names, sources and copies in the text by rule."""

import re
from dataclasses import replace

from tiltmeter_dagster.analyses.atlas.states import STATES
from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Table
from tiltmeter_dagster.site.measures.answer import FEWEST_ARTICLES, Answer, no_answer, table_by
from tiltmeter_dagster.site.measures.bars import Bar, Chart, bar_of, by_name, detail, measured_in, missing_in, value_of
from tiltmeter_dagster.site.measures.names import with_usual_names
from tiltmeter_dagster.site.measures.words import listed, percent
from tiltmeter_dagster.site.rendering import counted

_SHOWN = 8
_MOST_LISTED = 50
_KINDS = {
    "named": "A person or organisation, by name",
    "official": "A public body or its spokesperson",
    "document": "A document",
    "unnamed": "Someone unnamed",
}


def who_is_named(measured: MeasureResult) -> Answer:
    measured = with_usual_names(measured)
    parties, people, states, outlets = (table_by(measured, by) for by in ("party", "person", "state", "outlet"))
    if not (named := sorted(measured_in(people), key=lambda each: -detail(each, "mentions"))):
        return no_answer("the articles that we read name too few members of Congress or presidents")
    shares = {each.subject: value_of(each) for each in measured_in(parties)}
    of_party = [
        f"{percent(shares[party])} were of {party}" for party in ("Democrats", "Republicans") if party in shares
    ]
    most, next_most = [*(detail(each, "mentions") for each in named), 0][:2]
    # Mentions come many to an article, so a narrow lead is no lead.
    is_clear = most >= max(FEWEST_ARTICLES, 1.5 * next_most)
    sentence = f"Of {named[0].n:,} mentions of members of Congress and presidents in what we read, "
    if is_clear:
        sentence += f"{percent(value_of(named[0]))} were of {named[0].subject}, more than anyone else; in all, "
    sentence += f"{listed(of_party) or 'none was of a Democrat or a Republican'}."
    state_names = {state.code: state.name for state in STATES}
    by_state = [replace(bar, label=state_names.get(bar.label, bar.label)) for bar in _mentions(states)]
    split = [
        bar_of(
            each,
            percent(value_of(each)),
            f"Democrats {percent(detail(each, 'democrats') / each.n)} · {each.n:,} mentions",
        )
        for each in measured_in(outlets)
    ]
    caption = f"Share of all mentions. {parties.note or ''}".strip()
    by_party = Chart(title="By party", caption=caption, bars=_mentions(parties))
    by_person = Chart(title="Who was named most", caption=caption, bars=_mentions(people), quotes_fragments=True).first(
        _SHOWN
    )
    return Answer(
        sentence=sentence,
        chart=by_person if is_clear else by_party,
        cuts=[
            by_party if is_clear else by_person,
            Chart(
                title="By outlet",
                caption="Share of an outlet’s mentions that were of Republicans. It says nothing of the outlet’s lean.",
                bars=by_name(split),
                missing=missing_in(outlets),
            ),
            Chart(title="By state", caption="Share of the mentions of members of Congress.", bars=by_state),
        ],
    )


def _mentions(table: Table) -> list[Bar]:
    bars = []
    for each in sorted(measured_in(table), key=lambda each: -value_of(each)):
        note, presidents = counted(int(detail(each, "mentions")), "mention"), each.details.get("of_presidents")
        if presidents and table.by == "party":
            note += f", {presidents:,} of them of presidents"
        bars.append(bar_of(each, percent(value_of(each)), note))
    return bars


def sourcing(measured: MeasureResult) -> Answer:
    table = table_by(measured, "outlet")
    found, (enough, missing) = measured_in(table), _with_enough(table)
    if len(enough) < 2:
        have = "only one outlet" if enough else "no outlet"
        return no_answer(f"sources are counted in an article’s text, and we have enough text from {have}")
    articles = sum(each.n for each in found)
    kinds = {kind: sum(detail(each, kind) * each.n for each in found) for kind in _KINDS}
    total, cut = sum(kinds.values()), sum(detail(each, "cut") for each in found)
    if not total:
        return Answer(sentence=f"We found no sources in the {articles:,} articles whose text we have.")
    sentence = (
        f"In the {articles:,} articles whose text we have{', mostly only in part' * (2 * cut > articles)}, we "
        f"found {total / articles:.1f} sources each on average, and {percent(kinds['unnamed'] / total)} of those "
        "sources were unnamed."
    )
    bars = [
        Bar(label=_KINDS[kind], value=count, figure=percent(count / total), note=counted(round(count), "source"))
        for kind, count in kinds.items()
    ]
    caption = "Sources that we found in each 1,000 words that we read. Opinion and reviews count like news."
    return Answer(
        sentence=sentence,
        more=f"Our copies of {cut:,} of them seem to be cut short, so there were probably more." * bool(cut),
        chart=Chart(title="What kind of source", caption="Share of the sources that we found.", bars=bars),
        cuts=[
            Chart(
                title="By outlet",
                caption=caption,
                bars=by_name(map(_sources, enough)),
                missing=missing,
                quotes_fragments=True,
            )
        ],
    )


def _sources(finding: Finding) -> Bar:
    """By words, or an outlet whose articles we have only in part would seem to cite few."""
    rate, unnamed = detail(finding, "per_1000_words"), round(detail(finding, "unnamed") * finding.n)
    note = f"{counted(round(value_of(finding) * finding.n), 'source')} in {finding.n:,} articles, {unnamed:,} unnamed"
    return replace(bar_of(finding, f"{rate:.1f}", note), value=rate)


def _with_enough(table: Table) -> tuple[list[Finding], dict[str, str]]:
    """These measures give a figure for an outlet with a single article."""
    found = measured_in(table)
    few = {each.subject: f"only {counted(each.n, 'article')} with text" for each in found if each.n < FEWEST_ARTICLES}
    return [each for each in found if each.n >= FEWEST_ARTICLES], missing_in(table) | few


def shared_copy(measured: MeasureResult) -> Answer:
    articles, quotations, outlets = (table_by(measured, by) for by in ("article", "quotation", "outlet"))
    compared = [
        table for table in (articles, quotations) if any(each.outcome != "not measured" for each in table.findings)
    ]
    if not compared:
        return no_answer("fewer than two outlets have text to compare")
    counts = " and ".join(counted(count, t.by) if (count := _count(t)) else f"no {t.by}s" for t in compared)
    carried = [_carried(table) for table in compared if measured_in(table)]
    carried.sort(key=lambda chart: -chart.bars[0].value)
    enough, missing = _with_enough(outlets)
    shares = [bar_of(each, percent(value_of(each)), f"of {each.n:,} articles") for each in enough]
    caption = "Share of an outlet’s articles that another also ran. It does not say who wrote them."
    return Answer(
        sentence=f"In what we read, we found {counts} that two or more outlets ran in nearly the same words.",
        more="They may all have it from a news agency, a speech or a press release." * bool(carried),
        chart=carried[0].first(_SHOWN) if carried else None,
        cuts=[
            *(chart.first(_MOST_LISTED).after(_SHOWN) for chart in carried[:1]),
            *(chart.first(_MOST_LISTED) for chart in carried[1:]),
            Chart(title="By outlet", caption=caption, bars=by_name(shares), missing=missing),
        ],
    )


def _count(table: Table) -> int:
    """Only the note knows how many there were beyond those listed."""
    beyond = re.search(r"most widely carried of ([\d,]+)\.", table.note or "")
    return int(beyond[1].replace(",", "")) if beyond else len(measured_in(table))


def _carried(table: Table) -> Chart:
    """The outlets go by name: who was first is for the measure that checks their clocks."""
    bars = []
    for each in sorted(measured_in(table), key=lambda each: -each.n):
        names = [name for role in ("first", "repeated_by") for name in str(each.details[role]).split("; ") if name]
        bar = bar_of(each, f"{each.n} outlets", listed(sorted(names, key=str.casefold)))
        bars.append(bar if table.by == "article" else replace(bar, quotes=()))
    caption = "The most widely carried come first."
    caption += " These are the first words of what someone was quoted as saying." * (table.by == "quotation")
    return Chart(title=f"Shared {table.by}s", caption=caption, bars=bars)
