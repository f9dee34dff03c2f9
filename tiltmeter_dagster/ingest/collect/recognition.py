"""Whether a page is the article that was announced, going by its address, headline, words and shape."""

import re
from dataclasses import dataclass

from tiltmeter_dagster.core.urls import is_front_page, page_key
from tiltmeter_dagster.ingest.collect.extraction import PageText
from tiltmeter_dagster.ingest.collect.notices import is_notice, may_be_notice, mentions_the_site, notices_among
from tiltmeter_dagster.ingest.collect.words import is_other_language, share_found, topic_words, words

NO_TEXT = "no article text was found in the page"
WALL_HEADLINES = 3  # one text under this many headlines of an outlet is a paywall or a consent page
FRONT_PAGE = "it leads to the front page"
LIST = "the page is a list of other pages"
NOTICE = "the page shows a notice in place of the article"
OTHER_TEXT = "the page does not show the announced article"
TEASER = "the page shows only the opening of the article"

_ELLIPSIS = re.compile(r"\.\s?\.\s?\.|…")
_CUT_OFF = re.compile(rf"({_ELLIPSIS.pattern})[\])\s]*$")
_NAME = re.compile(r"[\w,;] [A-Z]")
_SAME_HEADLINE = 0.6
_FEWEST_WORDS_IN_A_LEDE = 5
_MOST_LINES_IN_AN_OFFER = 4
# The share of the headline's or the summary's words that a text needs, if nothing else shows that it is the article.
_SAME_TOPIC = 0.5
_MORE_THAN_CHANCE = 0.25
# Words. Less than a paragraph says too little to be told from a notice.
_PARAGRAPH = 25
# A text is a teaser if it has fewer words than this, by how many signs of a paywall the page has.
_TEASER_WORDS = (0, 100, 250, 400)


@dataclass(frozen=True)
class Announced:
    """Any part may be unknown. With neither headline nor summary, only the page's shape is judged."""

    url: str = ""
    title: str = ""
    summary: str = ""

    @property
    def topic(self) -> set[str]:
        return topic_words(f"{self.title} {self.summary}")


def why_not_the_article(page: PageText, announced: Announced) -> str:
    """Empty if it is the article."""
    if announced.url and is_front_page(page.url) and not is_front_page(announced.url):
        return FRONT_PAGE
    if not page.body:
        return NO_TEXT
    # A wall may quote the headline, so that counts for nothing.
    headline = re.compile(re.escape(announced.title), re.I) if len(words(announced.title)) > 2 else None
    shown = [each for each in page.paragraphs if each not in page.titles] or page.paragraphs
    unquoted = [headline.sub("", each) if headline else each for each in shown]
    topic, named = announced.topic, names_the_article(page, announced)
    notices = notices_among(unquoted, topic)
    own = [each for each, notice in zip(shown, notices, strict=True) if not notice]
    size = _size(own)
    teasers = [each for each in shown if each in page.teasers]
    if len(teasers) > 1 and _size(teasers) > _size(shown) / 2 and not (named and is_in_place(page, announced)):
        return LIST
    if not own or (any(notices) and size < min(max(_PARAGRAPH, _size(shown) / 2), _TEASER_WORDS[1])):
        return NOTICE
    text = " ".join(each for each, notice in zip(unquoted, notices, strict=True) if not notice)
    doubtful = any(notices) and (size < _TEASER_WORDS[1] or size < _size(shown) / 2)
    if topic and not _is_on_topic(text, page, announced, named=named, doubtful=doubtful):
        return OTHER_TEXT
    has_offer = _ends_in_an_offer([*shown[notices.index(False) :], *page.after], page, topic)
    return TEASER if _is_teaser(own, page, announced, has_offer=has_offer) else ""


def names_the_article(page: PageText, announced: Announced) -> bool:
    """Whether the page's own headline or description is, more or less, the feed's."""
    wanted = topic_words(announced.title)
    return (
        _has_the_headline(page, announced)
        or announced.summary in page.summaries
        or any(
            share_found(wanted, found) >= _SAME_HEADLINE
            or (len(found) > 2 and share_found(found, wanted) >= _SAME_HEADLINE)
            for found in map(topic_words, page.titles)
        )
    )


def is_cut_off(text: str) -> bool:
    return bool(_CUT_OFF.search(text[-20:]))


def _has_the_headline(page: PageText, announced: Announced) -> bool:
    return bool(announced.title) and words(announced.title) in map(words, page.titles)


def is_in_place(page: PageText, announced: Announced) -> bool:
    return page_key(page.url) == page_key(announced.url)


def _size(paragraphs: list[str]) -> int:
    return sum(len(words(each)) for each in paragraphs)


def _is_on_topic(text: str, page: PageText, announced: Announced, *, named: bool, doubtful: bool) -> bool:
    """The less the page's headline, address and manner vouch for its text, the more the text's own words must."""
    found, in_place, size = topic_words(text), is_in_place(page, announced), len(words(text))
    shares = [share_found(wanted, found) for wanted in map(topic_words, (announced.title, announced.summary)) if wanted]
    if not (named and (in_place or _has_the_headline(page, announced))):
        # After a redirect, a report on a like subject may share most of a short headline. It rarely has the summary.
        return (max(shares) if in_place else shares[-1]) >= _SAME_TOPIC
    has_lede = len(topic_words(announced.summary)) >= _FEWEST_WORDS_IN_A_LEDE
    is_short = size < _TEASER_WORDS[1]
    doubtful = doubtful or (is_short and (has_lede or not max(shares)) and may_be_notice(text, announced.topic))
    if doubtful or (is_other_language(text) and size >= _PARAGRAPH):
        return max(shares) > _MORE_THAN_CHANCE
    if has_lede and is_short:
        return max(shares) >= _MORE_THAN_CHANCE
    if max(shares) or has_lede:
        return max(shares) > 0
    # A headline alone may share no word with its text. News then still names somebody, and does not mention the site.
    return size >= 2 * _PARAGRAPH or bool(
        _NAME.search(text) and not (mentions_the_site(text) or is_other_language(text))
    )


def _ends_in_an_offer(paragraphs: list[str], page: PageText, topic: set[str]) -> bool:
    """Whether the text breaks off for a notice, or for lines that owe nothing to it and are not written as news is."""
    if any(is_notice(each, topic) for each in [*paragraphs[1:], *_ELLIPSIS.split(paragraphs[0])[1:]]):
        return True
    for place in range(max(1, len(paragraphs) - _MOST_LINES_IN_AN_OFFER), len(paragraphs)):
        before, rest = " ".join(paragraphs[:place]), " ".join(paragraphs[place:])
        if is_cut_off(before) and len(words(rest)) < _PARAGRAPH:  # whatever the line says, the text did not go on
            return True
        has_button = bool(page.over_buttons & set(paragraphs[place:]))
        by_chance = has_button + len(words(rest)) // _PARAGRAPH
        is_apart = len(topic_words(rest) & (topic | topic_words(before))) <= by_chance
        is_foreign = is_other_language(rest) and not is_other_language(before)
        if is_apart and (has_button or is_foreign or may_be_notice(rest, topic)):
            return True
    return False


def _is_teaser(own: list[str], page: PageText, announced: Announced, *, has_offer: bool) -> bool:
    size, summary, cut_off = _size(own), len(words(announced.summary)), any(map(is_cut_off, own[-2:]))
    if size < 0.8 * summary or (is_cut_off(own[-1]) and size <= max(_PARAGRAPH, 1.1 * summary)):
        return True
    signs = has_offer + (page.restricted or size < page.stated_words / 2)
    # An ellipsis alone is no paywall: articles end with one too.
    return size < _TEASER_WORDS[signs and signs + cut_off] or (signs > 0 and size < page.stated_words / 2)
