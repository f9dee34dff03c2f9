"""Reading an RSS feed, an Atom feed or a news sitemap as entries."""

import io
import re
from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import urljoin
from xml.sax import SAXException

import feedparser

from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.ingest.collect import xml_documents
from tiltmeter_dagster.ingest.collect.entries import FeedEntry, finish, make_entry, plain, text_of_html
from tiltmeter_dagster.ingest.collect.fetching import Fetched, FetchFailed, gunzipped
from tiltmeter_dagster.ingest.collect.web import WebClient

MAX_SITEMAPS_IN_INDEX = 5

_MEDIA_PREFIX = re.compile(rb"""xmlns:([\w.-]{1,40})=["']https?://search\.yahoo\.com/mrss""")


def read_entries(web: WebClient, response: Fetched, outlet: Outlet) -> list[FeedEntry]:
    try:
        return _read(web, response, outlet)
    except (ValueError, LookupError) as error:  # an impossible address or encoding in it
        raise FetchFailed(f"the feed could not be parsed: {error}") from error


def _read(web: WebClient, response: Fetched, outlet: Outlet) -> list[FeedEntry]:
    root, document = _tidied(web, response)
    names = [name for name in (outlet.outlet, outlet.name, outlet.domain) if name]
    if root == "sitemapindex":
        parts = [_tidied(web, web.get(urljoin(response.url, url))) for url in _newest_sitemaps(document)]
        if any(root != "urlset" for root, _ in parts):
            raise FetchFailed("the sitemap index lists something other than sitemaps")
        return _sitemap_entries([document for _, document in parts], names, outlet)
    if root == "urlset":
        return _sitemap_entries([document], names, outlet)
    if root not in ("rss", "feed", "RDF"):
        # A bot check or an empty body would parse as a feed with no items, and pass for a quiet day.
        raise FetchFailed("the answer is not a feed or a sitemap", "blocked" if document.strip() and root else "down")
    return _feed_entries(document, response.url, names)


def _tidied(web: WebClient, response: Fetched) -> tuple[str, bytes]:
    return xml_documents.tidy(gunzipped(response.content, web.limits), response.headers.get("content-type", ""))


def _feed_entries(document: bytes, base: str, names: Sequence[str]) -> list[FeedEntry]:
    # feedparser would take a photo's caption for the item's own description or title.
    for prefix in {b"media", *_MEDIA_PREFIX.findall(document)[:5]}:
        document = re.sub(rb"(</?%s:)(description|title)\b" % re.escape(prefix), rb"\1ignored", document)
    headers = {"content-location": base, "content-type": "application/xml; charset=utf-8"}
    try:
        parsed = feedparser.parse(io.BytesIO(document), response_headers=headers)  # bytes could be a file name
    except Exception as error:  # it means to report every fault in `bozo`, but some escape
        raise FetchFailed(f"the feed could not be parsed: {error}") from error
    sources = [item.get("source", {}).get("title", "") for item in parsed.entries]
    entries = finish(map(_entry, parsed.entries), [*names, parsed.feed.get("title", ""), *sources])
    if not entries and (parsed.entries or isinstance(parsed.get("bozo_exception"), SAXException)):
        raise FetchFailed("the feed is damaged, or none of its items has both text and a web link")
    return entries


def _entry(item: Any) -> FeedEntry | None:
    def text(field: str) -> str:
        is_plain = item.get(f"{field}_detail", {}).get("type") == "text/plain"
        return (plain if is_plain else text_of_html)(item.get(field, ""))

    url = item.get("feedburner_origlink") or item.get("link") or ""
    published = item.get("published") or dict(item).get("updated") or ""
    categories = [tag.get("label") or tag.get("term") or "" for tag in item.get("tags", [])]
    content = max(map(_as_html, item.get("content", [])), key=len, default="")
    return make_entry(url, text("title"), text("summary"), item.get("author", ""), published, categories, content)


def _as_html(content: Any) -> str:
    value: str = content.get("value", "")
    if content.get("type") == "text/plain":
        return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in re.split(r"\n\s*\n", value))
    return value if "html" in content.get("type", "") else ""


def _newest_sitemaps(index: bytes) -> list[str]:
    """News sitemaps first, and of those the latest."""
    found = [
        ((part.findtext("{*}loc") or "").strip(), part.findtext("{*}lastmod") or "")
        for part in xml_documents.parse(index).iterfind("{*}sitemap")
    ]
    found.sort(key=lambda part: ("news" in part[0].rpartition("/")[2].lower(), part[1]), reverse=True)
    return [url for url, _ in found if url][:MAX_SITEMAPS_IN_INDEX]


def _sitemap_entries(documents: list[bytes], names: Sequence[str], outlet: Outlet) -> list[FeedEntry]:
    pages = [page for document in documents for page in xml_documents.parse(document).iterfind("{*}url")]
    news = [(page, about) for page in pages if (about := page.find("{*}news")) is not None]
    if pages and not news:
        raise FetchFailed("this sitemap has no headlines: it is not a news sitemap")
    entries = (
        make_entry(
            url=page.findtext("{*}loc", ""),
            title=plain(about.findtext("{*}title", "")),
            summary="",
            byline="",
            published_raw=about.findtext("{*}publication_date", ""),
            categories=about.findtext("{*}genres", "").split(","),
        )
        for page, about in news
    )
    publications = {about.findtext("{*}publication/{*}name", "") for _, about in news}
    return [entry for entry in finish(entries, [*names, *publications]) if outlet.is_in_section(entry.url)]
