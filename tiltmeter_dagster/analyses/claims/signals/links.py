"""Which links lead to a primary source, going by their address alone. docs/dossiers.md links to the rule."""

import re
from collections.abc import Collection, Iterable
from urllib.parse import urlsplit

from tiltmeter_dagster.analyses.claims.signals.document import LinkedSource, LinkKind
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.markup import letters
from tiltmeter_dagster.core.urls import domain_of, is_front_page, page_key

_STATE = r"(gov|mil|state\.[a-z]{2}\.us)"
# Each is a host, or one above it, and the start of a path. The first that fits gives the kind.
_ADDRESSES: dict[LinkKind, str] = {
    "legislature": rf"""
        (congress|house|[a-z]*senate|[a-z]*assembly)\.gov/ | [a-z]*legis[a-z]*\.([a-z]+\.)?{_STATE}/
        | parliament\.uk/ | legislation\.gov\.uk/ | europarl\.europa\.eu/ | (parl|ourcommons)\.ca/ | aph\.gov\.au/""",
    "court": rf"""
        [a-z]*courts?\.([a-z]+\.)?{_STATE}/ | (judiciary|supremecourt)\.uk/ | curia\.europa\.eu/
        | (icc-cpi|echr\.coe)\.int/ | icj-cij\.org/ | courtlistener\.com/(docket|opinion|recap|pdf)/
        | (law|supreme)\.justia\.com/cases/""",
    "statistics": r"""
        (census|bls|bea|eia|bjs|bjs\.ojp|nces\.ed|data)\.gov/ | cdc\.gov/nchs/ | ons\.gov\.uk/ | abs\.gov\.au/
        | statcan\.gc\.ca/ | ec\.europa\.eu/eurostat/ | fred\.stlouisfed\.org/ | data\.(worldbank|oecd)\.org/""",
    # Nature numbers its news with a "d".
    "research": r"""
        doi\.org/10\.(?!1038/d) | [^/]+/doi/([a-z]+/)?10\.\d{4} | ncbi\.nlm\.nih\.gov/
        | arxiv\.org/(abs|pdf)/ | (bio|med)rxiv\.org/content/ | papers\.ssrn\.com/ | nber\.org/papers/
        | nature\.com/articles/(?!d) | sciencedirect\.com/science/article/ | (thelancet|jamanetwork)\.com/journals/
        | journals\.plos\.org/ | jstor\.org/stable/ | link\.springer\.com/article/ | pnas\.org/content/""",
    "government": rf"""
        {_STATE}/ | gov\.(uk|au|in|ie|il|za|cn|sg|br|ua|pl|it|scot|wales)/ | gouv\.fr/ | gob\.(mx|es|ar)/
        | go\.(jp|kr)/ | govt\.nz/ | (gc|canada)\.ca/ | police\.uk/ | europa\.eu/ | un\.org/ | (who|nato)\.int/""",
    "document": r"documentcloud\.org/documents/ | scribd\.com/(doc|document|embeds)/",
    "post": r"""
        (twitter|x)\.com/(?P<by>\w+)/status(es)?/\d | truthsocial\.com/@(?P<by2>\w+)/(posts/)?\d
        | facebook\.com/(?P<by3>[\w.]+)/(posts|videos)/. | bsky\.app/profile/(?P<by4>[\w.-]+)/post/.
        | threads\.(net|com)/@(?P<by5>[\w.]+)/post/. | instagram\.com/(p|reel)/.""",
}
_RULES = {kind: re.compile(rf"(?:[\w-]+\.)*(?:{each})", re.X | re.I) for kind, each in _ADDRESSES.items()}
_WIRES = ("ap", "afp", "reuters", "bloomberg")
_SHORTEST_PREFIX = 3


def news_accounts(panel: Panel) -> set[str]:
    """How the accounts of news outlets begin."""
    names = ((each.outlet, each.label, domain_of(each.domain or "").partition(".")[0]) for each in panel.outlets)
    return {letters(name) for own in names for name in own if letters(name)} | set(_WIRES)


def linked_sources(links: Iterable[str], own_url: str, news: Collection[str]) -> list[LinkedSource]:
    distinct = {page_key(link): link for link in links if domain_of(link) != domain_of(own_url)}
    return [LinkedSource(kind, link) for link in distinct.values() if (kind := kind_of(link, news))]


def kind_of(link: str, news: Collection[str]) -> LinkKind | None:
    if is_front_page(link):
        return None
    address = f"{domain_of(link)}{urlsplit(link).path or '/'}"
    for kind, rule in _RULES.items():
        if found := rule.match(address):
            account = letters(next(filter(None, found.groupdict().values()), ""))
            return None if _is_of_the_news(account, news) else kind
    return None


def _is_of_the_news(account: str, news: Collection[str]) -> bool:
    spellings = (account, account.removeprefix("the"))
    begins = (each.startswith(name) for each in spellings for name in news if len(name) >= _SHORTEST_PREFIX)
    return account in news or bool(re.search("news(?!om)", account)) or any(begins)
