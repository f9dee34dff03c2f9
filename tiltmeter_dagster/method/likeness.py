"""How alike two articles are: in meaning, by the embedding, and in their rarer words and figures (D3)."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from tiltmeter_dagster.method.arrays import Vectors
from tiltmeter_dagster.method.phrases import Lexicon
from tiltmeter_dagster.method.reading import Reading

# An event's names and figures often come after the lede, and counting words costs little.
_WORDS_COMPARED = 100
_DIMENSIONS = 512
_FIGURE = re.compile(r"\d[\d,.]*\d")


def word_vectors(readings: Sequence[Reading]) -> Vectors:
    """Unit tf-idf vectors, folded into a few dimensions by hashing. A copy makes no word commoner."""
    passages = [reading.passage(_WORDS_COMPARED) for reading in readings]
    lexicon, distinct = Lexicon(), {passage: row for row, passage in enumerate(sorted(set(passages)))}
    counter = CountVectorizer(analyzer=lambda passage: _words(lexicon, passage))
    counts = sparse.csr_array(counter.fit_transform(distinct), dtype=float)
    counts.data = 1 + np.log(counts.data)
    rarity = 1 + np.log((1 + len(distinct)) / (1 + counts.sign().sum(axis=0)))
    hashes = np.array(list(map(_hash, counter.get_feature_names_out())))
    signed = np.where(hashes >> 31, rarity, -rarity)
    fold = sparse.csr_array((signed, (np.arange(len(hashes)), hashes % _DIMENSIONS)), shape=(len(hashes), _DIMENSIONS))
    vectors: Vectors = normalize(counts @ fold).astype(np.float32).toarray()
    return vectors[[distinct[passage] for passage in passages]]


def dimensions_used(reading: Reading) -> set[int]:
    return {_hash(word) % _DIMENSIONS for word in _words(Lexicon(), reading.passage(_WORDS_COMPARED))}


def _words(lexicon: Lexicon, passage: str) -> list[str]:
    return lexicon.stems_in(passage) + _FIGURE.findall(passage) or [""]


def _hash(word: str) -> int:
    return zlib.crc32(word.encode())


def story_vectors(meanings: Vectors, words: Vectors, word_share: float) -> Vectors:
    """The dot product of two is the weighted mean of their two cosines."""
    return np.hstack([meanings * np.float32((1 - word_share) ** 0.5), words * np.float32(word_share**0.5)])
