"""What a measure's page says, and the answer of a measure that has no words of its own."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Table
from tiltmeter_dagster.site.measures.bars import Chart, chart_of, measured_in, missing_in, value_of
from tiltmeter_dagster.site.measures.words import figure_in, plain

# Below this, one outlet's figure is not set beside the others'.
FEWEST_ARTICLES = 20
_NOT_DRAWN = re.compile(" and (week|event|sentence)")


@dataclass(frozen=True, kw_only=True)
class Answer:
    sentence: str
    more: str = ""
    chart: Chart | None = None  # it shows what the sentence says
    cuts: Sequence[Chart] = ()
    is_given: bool = True


def no_answer(why: str, table: Table | None = None, cuts: Sequence[Chart] = ()) -> Answer:
    missing = missing_in(table) if table else {}
    chart = Chart(title="", caption="", bars=[], missing=missing) if len(missing) > 1 else None
    return Answer(sentence=f"We cannot say: {plain(why).rstrip('.')}.", chart=chart, cuts=cuts, is_given=False)


def table_by(measured: MeasureResult, by: str) -> Table:
    return {table.by: table for table in measured.tables}[by]


def other_cuts(measured: MeasureResult, *shown: Table, chart: Callable[[Table], Chart] = chart_of) -> list[Chart]:
    """Cuts by week stay in the files, and those by event or sentence are for the pages of topics and people."""
    others = (table for table in measured.tables if table not in shown and not _NOT_DRAWN.search(table.by))
    return [chart(table) for table in others if measured_in(table)]


def extent(findings: Sequence[Finding], figure: Callable[[float], str]) -> str:
    """As in "between 2% and 9%". It names nobody, so it ranks nobody."""
    least, most = (figure(end(map(value_of, findings))) for end in (min, max))
    return least if least == most else f"between {least} and {most}"


def stands_clear(finding: Finding, others: Sequence[Finding]) -> bool:
    """Whether its whole range lies above each of theirs."""
    low = finding.low
    return low is not None and all(each.high is not None and each.high < low for each in others)


def sides_of(findings: Sequence[Finding], middle: float = 0) -> tuple[list[Finding], list[Finding]]:
    """Those whose whole range lies below the middle, and above it."""
    return (
        [each for each in findings if each.high is not None and each.high < middle],
        [each for each in findings if each.low is not None and each.low > middle],
    )


def general_answer(measured: MeasureResult) -> Answer:
    """It knows a table only by its unit, so it gives the spread and calls nothing the most."""
    table = next((table for table in measured.tables if measured_in(table)), None)
    if table is None:
        return _without_values(measured)
    found, figure = measured_in(table), figure_in(table)
    if len(found) == 1:
        sentence = f"In what we read there is one result: {figure(value_of(found[0]))} for {found[0].subject}"
    else:
        spread = extent(found, figure)
        verb = "lie" if spread.startswith("between ") else "are each"
        sentence = f"In what we read, the {len(found):,} results by {table.by} {verb} {spread}"
    return Answer(sentence=f"{sentence} ({table.unit}).", chart=chart_of(table), cuts=other_cuts(measured, table))


def _without_values(measured: MeasureResult) -> Answer:
    if measured.reason or not measured.tables:
        return no_answer(measured.reason or "nothing was counted")
    table = measured.tables[0]
    if table.reason:
        return no_answer(table.reason)
    if not table.findings or any(each.outcome == "none found" for each in table.findings):
        chart = Chart(title="", caption="", bars=[], missing=missing_in(table))
        return Answer(sentence="We found none, in as much of what we read as could be checked.", chart=chart)
    reasons = {each.reason for each in table.findings}
    alike = reasons.pop() if len(reasons) == 1 else None
    return no_answer(alike or f"no {table.by} had enough to go on", table)
