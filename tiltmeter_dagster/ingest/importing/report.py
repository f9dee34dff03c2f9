"""Telling the user how their columns were read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

_MOST_NAMES, _LONGEST_NAME = 40, 60


@dataclass
class ColumnReport:
    """Filled while files are read."""

    became: dict[str, str] = field(default_factory=dict)  # their column, and ours
    found: dict[str, None] = field(default_factory=dict)  # all of theirs, in order
    passed_over: Counter[str] = field(default_factory=Counter)  # rows, by what they are
    cleaned: Counter[str] = field(default_factory=Counter)  # rows, by what was taken out
    warnings: dict[str, None] = field(default_factory=dict)

    @property
    def left(self) -> list[str]:
        read = {name.partition(".")[0] for name in self.became if name not in self.found} | set(self.became)
        return [name for name in self.found if name and name not in read]

    def lines(self, left_as: str = "Other columns") -> list[str]:
        became = (theirs if theirs == ours else f"{theirs} as {ours}" for theirs, ours in self.became.items())
        parts = {
            "Columns read": listed(became),
            left_as: listed(self.left),
            "Rows passed over": ", ".join(f"{rows:,} {what}" for what, rows in self.passed_over.items()),
            "Rows cleaned": ", ".join(f"{rows:,} of {what}" for what, rows in self.cleaned.items()),
        }
        return [*(f"{heading}: {text}." for heading, text in parts.items() if text), *self.warnings]


def listed(names: Iterable[str]) -> str:
    shown = [name[:_LONGEST_NAME] for name in names if name]
    more = f" and {len(shown) - _MOST_NAMES:,} more" * (len(shown) > _MOST_NAMES)
    return ", ".join(shown[:_MOST_NAMES]) + more
