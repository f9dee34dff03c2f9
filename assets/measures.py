"""The coverage measures. Nothing that makes a score reads them."""

from collections import Counter
from typing import get_args

import dagster as dg

from tiltmeter_dagster.analyses.measures.findings import Measured, Measures, Outcome
from tiltmeter_dagster.analyses.measures.half_year import measure_half_year
from tiltmeter_dagster.analyses.measures.per_window import measure_scored
from tiltmeter_dagster.assets.collection import payloads
from tiltmeter_dagster.assets.partitions import DAYS, over_the_window
from tiltmeter_dagster.assets.results import CONTENT_HASH, SAVED_PER_WINDOW, table
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.validation.gate import Verdict

NONE_FAILED = "no_measure_failed"

# Beside a check, Dagster refuses MaterializeResult[Measures], and takes the bare class to mean no value.
_MEASURES = dg.PythonObjectDagsterType(Measures, name="CheckedMeasures")


def _check(asset: str) -> list[dg.AssetCheckSpec]:
    description = "Every measure ran without a fault. One that did not is left out, and blocks nothing."
    return [dg.AssetCheckSpec(NONE_FAILED, asset=asset, description=description, partitions_def=DAYS)]


@dg.asset(**SAVED_PER_WINDOW, group_name="measures", check_specs=_check("coverage_measures"), dagster_type=_MEASURES)
def coverage_measures(home: dg.ResourceParam[Home], ratings: Ratings, validation_gate: Verdict) -> dg.MaterializeResult:  # type: ignore[type-arg]
    """The per-window measures. Those that rest on a lean score are computed only if the window passed the gate."""
    return _checked(measure_scored(home, ratings, passed=validation_gate.passed))


@dg.asset(
    **SAVED_PER_WINDOW,
    group_name="measures",
    check_specs=_check("series_measures"),
    dagster_type=_MEASURES,
    deps=[over_the_window(payloads)],
)
def series_measures(home: dg.ResourceParam[Home], window: dg.ResourceParam[Window]) -> dg.MaterializeResult:  # type: ignore[type-arg]
    """The measures over the half year that ends with the window. They read no score that was not released."""
    return _checked(measure_half_year(home, window))


def _checked(found: Measures) -> dg.MaterializeResult[Measures]:
    faults = [f"{each.measure.name} was not measured: {each.reason}." for each in found.measures if each.failed]
    check = dg.AssetCheckResult(passed=not faults, severity=dg.AssetCheckSeverity.WARN, description=" ".join(faults))
    digest = sha256(documents.compact(found))
    return dg.MaterializeResult(
        value=found,
        data_version=dg.DataVersion(digest),
        metadata={"measures": table(map(_summary, found.measures)), "failed": len(faults), CONTENT_HASH: digest},
        check_results=[check],
    )


def _summary(measured: Measured) -> dict[str, object]:
    outcomes = Counter(finding.outcome for each in measured.tables for finding in each.findings)
    return {
        "measure": measured.measure.name,
        **{each: outcomes[each] for each in get_args(Outcome)},
        "reason": measured.reason,
    }
