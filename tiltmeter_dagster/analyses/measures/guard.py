"""Running a measure so that a fault in it costs nothing else, and shows."""

import logging
from collections.abc import Callable
from dataclasses import replace

from tiltmeter_dagster.analyses.measures.findings import Declaration, MeasureResult, Table
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.window import Window

LOG = logging.getLogger(__name__)


def guarded(measure: Declaration, period: Window, compute: Callable[[], list[Table]]) -> MeasureResult:
    try:
        found = MeasureResult(measure=measure, first_day=str(period.start), last_day=str(period.end), tables=compute())
        # A value that cannot be saved, or read again, must fail here and not in the step that saves them all.
        return documents.parse(MeasureResult, documents.compact(found))
    except Exception as error:
        LOG.exception("The measure %s failed.", measure.name)
        return failure(measure, period, error)


def failure(measure: Declaration, period: Window, error: Exception) -> MeasureResult:
    """The error's message may quote an article or name a folder, so only the log gets it."""
    return replace(not_computed(measure, period, f"a fault in the measure ({type(error).__name__})"), failed=True)


def not_computed(measure: Declaration, period: Window, reason: str) -> MeasureResult:
    return MeasureResult(
        measure=measure, first_day=str(period.start), last_day=str(period.end), tables=[], reason=reason
    )
