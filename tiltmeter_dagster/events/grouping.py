"""Merging story clusters into events, by their words, meaning and days (D10).

Groups are compared by their sums, not pair by pair: two angles on one arrest share little in any two articles, and
much once each is summed.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints
from tiltmeter_dagster.events.terms import sparse_unit_rows, unit_rows
from tiltmeter_dagster.text.stories.neighbours import blocks, pair_cosines

LEAST_LIKENESS = 0.545
# Two large groups that are nearly alike are mostly one affair on different days, which a reader would see twice.
_LARGE, _LARGE_BONUS = 12, 0.13
_TERM_SHARE = 0.3
# Groups whose days do not meet lose this much of their likeness.
_TIME_SHARE = 0.45
_FADING_DAYS, _REACH_DAYS = 1.5, 7
# Only clusters that share some of their heavier terms are compared at all, each with its nearest few.
_HEAVY_TERM, _LEAST_SHARED, _CANDIDATES = 0.12, 0.08, 20
_ROWS_AT_ONCE, _PAIRS_AT_ONCE = 256, 20_000
_COLUMN_BITS = 25


@dataclass(frozen=True)
class _Articles:
    terms: sparse.csr_array
    meanings: Floats
    days: sparse.csr_array

    def likeness(self, group_of: Ints, pairs: Ints) -> Floats:
        used, places = np.unique(pairs, return_inverse=True)
        (ones, others), members = places.reshape(2, -1), membership(group_of)[used]
        terms, days = (_cosines(sparse_unit_rows(members @ each), ones, others) for each in (self.terms, self.days))
        meaning = pair_cosines(unit_rows(members @ self.meanings), ones, others, np.float64)
        likeness = (_TERM_SHARE * terms + (1 - _TERM_SHARE) * meaning) * (1 - _TIME_SHARE * (1 - days))
        is_large = members.sum(axis=1) >= _LARGE
        likeness += _LARGE_BONUS * (is_large[ones] & is_large[others])
        return np.round(likeness, 9)  # so that ties are ties on every CPU


def membership(group_of: Ints) -> sparse.csr_array:
    """Groups × articles."""
    return sparse.csr_array((np.ones(len(group_of)), (group_of, np.arange(len(group_of)))))


def group_into_events(cluster_of: Ints, terms: sparse.csr_array, meanings: Floats, day_of: Ints) -> Ints:
    """Each article's event, the largest first. In each round, groups that are each other's nearest merge."""
    articles, group_of = _Articles(terms, meanings, _around(day_of)), cluster_of
    pairs, count = _candidates(sparse_unit_rows(membership(cluster_of) @ terms)), int(cluster_of.max()) + 1
    likeness = articles.likeness(group_of, pairs)
    while (alike := np.flatnonzero(likeness > LEAST_LIKENESS)).size:
        kept, absorbed = _mutually_best(pairs[:, alike[np.argsort(-likeness[alike], kind="stable")]])
        renamed = np.arange(count)
        renamed[absorbed] = kept
        group_of, pairs = renamed[group_of], np.sort(renamed[pairs], axis=0)
        changed = np.isin(pairs, kept).any(axis=0)
        again = _distinct(pairs[:, changed], count)
        pairs = np.hstack([pairs[:, ~changed], again])
        likeness = np.concatenate([likeness[~changed], articles.likeness(group_of, again)])
    _, event_of, sizes = np.unique(group_of, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[event_of]


def _around(day_of: Ints) -> sparse.csr_array:
    """Each article, spread over the days around its own."""
    offsets = np.arange(-_REACH_DAYS, _REACH_DAYS + 1)
    days = (day_of - day_of.min() + _REACH_DAYS)[:, None] + offsets
    weights = np.tile(np.exp(-np.abs(offsets) / _FADING_DAYS), len(day_of))
    return sparse.csr_array((weights, days.ravel(), np.arange(len(day_of) + 1) * len(offsets)))


def _candidates(terms: sparse.csr_array) -> Ints:
    heavy, found = sparse.csr_array(terms.multiply(terms >= _HEAVY_TERM)), []
    by_term = heavy.T.tocsr()
    for rows in blocks(heavy.shape[0], _ROWS_AT_ONCE):
        shared = heavy[rows] @ by_term
        enough = np.flatnonzero(shared.data >= _LEAST_SHARED)
        one = np.searchsorted(shared.indptr, enough, side="right") - 1
        # Row, distance and column in one integer, which sorts far faster than three.
        distance = ((1 - shared.data[enough]) * 1e9).round().astype(np.int64)
        keys = np.sort((one << 30 | distance) << _COLUMN_BITS | shared.indices[enough])
        best = np.arange(len(one)) - np.searchsorted(one, np.arange(shared.shape[0]))[one] <= _CANDIDATES
        found.append(np.stack([one[best] + rows.start, keys[best] & (1 << _COLUMN_BITS) - 1]))
    return _distinct(np.sort(np.hstack(found), axis=0), heavy.shape[0])


def _distinct(pairs: Ints, count: int) -> Ints:
    return np.stack(np.divmod(np.unique((pairs[0] * count + pairs[1])[pairs[0] != pairs[1]]), count))


def _mutually_best(nearest_first: Ints) -> Ints:
    """The pairs in which both groups appear for the first time."""
    is_first = np.zeros(nearest_first.size, bool)
    is_first[np.unique(nearest_first.T.ravel(), return_index=True)[1]] = True
    return nearest_first[:, is_first.reshape(-1, 2).all(axis=1)]


def _cosines(rows: sparse.csr_array, ones: Ints, others: Ints) -> Floats:
    rows.sort_indices()
    cosines = np.zeros(len(ones))
    for pairs in blocks(len(ones), _PAIRS_AT_ONCE):
        cosines[pairs] = rows[ones[pairs]].multiply(rows[others[pairs]]).sum(axis=1)
    return cosines
