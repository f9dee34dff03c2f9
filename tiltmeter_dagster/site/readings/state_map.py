"""The atlas as a map. scripts/state_paths.py projects the outlines, so that no machine draws them differently."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from importlib.resources import files

from tiltmeter_dagster.analyses.atlas.states import STATES
from tiltmeter_dagster.analyses.measures.findings import Finding, Quote
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.readings.lookup import findings

# Where one shade ends and the next begins, in times the coverage that a state's population would give it.
STEPS = (0.5, 0.8, 1.3, 2)


@dataclass(frozen=True, kw_only=True)
class MappedState:
    code: str
    finding: Finding
    headlines: list[Quote]
    path: str
    label: list[int] | None  # where its code fits, if it does

    @property
    def shade(self) -> int | None:
        """Of the figure as the page rounds it, so that the two agree."""
        return None if self.finding.value is None else bisect_right(STEPS, round(self.finding.value, 1))

    @property
    def is_clearly_above(self) -> bool:
        return (self.finding.low or 0) > 1


def states_of(edition: Edition) -> list[MappedState]:
    """In the alphabet's order. None at all if no state was measured."""
    found = {each.subject: each for each in findings(edition, "atlas", "state")}
    if all(each.value is None for each in found.values()):
        return []
    headlines = {each.subject: each.quotes for each in findings(edition, "atlas", "state, in headlines")}
    drawn = json.loads((files(__package__) / "state_paths.json").read_bytes())
    return [
        MappedState(code=code, finding=found[name], headlines=headlines.get(name, []), **drawn[code])
        for _, code, name, _ in STATES
        if name in found
    ]
