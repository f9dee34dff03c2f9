"""Finding things in a window's measures. A release of an earlier version lacks some tables and details."""

import re
from collections.abc import Iterable
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from tiltmeter_dagster.analyses.measures.findings import Finding
from tiltmeter_dagster.pipeline.ratings import OutletRating
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.links import file_name
from tiltmeter_dagster.site.stories import News

FEWEST_FOR_TYPICAL = 5  # outlets
_WORD = re.compile(r"[^\W_]+")


class Row(NamedTuple):
    """A measured finding, with its interval."""

    name: str  # what it is about, besides the outlet
    rating: OutletRating | None
    value: float
    low: float
    high: float
    finding: Finding

    @property
    def articles(self) -> int:
        """Of a share of articles."""
        return round(self.value * self.finding.n)


def findings(edition: Edition, measure: str, by: str) -> list[Finding]:
    """None of a measure that is kept off the site."""
    own = (each for each in edition.measures.measures if each.measure.name == measure and each.measure.on_site)
    return next((table.findings for each in own for table in each.tables if table.by == by), [])


def rows(edition: Edition, measure: str, by: str) -> list[Row]:
    return [
        Row(_name(edition, each), edition.rating_of.get(each.outlet or ""), each.value, each.low, each.high, each)
        for each in findings(edition, measure, by)
        if each.value is not None and each.low is not None and each.high is not None
        if each.outlet is None or each.outlet in edition.rating_of
    ]


def _name(edition: Edition, finding: Finding) -> str:
    if not (outlet := edition.outlet_of.get(finding.outlet or "")):
        return finding.subject
    if finding.subject.startswith(lead := f"{outlet.label}: ") and finding.subject != lead + outlet.label:
        return finding.subject.removeprefix(lead)
    return finding.subject.removesuffix(f": {outlet.label}")


def named(among: Iterable[Row], name: str) -> list[Row]:
    return [row for row in among if row.name == name]


def of_outlet(among: Iterable[Row], outlet: str) -> list[Row]:
    return [row for row in among if row.finding.outlet == outlet]


def largest_first(among: Iterable[Row]) -> list[Row]:
    return sorted(among, key=lambda row: -row.value)


def typical(among: list[Row]) -> float | None:
    """The middle outlet's value, so that one large outlet does not set it."""
    return median(row.value for row in among) if len(among) >= FEWEST_FOR_TYPICAL else None


def events_of(edition: Edition, measure: str, kind: str, name: str, surname: str = "") -> list[News]:
    """Each under the headline that it has everywhere, unless that lacks the surname."""
    found = []
    for finding in findings(edition, measure, f"{kind} and event"):
        event, article = finding.details.get("event"), finding.details.get("article")
        if finding.details.get(kind) == name and isinstance(event, int) and isinstance(article, int):
            news = edition.shared_events.get(event)
            if news and article in edition.events.events[event].articles:
                naming = edition.manifest.articles[article]
                found.append(news if surname in news.typical.title else replace(news, typical=naming))
    return found


def page_paths(folder: str, names: Iterable[str]) -> dict[str, str]:
    """The same in every release, unless two names would share one."""
    paths = dict[str, str]()
    for name in sorted(names):
        plain = f"{folder}/{file_name('-'.join(_WORD.findall(name.lower())) or '-')}.html"
        paths[name] = f"{folder}/{file_name(f'{name} ')}.html" if plain in paths.values() else plain
    return paths
