"""Which of Congress's phrases each article uses, and whether that makes it a political article (D3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Ints, Mask, group_sums, positions_in
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.member_phrases import Vocabulary
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.furniture import without_furniture
from tiltmeter_dagster.text.phrases import Found, Lexicon, is_near_a_party
from tiltmeter_dagster.text.reading import Reading

# Depth 0 is the headline, and 1 the first words of the text.
# Exact places are not kept, because published counts must not let anyone rebuild the text.
OPENING_DEPTH = 1
_ARTICLES_AT_ONCE = 5000


@dataclass(frozen=True)
class ArticlePhrases:
    # An entry for each phrase of the vocabulary in each article.
    article: Ints
    phrase: Ints
    depth: Ints
    # For each article.
    opening_pairs: Ints  # all neighbouring words in the headline and lede, whether Congress says them or not
    is_copy: Mask  # of an earlier article of the same outlet
    # None before version 0.7.0:
    words: Ints | None = None  # of each article's text, after the blind read
    in_a_name: Ints | None = None  # the entries that a text writes with capitals. A headline may give any word one


def wording_of(reading: Reading, method: Method) -> tuple[str, str]:
    """The headline and the text in which phrases are counted."""
    reading = reading if method.read_furniture else Reading(reading.headline, without_furniture(reading.text))
    reading = reading if method.read_quotations else reading.without_quotations()
    return reading.headline, " ".join(reading.text.split(" ", method.read_words)[: method.read_words])


def find_with_depth(readings: Sequence[Reading], lexicon: Lexicon, method: Method) -> tuple[Found, Ints]:
    wordings = [wording_of(reading, method) for reading in readings]
    found = lexicon.find(map("\n".join, wordings))
    text_begins = np.array([lexicon.length_of(headline + "\n") for headline, _ in wordings])
    return found, np.digitize(found.last - text_begins[found.text], [0, *method.depth_starts])


def count_article_phrases(
    readings: Sequence[Reading], outlet_of_article: Ints, vocabulary: Vocabulary, method: Method
) -> ArticlePhrases:
    lexicon = lexicon_for(method)
    keys = lexicon.keys_of(vocabulary.phrases)
    order = np.argsort(keys)
    entries, opening_pairs = [], []
    for first in range(0, len(readings), _ARTICLES_AT_ONCE):
        found, depth = find_with_depth(batch := readings[first : first + _ARTICLES_AT_ONCE], lexicon, method)
        in_opening = (depth <= OPENING_DEPTH) & ~is_near_a_party(found.key)
        opening_pairs.append(np.bincount(found.text[in_opening], minlength=len(batch)))
        at = positions_in(keys[order], found.key)
        entries.append(np.stack([found.text + first, order[at], depth, found.is_capital & (depth > 0)])[:, at >= 0])
    article, phrase, depth, in_a_name = np.concatenate(entries, axis=1)
    by_article = np.lexsort((phrase, article))

    first_of: dict[tuple[int, Reading], int] = {}
    texts = enumerate(zip(outlet_of_article.tolist(), readings, strict=True))
    is_copy = np.array([first_of.setdefault(text, index) != index for index, text in texts])
    words = np.array([len(reading.text.split()) for reading in readings], np.int64)
    entry = (article[by_article], phrase[by_article], depth[by_article])
    return ArticlePhrases(*entry, np.concatenate(opening_pairs), is_copy, words, np.flatnonzero(in_a_name[by_article]))


def political_articles(found: ArticlePhrases, vocabulary: Vocabulary, least_share: float) -> Mask:
    """Those whose opening is made of Congress's phrases to at least this share. A copy does not count again."""
    counts = (found.depth <= OPENING_DEPTH) & (vocabulary.known & ~vocabulary.near_a_party)[found.phrase]
    shared = group_sums(found.article, counts, len(found.is_copy))
    political: Mask = (shared >= least_share * np.maximum(found.opening_pairs, 1)) & ~found.is_copy
    return political
