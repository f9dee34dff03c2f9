"""Recognising a panel's outlet when a file gives its name or its domain."""

import re
from collections import defaultdict
from functools import lru_cache

from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.markup import letters
from tiltmeter_dagster.core.urls import domain_of

# Their links stand for other outlets' articles: aggregators, feed relays, databases, and libraries' proxies.
_SHARED_HOST = re.compile(
    r"(news|feedproxy)\.google\.com|apple\.news|flipboard\.com|msn\.com|t\.co"
    r"|(.+\.)?((feedburner|feedblitz|feedsportal|proquest|lexis|lexisnexis|nexis|nexisuni|factiva|ebsco|ebscohost"
    r"|newsbank|gale|galegroup|westlaw|pressreader|exlibrisgroup|serialssolutions)\.com"
    r"|(oclc|doi|archive)\.org|openathens\.net)"
    r"|(.+[.-])?((ez|lib)?proxy\w*|ezp\w*|lib|librar(y|ies))[.-].+\..+"
)
_RELAYED = "/~r/"  # FeedBurner's links, on any host
_HOST = re.compile(r"(?:[^/?#]*//)?[^/?#]+")
_DOMAIN = re.compile(r"(https?://)?[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/\S*)?", re.IGNORECASE)


class OutletNames:
    def __init__(self, panel: Panel) -> None:
        self._ids = set(panel.ids)
        self._spellings = {each.outlet: (each.name or "", each.domain or "") for each in panel.outlets}
        self._known: dict[str, set[str]] = defaultdict(set)
        for outlet in panel.outlets:
            for spelling in filter(None, (outlet.outlet, outlet.name, outlet.domain, outlet.homepage)):
                self._known[_key(spelling)].add(outlet.outlet)
        self.identify = lru_cache(maxsize=10_000)(self._identify)
        self.site_names = lru_cache(maxsize=10_000)(self._site_names)
        self._of_host = lru_cache(maxsize=10_000)(self._identify_host)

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

    def in_panel(self, outlet: str) -> bool:
        return outlet in self._ids

    def identify_by_link(self, url: str) -> str:
        """Empty if the link does not show whose the article is."""
        host = _HOST.match(url)
        return self._of_host(host[0], _RELAYED in url) if host else ""

    def _identify_host(self, host: str, is_relayed: bool) -> str:
        if not is_domain(domain := domain_of(host)):
            return ""
        outlet = self.identify(domain)
        is_shared = is_relayed or _SHARED_HOST.fullmatch(domain)
        # The panel may say that such a host is one outlet's own, as feeds.gull.example is.
        return "" if is_shared and outlet == domain else outlet

    def _site_names(self, outlet: str, given: str) -> frozenset[str]:
        """What the outlet may put after its headlines."""
        names = [outlet, given, *self._spellings.get(outlet, ())]
        domains = [domain_of(name) for name in names if is_domain(name)]
        names += [*domains, *(domain.rpartition(".")[0] for domain in domains)]
        return frozenset(spelled for name in map(letters, names) for spelled in (name, name.removeprefix("the")))


def is_domain(text: str) -> bool:
    return _DOMAIN.fullmatch(text) is not None


def _key(spelling: str) -> str:
    if is_domain(spelling):
        return domain_of(spelling)
    return re.sub(r"[\W_]", "", re.sub(r"^the\W", "", spelling.casefold())) or spelling
