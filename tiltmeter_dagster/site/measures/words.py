"""Figures, spans of time and stored reasons, as a reader would say them."""

import re
from collections.abc import Callable, Sequence

from tiltmeter_dagster.analyses.measures.findings import Table
from tiltmeter_dagster.analyses.measures.rows import plainly
from tiltmeter_dagster.site.rendering import counted, signed

# Reasons and notes are stored in the operator's words, and those of a signed release cannot be changed.
_PLAINER = {
    r"not all of the window's articles were annotated.*": "our models had not read all of the articles",
    r"this window did not pass the gate": "those for these days did not pass our checks",
    r": run `tiltmeter score`.*": ", and these days have none",
    r"a fault in the measure.*": "a fault in our code stopped the count",
    r"disjoint windows that passed the gate with it seen": "separate periods with a published score",
    r"passed the gate": "passed our checks",
    r"\bdisjoint\b": "separate",
    r"\binterval(?=s?\b)": "range",
    r"[^.]*Benjamini–Hochberg at Q = [\d.]+[^.]*\.( Only results that pass are shown\.)?": "",
    r" ?`tiltmeter [^`]*`[^.]*\.": "",
    r"\bfull bodies\b": "articles with text",
    r"\bFull bodies\b": "Articles with text",
    r"\bthe panel\b": "our list of outlets",
    r"\bwindow(?=s?\b)": "period",
}


def plain(stored: str) -> str:
    for pattern, words in _PLAINER.items():
        stored = re.sub(pattern, words, stored)
    return stored.strip()


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def percent(share: float) -> str:
    """Never 0% for some, or 100% for nearly all."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def duration(hours: float) -> str:
    if (minutes := round(60 * hours)) < 60:
        return counted(minutes, "minute") if minutes else "under a minute"
    if round(hours) < 24 or 24 < round(hours) < 48:
        return counted(round(hours), "hour")
    return counted(round(hours / 24), "day")


def times(ratio: float) -> str:
    return f"{ratio:.1f} times" if ratio >= 1 else f"{ratio:.2f} times"


def listed(names: Sequence[str]) -> str:
    """A name may have a comma or an "and" of its own."""
    comma = "; " if any("," in name for name in names) else ", "
    last = f"{comma}and " if any("," in name or " and " in name for name in names) else " and "
    return f"{comma.join(names[:-1])}{last}{names[-1]}" if len(names) > 1 else "".join(names)


def plural(noun: str) -> str:
    return {"story": "stories", "party": "parties", "person": "people"}.get(noun, f"{noun}s")


def figure_in(table: Table) -> Callable[[float], str]:
    """How the table's values are written, which only its unit says."""
    if table.unit.startswith("share"):
        return times if " over share " in table.unit else percent
    if table.unit.startswith("hours"):
        return duration
    may_be_negative = "−1" in table.unit or table.unit.startswith("change")
    return signed if may_be_negative or any(each.low is not None for each in table.findings) else plainly
