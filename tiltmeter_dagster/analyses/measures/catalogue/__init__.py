"""One module for each measure. It has a `MEASURE`, and either `of_window(data)` or `of_series(data)`."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, Literal

from tiltmeter_dagster.analyses.measures.findings import Declaration, Table


def declarations() -> list[Declaration]:
    return [module.MEASURE for module in _modules()]


def measures_of(scope: Literal["window", "series"]) -> list[tuple[Declaration, Callable[[Any], list[Table]]]]:
    name = f"of_{scope}"
    return [(module.MEASURE, getattr(module, name)) for module in _modules() if hasattr(module, name)]


def _modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
