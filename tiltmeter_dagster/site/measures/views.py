"""What a page shows of a measure's table. The files have every finding."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Table
from tiltmeter_dagster.site.charts import Axis

_MOST_STORIES = 20
_MOST_OTHERS = 60
_MOST_WITH_INTERVALS = 500  # they go by name, and a reader looks for one outlet


@dataclass(frozen=True)
class TableView:
    table: Table
    charted: list[Finding]
    without_value: list[Finding]  # listed only where they are few
    outcomes: Counter[str]
    axis: Axis


def view_of(table: Table) -> TableView:
    """Stories with the largest samples come first: the most extreme values are those of the smallest."""
    measured = [finding for finding in table.findings if finding.outcome == "measured"]
    others = [finding for finding in table.findings if finding.outcome != "measured"]
    of_stories = any(finding.story is not None for finding in table.findings)
    most = _MOST_WITH_INTERVALS if any(finding.low is not None for finding in measured) else _MOST_OTHERS
    charted = sorted(measured, key=lambda finding: -finding.n)[: _MOST_STORIES if of_stories else most]
    # Scores go by name, since any other order would read as a ranking.
    charted.sort(key=lambda finding: (-(finding.value or 0), "") if finding.low is None else (0, finding.subject))
    return TableView(
        table=table,
        charted=charted,
        without_value=others if len(others) <= _MOST_OTHERS and not of_stories else [],
        outcomes=_outcomes(table.findings),
        axis=Axis.around(end or 0 for finding in charted for end in (finding.value, finding.low, finding.high)),
    )


def outcomes_of(measured: MeasureResult) -> Counter[str]:
    counted = _outcomes(finding for table in measured.tables for finding in table.findings)
    counted["none found"] += sum(not table.findings and not table.reason for table in measured.tables)
    return counted


def _outcomes(findings: Iterable[Finding]) -> Counter[str]:
    """Stories or events below a floor share a row, which says how many they are."""
    counted: Counter[str] = Counter()
    for finding in findings:
        details = finding.details if finding.outcome == "not measured" else {}
        shared = details.get("stories", details.get("events"))
        counted[finding.outcome] += shared if isinstance(shared, int) else 1
    return counted
