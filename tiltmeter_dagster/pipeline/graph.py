"""The declared steps of one version of the method, and what each follows from."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from tiltmeter_dagster.core.steps import DECLARED, Step
from tiltmeter_dagster.lean import signals

for _module in iter_modules(signals.__path__):
    import_module(f"{signals.__name__}.{_module.name}")


class Graph:
    def __init__(self, method_version: int) -> None:
        self.steps: dict[str, Step[Any]] = {
            name: max(current, key=lambda step: step.since)
            for name, versions in DECLARED.items()
            if (current := [step for step in versions if step.since <= method_version])
        }
        found = sorted((step for step in self.steps.values() if step.is_signal), key=_place_in_the_code)
        direct = [step for step in found if "direct_lean" not in step.parameters]
        for name, members in (("signals", found), ("direct_signals", direct)):
            self.steps[name] = Step(name, dict, tuple(step.name for step in members))

    def assets(self) -> list[Step[Any]]:
        return [step for step in self.steps.values() if step.group]

    def behind(self, name: str) -> set[str]:
        """The step's own name, and that of every step, source and setting that its result follows from."""
        found, waiting = {name}, [name]
        while waiting:
            step = self.steps[waiting.pop()]
            waiting += [each for each in step.inputs if each not in found]
            found.update(step.parameters, step.settings)
        return found

    def input_assets(self, name: str) -> list[str]:
        """The nearest assets behind a step."""
        inputs = self.steps[name].inputs
        nearest = ([each] if self.steps[each].group else self.input_assets(each) for each in inputs)
        return list(dict.fromkeys(asset for assets in nearest for asset in assets))


def _place_in_the_code(step: Step[Any]) -> tuple[str, int]:
    """Unlike the order of imports, it is the same in every process."""
    return step.compute.__module__, step.compute.__code__.co_firstlineno
