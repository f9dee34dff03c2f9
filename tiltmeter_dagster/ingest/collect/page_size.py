"""Refusing a page that is far larger than any article, on which extraction would spend minutes."""

from collections.abc import Mapping

from lxml import etree

from tiltmeter_dagster.ingest.collect.fetching import FetchFailed

MOST_ELEMENTS = 50_000
MOST_ATTRIBUTES = 1_000  # of one element
MOST_CHARACTERS = 1_000_000  # of text, without scripts and styles
_TOO_SHORT_TO_MATTER = 100_000


class _Count:
    """A parser's target, so that no tree is built."""

    def __init__(self) -> None:
        self._elements = self._characters = 0
        self._is_shown = True

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._elements += 1
        self._is_shown = tag not in ("script", "style")
        _at_most(MOST_ELEMENTS, self._elements, "elements")
        _at_most(MOST_ATTRIBUTES, len(attributes), "attributes in an element")

    def end(self, tag: str) -> None:
        self._is_shown = True

    def data(self, text: str) -> None:
        self._characters += self._is_shown and len(text.strip())
        _at_most(MOST_CHARACTERS, self._characters, "characters of text")

    def close(self) -> None:
        pass


def check_size(markup: str | bytes) -> None:
    if len(markup) > _TOO_SHORT_TO_MATTER:
        parser = etree.HTMLParser(target=_Count(), huge_tree=True)
        for start in range(0, len(markup), 2**20):
            parser.feed(markup[start : start + 2**20])
        parser.close()


def _at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise FetchFailed(f"the page has more than the limit of {limit:,} {what}")
