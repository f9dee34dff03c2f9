"""The words by which articles on one event are known."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Vectors, ratio
from tiltmeter_dagster.core.configuration.method import Anchor
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.likeness import count_words

_LEDE_WORDS = 40
_LEAST_COHERENCE = 0.02


def unit_rows(rows: Floats) -> Floats:
    return ratio(rows, np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None])


def sparse_unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(rows.multiply(rows).sum(axis=1))
    return sparse.csr_array((rows.data / lengths.repeat(np.diff(rows.indptr)), rows.indices, rows.indptr), rows.shape)


def centred(meanings: Vectors) -> Floats:
    """Without what all of a window's news has in common."""
    return unit_rows(meanings - meanings.mean(axis=0, dtype=np.float64))


def term_vectors(readings: Sequence[Reading], meanings: Vectors, anchor: Anchor) -> sparse.csr_array:
    """A unit row for each article, of the stems in its headline, which count twice, and in its lede.

    A stem weighs more the rarer it is, and the more alike in meaning its articles are. So a name that belongs to one
    piece of news outweighs a president's, and no list of names is needed.
    """
    passages = [*(reading.passage(_LEDE_WORDS) for reading in readings), *(reading.headline for reading in readings)]
    used = count_words(passages, anchor)[0].sign()
    anywhere, in_headline = used[: len(readings)], used[len(readings) :]
    articles = anywhere.sum(axis=0)
    shared, coherence = np.flatnonzero(articles > 1), np.zeros(len(articles))
    sums, count = anywhere[:, shared].T @ centred(meanings), articles[shared]
    coherence[shared] = (np.einsum("ij,ij->i", sums, sums) - count) / (count * (count - 1))  # the mean cosine of pairs
    weights = np.log((len(readings) + 1) / articles.clip(1)) * np.sqrt(coherence.clip(0) + _LEAST_COHERENCE)
    return sparse_unit_rows((anywhere + in_headline) @ sparse.diags_array(weights))
