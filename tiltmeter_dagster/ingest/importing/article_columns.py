"""The names that exports have for an article's columns. docs/importing.md lists them by export."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tiltmeter_dagster.core.cleaning import GAPS
from tiltmeter_dagster.core.markup import letters
from tiltmeter_dagster.core.urls import domain_of
from tiltmeter_dagster.ingest.importing.cells import ABSENT, Cells, Names, any_has, cell_at
from tiltmeter_dagster.ingest.importing.formats import Unreadable
from tiltmeter_dagster.ingest.importing.tables import Columns

# These say what they hold, and are always believed.
PLAIN_NAMES = {
    "outlet": ["media_url", "media_name", "domain"],
    "url": ["link"],
    "title": ["headline"],
    "summary": ["description"],
    "body": ["text", "story_text"],
    "byline": ["author"],
    "published": ["publish_date", "publication_date", "published_at", "date"],
    "observed_at": [],
    "categories": ["category"],
}
# Another file may mean something else by these, so they come second, and only if their cells look right.
EXPORT_NAMES = {
    "outlet": [
        *("newspaper", "pubtitle", "publication_title", "publication", "sourcecommonname", "v2sourcecommonname"),
        *("source_domain", "source.name", "source_name", "source"),
    ],
    "url": ["documentidentifier", "v2documentidentifier", "sourceurl", "documenturl", "document_url"],
    "title": ["title_page", "title_rss"],
    "summary": ["abstract", "hlead"],
    "body": ["maintext", "full_text", "fulltext", "content", "article"],
    "byline": ["authors"],
    "published": [
        *("publishedat", "date_publish", "published_date", "pubdate", "published_utc"),
        *("seendate", "v2.1date", "dateadded", "sqldate"),
    ],
}
# When a crawler came by, which can be years after. So they date only an article that has no date of its own.
CRAWL_TIMES = ("indexed_date", "date_download", "collection_utc")
GKG_EXTRAS = ("extras", "v2extrasxml")  # GDELT's GKG has the headline inside this column
TEXT_COLUMNS = ("title", "summary", "body")

# What a column `source` holds when it says how an article was found.
_CHANNEL = re.compile(
    r"\d*|(rss|atom|feeds?|api|web(site)?|online|print|html|sitemap|scrape[dr]?|crawl(e[dr])?|manual|archive|import"
    r"|search|wire|twitter|facebook|reddit|gdelt|newsapi|mediacloud|commoncrawl|googlenews|proquest|(lexis)?nexis"
    r"|factiva|_)+"
)


def _fit(names: Names, sample: Sequence[Cells]) -> Names:
    fitted = {}
    for ours, known in names.items():
        plain = [name for name in known if name not in EXPORT_NAMES.get(ours, ())]
        is_settled = ours in ("outlet", "url") and any(any_has(sample, name) for name in plain)
        fitted[ours] = plain + [
            name for name in known if name not in plain and not is_settled and _looks_right(ours, name, sample)
        ]
    if "source" in fitted["outlet"] and _names_a_channel(sample, fitted["url"]):
        fitted["outlet"].remove("source")
    if not any(_values(sample, name) for name in fitted["url"]):
        fitted["url"] = [name for name in fitted["url"] if not any_has(sample, name)]
    texts = [*GKG_EXTRAS, *(name for ours in TEXT_COLUMNS for name in names[ours])]
    if any(sample) and not any(any_has(sample, name) for name in texts):
        raise Unreadable("no column holds a title, a summary or a body; name yours with --map title=YOURS")
    return fitted


def _values(sample: Sequence[Cells], name: str) -> list[object]:
    cells = (cell_at(each, name) for each in sample)
    return [cell for cell in cells if cell is not ABSENT and str(cell).strip() not in GAPS]


def _looks_right(ours: str, name: str, sample: Sequence[Cells]) -> bool:
    values = _values(sample, name)
    if ours != "byline" and any(isinstance(value, list | dict) or str(value)[:2] in ("{'", '{"') for value in values):
        return False
    if ours in TEXT_COLUMNS and values:  # and not a number, a label or a file's name
        return any(" " in str(value).strip() for value in values)
    return any_has(sample, name) or ours not in ("outlet", "url")


def _names_a_channel(sample: Sequence[Cells], links: Sequence[str]) -> bool:
    """Whether `source` holds such words as "rss", or a few labels that many sites share."""
    sites: dict[str, set[str]] = defaultdict(set)
    for cells in sample:
        for source in _values([cells], "source"):
            sites[letters(str(source))] |= {domain_of(str(url)) for name in links for url in _values([cells], name)}
    channels = [source for source, own in sites.items() if _CHANNEL.fullmatch(source) or _is_label(source, own)]
    return len(channels) > len(sites) / 2


def _is_label(source: str, domains: set[str]) -> bool:
    """An outlet has a site, and perhaps a feed relay."""
    sites = {"".join(domain.split(".")[-2:]) for domain in domains}
    return len(sites) > 2 and not any(source.removeprefix("the") in site for site in sites)


ARTICLES = Columns(
    ["url", "title", "body", "summary"],
    {ours: [*names, *EXPORT_NAMES.get(ours, ())] for ours, names in PLAIN_NAMES.items()},
    _fit,
    GAPS,
)
