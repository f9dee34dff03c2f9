"""What a feed or a sitemap says of an article, as plain text with a clean link."""

import html
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tiltmeter_dagster.core.markup import LAST_PART, letters, without_sign_off, without_site_name, without_tags
from tiltmeter_dagster.core.times import parse_timestamp
from tiltmeter_dagster.core.urls import is_web_address, without_tracking
from tiltmeter_dagster.store.corpus.records import spelled_categories


@dataclass(frozen=True)
class FeedEntry:
    url: str
    title: str
    summary: str
    byline: str
    published: str
    published_raw: str
    categories: str = ""
    content: str = ""  # HTML, which may be the whole article


def make_entry(
    url: str,
    title: str,
    summary: str,
    byline: str,
    published_raw: str,
    categories: Iterable[str] = (),
    content: str = "",
) -> FeedEntry | None:
    if not is_web_address(url := url.strip()) or not (title or summary):
        return None
    try:
        published = parse_timestamp(published_raw.strip())  # feedparser's own reading can invent a date
    except ValueError:
        published = ""
    summary, labels = without_sign_off(summary), spelled_categories(map(plain, categories))
    return FeedEntry(without_tracking(url), title, summary, byline, published, published_raw, labels, content)


def finish(entries: Iterable[FeedEntry | None], site_names: Iterable[str]) -> list[FeedEntry]:
    """One entry for each link, without the site's name after its headline."""
    by_url = {entry.url: entry for entry in reversed(list(entries)) if entry}
    distinct = list(reversed(by_url.values()))
    endings = Counter(letters(parts[2]) for entry in distinct if (parts := LAST_PART.fullmatch(entry.title)))
    names = {letters(name) for name in site_names}
    names |= {ending for ending, times in endings.items() if times >= max(3, len(distinct) / 2)}

    def unsigned(entry: FeedEntry) -> FeedEntry:
        title = without_site_name(entry.title, names)
        # An aggregator's summary is the headline and the site's name again.
        echo = title != entry.title and letters(entry.summary) == letters(entry.title)
        return replace(entry, title=title, summary="" if echo else entry.summary)

    return list(map(unsigned, distinct))


def plain(text: str) -> str:
    return " ".join(html.unescape(text).split())  # entities inside CDATA arrive still escaped


def text_of_html(markup: str) -> str:
    return plain(without_tags(markup))
