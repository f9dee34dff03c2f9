"""Draws the asset graph into docs/architecture.md."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from tiltmeter_dagster.definitions import defs

PAGE = Path(__file__).parent.parent / "docs" / "architecture.md"


def picture() -> str:
    specs = {spec.key.path[-1]: spec for spec in defs.resolve_all_asset_specs()}
    parents = {name: {dep.asset_key.path[-1] for dep in spec.deps} for name, spec in specs.items()}

    @cache
    def ancestors(name: str) -> frozenset[str]:
        return frozenset(parents[name]).union(*map(ancestors, parents[name]))

    in_order, groups = sorted(specs, key=lambda name: (len(ancestors(name)), name)), defaultdict(list)
    for name in in_order:
        groups[specs[name].group_name].append(name)
    lines = [f"  subgraph {group}; {'; '.join(names)}; end" for group, names in groups.items()]
    for name in in_order:
        # An arrow that a longer path implies is left out.
        if nearest := sorted(parents[name].difference(*map(ancestors, parents[name]))):
            lines.append(f"  {' & '.join(nearest)} --> {name}")
    return "\n".join(["```mermaid", "flowchart TD", *lines, "```"])


if __name__ == "__main__":
    PAGE.write_text(re.sub(r"```mermaid.*?```", picture(), PAGE.read_text(), flags=re.S))
