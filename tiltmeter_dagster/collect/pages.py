"""Reading an article's text from its page, without the captions, prompts and lists of links around it."""

import re
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace

import trafilatura

from tiltmeter_dagster.collect.entries import plain
from tiltmeter_dagster.collect.fetching import Fetched, FetchFailed
from tiltmeter_dagster.collect.web import WebClient
from tiltmeter_dagster.corpus.records import Article
from tiltmeter_dagster.method.boilerplate import BOILERPLATE_REPEATS

# trafilatura shares one parser between calls and has crashed in threads, so it gets one thread of its own.
_EXTRACTOR = ThreadPoolExecutor(1, thread_name_prefix="extractor")

_ONLY_LINKS = "[.//a][not(.//text()[normalize-space()][not(ancestor::a)])]"
_SHORT = "[string-length(normalize-space()) < 1500][not(.//h1)]"
_SIDE_CLASSES = ("caption", "related", "popular", "trending", "most-read", "newsletter", "byline")
_FURNITURE = [
    "//figure | //figcaption | //nav",
    f"//aside{_SHORT}",
    *(f"//body//*[contains(@class, '{name}')]{_SHORT}[count(.//p) < 3]" for name in _SIDE_CLASSES),
    f"//*[self::h2 or self::h3 or self::h4 or self::p][string-length(normalize-space()) < 40]"
    f"[following-sibling::*[1][self::ul or self::ol or self::div or self::p]{_ONLY_LINKS}]",
    f"//*[self::ul or self::ol or self::li or self::p or self::h2 or self::h3 or self::h4]{_ONLY_LINKS}",
]
# A prompt speaks to the reader. News about cookies or subscriptions does not.
_PROMPT = re.compile(
    r"\b(we|this (web)?site|our (web)?site)( and our partners)? uses? cookies|\baccept (all )?cookies"
    r"|^(please )?(subscribe|sign (in|up)|log ?in|register|enable javascript|disable your ad ?blocker)\b"
    r"|\bto (continue|keep) reading\b|\balready (a subscriber|have an account)\?|\byour (free|monthly) article"
    r"|^this (article|content|story) is (only )?(available |reserved )?(to|for) (our )?(subscribers|members)"
    r"|^advertisement$",
    re.IGNORECASE,
)
_LONGEST_PROMPT = 600
_TITLES = "//h1 | //head/title | //meta[@property='og:title' or @name='twitter:title']/@content"
_SUMMARIES = "//meta[@name='description' or @property='og:description' or @name='twitter:description']/@content"
_BEFORE_SITE_NAME = re.compile(" [-|–—•] ")


def with_page_text(web: WebClient, article: Article) -> Article:
    """Where the page cannot be read, the headline and summary still make an article."""
    try:
        page = web.get(article.url)
        body = _EXTRACTOR.submit(extract_body, page, article.payload.title).result()
    except FetchFailed as error:
        return replace(article, page_problem=str(error))
    return replace(article, payload=replace(article.payload, body=body), page_url=page.url)


@dataclass(frozen=True)
class PageText:
    """A page may give its headline and summary in several places, and a feed may use any."""

    titles: set[str]
    summaries: set[str]
    body: str


def read_page(page: Fetched, title: str) -> PageText:
    return _EXTRACTOR.submit(_read_page, page, title).result()


def _read_page(page: Fetched, title: str) -> PageText:
    body = ""
    with suppress(FetchFailed):
        body = extract_body(page, title)
    if (tree := trafilatura.load_html(_markup(page))) is None:
        return PageText(set(), set(), body)

    def texts(xpath: str) -> set[str]:
        return {plain(each if isinstance(each, str) else each.text_content()) for each in tree.xpath(xpath)} - {""}

    titles = texts(_TITLES)
    without_site = {each[: dash.start()] for each in titles for dash in _BEFORE_SITE_NAME.finditer(each)}
    return PageText(titles | without_site, texts(_SUMMARIES), body)


def _markup(page: Fetched) -> str | bytes:
    if charset := re.search(r"charset=\W?([\w-]+)", page.headers.get("content-type", "")):
        with suppress(LookupError, UnicodeError):
            return page.content.decode(charset[1])
    return page.content


def extract_body(page: Fetched, title: str) -> str:
    markup = _markup(page)
    try:
        text = trafilatura.extract(markup, include_comments=False, include_tables=False, prune_xpath=_FURNITURE)
    except Exception as error:  # one strange page must not block the spool for ever
        raise FetchFailed(f"the page could not be parsed: {error}") from error
    lines = [line.strip() for line in (text or "").splitlines()]
    # The text often opens with the headline, which would then fill the lede a second time.
    kept = [line for line in lines if line != title and (len(line) > _LONGEST_PROMPT or not _PROMPT.search(line))]
    if not (body := "\n".join(kept).strip()):
        raise FetchFailed("no article text was found in the page")
    return body


def without_walls(articles: Iterable[Article]) -> list[Article]:
    """One text under several headlines of an outlet is a paywall or a consent page, whatever it says."""
    articles = list(articles)
    distinct = {(article.outlet, article.payload.body, article.payload.title) for article in articles}
    repeats = Counter((outlet, body) for outlet, body, _ in distinct if body)
    problem = "the page held the same text as other pages"
    return [
        replace(article, payload=replace(article.payload, body=""), page_url="", page_problem=problem)
        if repeats[article.outlet, article.payload.body] >= BOILERPLATE_REPEATS
        else article
        for article in articles
    ]
