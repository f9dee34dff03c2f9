"""Recognising a panel's outlet when a file gives its name or its domain."""

import re
from collections import defaultdict
from functools import lru_cache

from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.urls import domain_of

# Their links stand for other outlets' articles, and do not say whose.
_AGGREGATORS = {"news.google.com", "feedproxy.google.com", "apple.news", "flipboard.com", "msn.com", "t.co"}
_DOMAIN = re.compile(r"(https?://)?[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/\S*)?", re.IGNORECASE)


class OutletNames:
    def __init__(self, panel: Panel) -> None:
        self._ids = set(panel.ids)
        self._known: dict[str, set[str]] = defaultdict(set)
        for outlet in panel.outlets:
            for spelling in filter(None, (outlet.outlet, outlet.name, outlet.domain, outlet.homepage)):
                self._known[_key(spelling)].add(outlet.outlet)
        self.identify = lru_cache(maxsize=10_000)(self._identify)

    def _identify(self, given: str) -> str:
        """The panel's id, or the outlet as given if it is not in the panel."""
        if given in self._ids:
            return given
        key = _key(given)
        parents = [key.split(".", depth)[-1] for depth in range(1, key.count("."))]
        for candidate in (key, *parents):
            if len(found := self._known.get(candidate, set())) > 1:
                raise ValueError(f"{given!r} could be {' or '.join(sorted(found))}; give the outlet's id")
            if found:
                return next(iter(found))
        return key if is_domain(given) else given

    def identify_by_link(self, url: str) -> str:
        if not is_domain(domain := domain_of(url)) or domain in _AGGREGATORS:
            raise ValueError("outlet is missing, and the link does not show it; use --map outlet=YOURS")
        return self.identify(domain)


def is_domain(text: str) -> bool:
    return _DOMAIN.fullmatch(text) is not None


def _key(spelling: str) -> str:
    if is_domain(spelling):
        return domain_of(spelling)
    return re.sub(r"[\W_]", "", re.sub(r"^the\W", "", spelling.casefold())) or spelling
