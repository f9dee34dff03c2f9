"""Declaring a step of the graph: a plain function, with the settings that it reads.

A parameter is named after the step whose result it takes, or after one of `SOURCES`.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc, signature
from typing import Generic, TypeVar, get_type_hints

Value = TypeVar("Value", covariant=True)

# What a step can take besides the results of others. `method` holds only the settings that the step declares,
# `texts` gives a text by its hash, and `evaluation` is for a step that scores again with something changed.
SOURCES = {"method", "method_version", "panel", "window", "last_day", "texts", "corpus", "home", "evaluation"}


@dataclass(frozen=True)
class Step(Generic[Value]):
    name: str
    compute: Callable[..., Value]
    parameters: tuple[str, ...]
    settings: tuple[str, ...] = ()
    group: str | None = None  # of its Dagster asset. A step without one is no asset, and is never saved
    since: int = 0  # the method version from which it counts. An earlier release keeps the step that it had
    is_signal: bool = False

    @property
    def inputs(self) -> list[str]:
        return [name for name in self.parameters if name not in SOURCES]

    @property
    def description(self) -> str | None:
        return getdoc(self.compute)

    @property
    def is_pure(self) -> bool:
        """Whether its result follows from its inputs and settings, whatever the home holds by now."""
        return not {"corpus", "home"}.intersection(self.parameters)

    @property
    def returns(self) -> type[Value]:
        kind: type[Value] = get_type_hints(self.compute)["return"]
        return kind


DECLARED: dict[str, list[Step[object]]] = defaultdict(list)


def step(
    *settings: str, group: str | None = None, since: int = 0, is_signal: bool = False
) -> Callable[[Callable[..., Value]], Step[Value]]:
    def declare(compute: Callable[..., Value]) -> Step[Value]:
        parameters = tuple(signature(compute).parameters)
        declared = Step(compute.__name__, compute, parameters, settings, group, since, is_signal)
        DECLARED[declared.name].append(declared)
        return declared

    return declare
