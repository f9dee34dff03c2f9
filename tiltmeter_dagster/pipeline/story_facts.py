"""What is said of a story beside the score: whom we could not see as it broke, its headline, and each outlet's side."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

import numpy as np

from tiltmeter_dagster.core.arrays import Mask
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.silences import archive_gaps
from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings


def unseen_at_break(manifest: Manifest, stories: Sequence[Sequence[int]]) -> Mask:
    """Outlets × stories. Before there were events, any other story that an outlet lacked counted as skipped."""
    seen_at, outlet_of_article = manifest.seen_at(), manifest.outlet_of_article()
    broke = np.array([seen_at[list(articles)].min() for articles in stories])
    unseen = np.zeros((len(manifest.outlets), len(stories)), dtype=bool)
    for outlet, start, end in manifest.unseen_spells():
        unseen[outlet] |= (start < broke) & (broke <= end)
    for outlet, name in enumerate(manifest.outlets):
        if name not in manifest.completeness.outlets:
            for start, end in archive_gaps(sorted(seen_at[outlet_of_article == outlet])):
                unseen[outlet] |= (start < broke) & (broke < end)
    return unseen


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


Side = Literal["left", "centre", "right"]  # the middle one is no side, and is shown as "no clear lean"


def side_of(rating: OutletRating, centre_within: float) -> Side:
    """An outlet takes a side only when it is outside the centre and its whole interval is on that side."""
    if rating.score is None or rating.ci_low is None or rating.ci_high is None or abs(rating.score) <= centre_within:
        return "centre"
    # As it is printed, so that no outlet is given a side beside an interval that ends at 0.00.
    low, high = round(min(rating.ci_low, rating.score), 2), round(max(rating.ci_high, rating.score), 2)
    return "left" if high < 0 else "right" if low > 0 else "centre"


def sides_of(ratings: Ratings, centre_within: float) -> dict[str, Side]:
    return {rating.outlet: side_of(rating, centre_within) for rating in ratings.outlets if rating.score is not None}
