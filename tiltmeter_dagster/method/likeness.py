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

# An event's names and figures often come after the lede, and counting words costs little.
WORDS_COMPARED = 100
_DIMENSIONS = 512
_FIGURE = re.compile(r"\d[\d,.]*\d")


def word_vectors(passages: Sequence[str]) -> Vectors:
    """Unit tf-idf vectors, folded into a few dimensions by hashing. A copy makes no word commoner."""
    lexicon, distinct = Lexicon(), {passage: row for row, passage in enumerate(sorted(set(passages)))}
    counter = CountVectorizer(analyzer=lambda text: lexicon.stems_in(text) + _FIGURE.findall(text) or [""])
    counts = sparse.csr_array(counter.fit_transform(distinct), dtype=float)
    counts.data = 1 + np.log(counts.data)
    rarity = 1 + np.log((1 + len(distinct)) / (1 + counts.sign().sum(axis=0)))
    hashes = np.array([zlib.crc32(word.encode()) for word in counter.get_feature_names_out()])
    signed = np.where(hashes >> 31, rarity, -rarity)
    fold = sparse.csr_array((signed, (np.arange(len(hashes)), hashes % _DIMENSIONS)), shape=(len(hashes), _DIMENSIONS))
    vectors: Vectors = normalize(counts @ fold).astype(np.float32).toarray()
    return vectors[[distinct[passage] for passage in passages]]


def story_vectors(meanings: Vectors, words: Vectors, word_share: float) -> Vectors:
    """The dot product of two is the weighted mean of their two cosines."""
    return np.hstack([meanings * np.float32((1 - word_share) ** 0.5), words * np.float32(word_share**0.5)])
