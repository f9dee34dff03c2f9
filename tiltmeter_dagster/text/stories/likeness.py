"""How alike two articles are: in meaning, by the embedding, and in their rarer words and figures (D3)."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.configuration.method import Anchor, Method
from tiltmeter_dagster.text.phrases import Lexicon
from tiltmeter_dagster.text.reading import Reading

_FIGURE = re.compile(r"\d[\d,.]*\d")


def word_vectors(readings: Sequence[Reading], method: Method) -> Vectors:
    """Unit tf-idf vectors, folded into a few dimensions by hashing. A copy makes no word commoner."""
    from sklearn.preprocessing import normalize  # takes a second to import

    passages = [reading.passage(method.compared_words) for reading in readings]
    distinct = {passage: row for row, passage in enumerate(sorted(set(passages)))}
    counts, words = count_words(distinct, method.anchor)
    counts.data = 1 + np.log(counts.data)
    rarity = 1 + np.log((1 + len(distinct)) / (1 + counts.sign().sum(axis=0)))
    hashes = np.array(list(map(_hash, words)))
    signed = np.where(hashes >> 31, rarity, -rarity)
    size = method.word_dimensions
    fold = sparse.csr_array((signed, (np.arange(len(hashes)), hashes % size)), shape=(len(hashes), size))
    vectors: Vectors = normalize(counts @ fold).astype(np.float32)[[distinct[each] for each in passages]].toarray()
    return vectors


def count_words(passages: Iterable[str], anchor: Anchor) -> tuple[sparse.csr_array, list[str]]:
    """A column for each word, in alphabetical order: that fixes the order of every sum."""
    found = list(map(_WordFinder(anchor).words_in, passages))
    column_of = {word: column for column, word in enumerate(sorted(set(chain.from_iterable(found))))}
    columns = np.fromiter(map(column_of.__getitem__, chain.from_iterable(found)), np.int64)
    counts = sparse.csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, found)])))
    counts.sum_duplicates()
    return counts, list(column_of)


def dimensions_used(reading: Reading, method: Method) -> set[int]:
    words = _WordFinder(method.anchor).words_in(reading.passage(method.compared_words))
    return {_hash(word) % method.word_dimensions for word in words}


class _WordFinder(dict[str, list[str]]):
    """No stem or figure spans a space, so whatever stands between two spaces is read only once."""

    def __init__(self, anchor: Anchor) -> None:
        self._lexicon = Lexicon(anchor)

    def __missing__(self, piece: str) -> list[str]:
        self[piece] = self._lexicon.stems_in(piece) + _FIGURE.findall(piece)
        return self[piece]

    def words_in(self, passage: str) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, passage.split()))) or [""]


def _hash(word: str) -> int:
    return zlib.crc32(word.encode())


def story_vectors(meanings: Vectors, words: Vectors, word_share: float) -> Vectors:
    """The dot product of two is the weighted mean of their two cosines."""
    vectors = np.hstack([meanings, words])
    vectors[:, : meanings.shape[1]] *= np.float32((1 - word_share) ** 0.5)
    vectors[:, meanings.shape[1] :] *= np.float32(word_share**0.5)
    return vectors
