"""The declared reserve, and the panels that it makes standard: the shipped one, after any swaps in its order (D4)."""

from typing import Literal

from tiltmeter_dagster.core.configuration.method import Section
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped


class Queue(Section):
    replaces: list[str]
    outlets: list[Outlet]


class Reserve(Section):
    version: Literal[1]
    queues: list[Queue]

    def next_for(self, outlet: str, panel: Panel) -> Outlet | None:
        """The first of the outlet's queue that the panel has never held."""
        used = {*panel.ids, *(swap.outlet for swap in panel.swaps)}
        for queue in self.queues:
            if outlet in {*queue.replaces, *(entry.outlet for entry in queue.outlets)}:
                return next((entry for entry in queue.outlets if entry.outlet not in used), None)
        return None


def read_reserve() -> Reserve:
    return read_shipped("reserve.yaml", Reserve)


def is_standard(panel: Panel) -> bool:
    standard, reserve = read_shipped("outlets.yaml", Panel), read_reserve()
    for swap in panel.swaps:
        newcomer = reserve.next_for(swap.outlet, standard) if swap.outlet in standard.ids else None
        if not newcomer or newcomer.outlet != swap.replaced_by:
            return False
        standard = standard.after(swap, newcomer)
    return _choices(panel) == _choices(standard)


def _choices(panel: Panel) -> object:
    """Checking an owner against its source chooses nothing."""
    return panel.model_dump(exclude={"outlets": {"__all__": {"owner_verified"}}})
