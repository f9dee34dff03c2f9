"""What a feed or a sitemap says of an article, as plain text with a clean link."""

import html
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from tiltmeter_dagster.core.times import parse_timestamp
from tiltmeter_dagster.core.urls import is_web_address, without_tracking
from tiltmeter_dagster.store.corpus.records import spelled_categories

_LONGEST_HEADLINE = 1000
_LAST_PART = re.compile(r"(.+) [-|–—•] (.+)", re.S)
_READ_ON = re.compile(r"(Click to )?\b(Continue [Rr]eading|Read [Mm]ore)\W{0,5}$")
_SIGN_OFF = re.compile(rf"The post .{{1,400}} (appeared first|first appeared) on .{{1,100}}$|{_READ_ON.pattern}")
_FURNITURE_CLASSES = re.compile("caption|credit|feedflare")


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


def without_sign_off(text: str) -> str:
    return _SIGN_OFF.sub("", text).strip()


def asks_to_read_on(text: str) -> bool:
    """Also where the request stands before a sign-off."""
    return any(_READ_ON.search(each) for each in (text, without_sign_off(text)))


def finish(entries: Iterable[FeedEntry | None], site_names: Iterable[str]) -> list[FeedEntry]:
    """One entry for each link, without the site's name after its headline."""
    by_url = {entry.url: entry for entry in reversed(list(entries)) if entry}
    distinct = list(reversed(by_url.values()))
    endings = Counter(_letters(parts[2]) for entry in distinct if (parts := _LAST_PART.fullmatch(entry.title)))
    names = {_letters(name) for name in site_names}
    names |= {ending for ending, times in endings.items() if times >= max(3, len(distinct) / 2)}

    def unsigned(entry: FeedEntry) -> FeedEntry:
        title = entry.title
        while (
            len(title) < _LONGEST_HEADLINE
            and (parts := _LAST_PART.fullmatch(title))
            and _letters(parts[2]) in names - {""}
        ):
            title = parts[1]
        # An aggregator's summary is the headline and the site's name again.
        echo = title != entry.title and _letters(entry.summary) == _letters(entry.title)
        return replace(entry, title=title, summary="" if echo else entry.summary)

    return list(map(unsigned, distinct))


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name.lower().strip().removeprefix("the "))


def plain(text: str) -> str:
    return " ".join(html.unescape(text).split())  # entities inside CDATA arrive still escaped


def text_of_html(markup: str) -> str:
    reader = _TextReader()
    reader.feed(markup)
    reader.close()
    return plain("".join(reader.pieces))


class _TextReader(HTMLParser):
    """Collects the text outside captions and share buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._skipping, self._depth = "", 0

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.pieces.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marked = tag in ("p", "div", "span") and _FURNITURE_CLASSES.search(dict(attrs).get("class") or "")
        if not self._depth and (marked or tag in ("figure", "figcaption", "script", "style")):
            self._skipping, self._depth = tag, 1
        elif self._depth and tag == self._skipping:
            self._depth += 1
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._depth and tag == self._skipping:
            self._depth -= 1
        self._separate(tag)

    def _separate(self, tag: str) -> None:
        if tag in ("p", "br", "div", "li", "h1", "h2", "h3", "h4", "blockquote", "td"):
            self.pieces.append(" ")
