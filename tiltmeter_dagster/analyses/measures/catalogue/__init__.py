"""One module for each measure. It has a `MEASURE`, and `of_window(data)`, `of_series(data)` or `of_annotations(data)`.

With the last it also has `READINGS`, the names of those that it rests on.
One that is kept off the site has `WHY_OFF_SITE`, a sentence for the reader.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, Literal

from tiltmeter_dagster.analyses.annotation.standing import meets_floor
from tiltmeter_dagster.analyses.measures.findings import Declaration, Table

Scope = Literal["window", "series", "annotations"]


def declarations() -> list[Declaration]:
    return [_declared(module) for module in _modules()]


def measures_of(scope: Scope) -> list[tuple[Declaration, Callable[[Any], list[Table]]]]:
    name = f"of_{scope}"
    return [(_declared(module), getattr(module, name)) for module in _modules() if hasattr(module, name)]


def names_of(scope: Scope) -> set[str]:
    return {measure.name for measure, _ in measures_of(scope)}


def readings_of(measures: Iterable[str]) -> set[str]:
    declared = {module.MEASURE.name: getattr(module, "READINGS", ()) for module in _modules()}
    return {reading for measure in measures for reading in declared[measure]}


def reasons_off_site() -> dict[str, str]:
    return {module.MEASURE.name: module.WHY_OFF_SITE for module in _modules() if hasattr(module, "WHY_OFF_SITE")}


def _declared(module: ModuleType) -> Declaration:
    measure: Declaration = module.MEASURE
    if hasattr(module, "WHY_OFF_SITE"):
        measure = replace(measure, on_site=False)
    is_sound = all(map(meets_floor, getattr(module, "READINGS", ())))
    return measure if is_sound else replace(measure, status="experimental", on_site=False)


def _modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
