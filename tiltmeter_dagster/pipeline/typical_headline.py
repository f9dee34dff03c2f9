"""Choosing the headline that stands for a story. It is always one of the story's own."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

_WORD = re.compile(r"\w{3,}")
# As if every headline had this many more words, so that one of two common words does not win.
_PADDING = 8


def words_in(title: str) -> set[str]:
    return set(_WORD.findall(title.casefold()))


def most_typical(headlines: Sequence[tuple[str, str]]) -> int:
    """Of (outlet, title) pairs, the place of the one whose words most other outlets also used."""
    words = [words_in(title) for _, title in headlines]
    of_outlet: dict[str, set[str]] = defaultdict(set)
    for (outlet, _), own in zip(headlines, words, strict=True):
        of_outlet[outlet] |= own
    outlets_using = Counter(word for own in of_outlet.values() for word in own)

    def rank(place: int) -> tuple[Fraction, bool, str]:
        shared, title = sum(outlets_using[word] - 1 for word in words[place]), headlines[place][1]
        return -Fraction(shared, len(words[place]) + _PADDING), not title, title

    return min(range(len(headlines)), key=rank)
