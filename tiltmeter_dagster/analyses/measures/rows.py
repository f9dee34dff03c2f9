"""Measures as one flat table, with a row for each finding."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from tiltmeter_dagster.analyses.measures.findings import Detail, MeasureResult, Measures, Table

Row = dict[str, object]

# With their Table Schema types.
MEASURE_COLUMNS = {
    **dict.fromkeys(("snapshot_id", "measure", "status", "first_day", "last_day", "by", "subject", "outlet"), "string"),
    "story": "integer",
    "outcome": "string",
    **dict.fromkeys(("value", "low", "high"), "number"),
    "unit": "string",
    "n": "integer",
    **dict.fromkeys(("reason", "details", "quotes", "note", "notice"), "string"),
}
FINDING_COLUMNS = [column for column in MEASURE_COLUMNS if column != "notice"]


def measure_rows(measures: Measures) -> Iterator[Row]:
    """For a CSV file: `details` and `quotes` are JSON, and the first row alone carries the notice."""
    for number, row in enumerate(finding_rows(measures)):
        nested = {
            name: json.dumps(row[name], ensure_ascii=False) if row[name] else None for name in ("details", "quotes")
        }
        yield row | nested | {"notice": None if number else measures.notice}


def finding_rows(measures: Measures) -> Iterator[Row]:
    """A measure or a table without findings still gets a row, which says why it has none."""
    for measured in measures.measures:
        about = {
            "snapshot_id": measures.snapshot_id,
            "measure": measured.measure.name,
            "status": measured.measure.status,
        }
        days = {"first_day": measured.first_day, "last_day": measured.last_day}
        for row in _rows_of(measured):
            yield dict.fromkeys(FINDING_COLUMNS) | {"details": {}, "quotes": []} | about | days | row


def plainly(value: Detail) -> str:
    """For people: three figures are enough."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return value or ""


def _rows_of(measured: MeasureResult) -> Iterator[Row]:
    if not measured.tables:
        yield _without_findings(measured) | {"unit": measured.measure.unit}
    for table in measured.tables:
        for row in [asdict(finding) for finding in table.findings] or [_without_findings(table)]:
            yield row | {"by": table.by, "unit": table.unit, "note": table.note}


def _without_findings(empty: MeasureResult | Table) -> Row:
    return {"outcome": "not measured" if empty.reason else "none found", "reason": empty.reason}
