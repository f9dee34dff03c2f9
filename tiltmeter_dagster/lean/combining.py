"""What a signal is, and the one rule that joins signals into a score (D3). Positive is rightward.

The direct signals are averaged by their weights. A fitted signal has no direction of its own: it is fitted to that
average, and then takes its weight's share of the score. The score, the bootstrap and the evidence all use `shares`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.statistics import NO_TEST, PermutationTest

# Each outlet's value, NaN where it has none, and the signal's weight. In the bootstrap, both begin with the round.
Estimate = tuple[Floats, Floats | float]


@dataclass(frozen=True, kw_only=True)
class Signal:
    estimate: Estimate
    parts: sparse.csr_array  # outlets × clusters. A row adds up to the outlet's value, less any constant
    # The estimate in each round, from how often the round drew each cluster and from its direct lean.
    resample: Callable[[Floats, Floats], Estimate]
    errors: Callable[[], Floats] | None = None  # terms × outlets: other error, to be summed with normal factors
    sample_sizes: Floats | None = None  # for each outlet, how many equal stories would be as good as its own
    is_required: bool = False  # an outlet without it has no score
    is_fitted: bool = False
    has_weight: bool = True  # False for one that is only reported, which the bootstrap then passes over
    is_bounded: bool = False  # its values lie within ±1 as they are, so they do not pass through tanh
    agreement: PermutationTest = NO_TEST  # of a fitted signal with the direct lean
    inertia_share: float = np.nan  # of the variation in coverage that lies along a fitted signal

    @classmethod
    def mean_of(cls, totals: sparse.csr_array, amounts: sparse.csr_array, weight: float) -> Self:
        """A direct signal. Both tables are outlets × clusters, and an outlet's value is the ratio of its two sums."""

        def resample(times: Floats, direct_lean: Floats) -> Estimate:
            amount = (amounts @ times.T).T
            return np.where(amount > 0, ratio((totals @ times.T).T, amount), np.nan), weight

        amount = amounts.sum(axis=1)
        parts = sparse.csr_array(totals * ratio(np.ones(len(amount)), amount)[:, None])
        return cls(estimate=resample(np.ones(totals.shape[1]), np.zeros(0)), parts=parts, resample=resample)

    def published(self, values: Floats) -> Floats:
        return values if self.is_bounded else np.tanh(values)


Signals = Mapping[str, Signal]
# By signal, outlets × stories on the published scale, with a last column for what no other outlet covered.
# With a constant for each outlet, they add up to the scores.
Parts = dict[str, Floats]


def shares(signals: Signals, estimates: Mapping[str, Estimate]) -> dict[str, Floats]:
    """Each signal's share in each outlet's lean. NaN for an outlet without a score."""
    weights = {name: np.where(np.isnan(values), 0.0, weight) for name, (values, weight) in estimates.items()}
    direct = [name for name in estimates if not signals[name].is_fitted]
    total = np.sum([weights[name] for name in direct], axis=0)
    lacking = np.any([np.isnan(estimates[name][0]) & signals[name].is_required for name in direct], axis=0)
    found = {name: np.where(lacking | (total == 0), np.nan, ratio(weights[name], total)) for name in direct}
    for name in (name for name in estimates if signals[name].is_fitted):
        found = {other: share * (1 - weights[name]) for other, share in found.items()} | {name: weights[name]}
    return found


def lean(signals: Signals, estimates: Mapping[str, Estimate]) -> Floats:
    """Before tanh."""
    terms = [share * np.nan_to_num(estimates[name][0]) for name, share in shares(signals, estimates).items()]
    total: Floats = np.sum(terms, axis=0)
    return total


def observed(signals: Signals) -> dict[str, Estimate]:
    return {name: signal.estimate for name, signal in signals.items()}


def score(signals: Signals, estimates: Mapping[str, Estimate], method: Method) -> Floats:
    if alone := signals.get(method.score):
        return alone.published(estimates[method.score][0])
    return np.tanh(lean(signals, estimates))


def score_shares(signals: Signals, method: Method) -> dict[str, Floats]:
    found = shares(signals, observed(signals))
    if method.score in signals:
        return {name: np.full_like(share, name == method.score) for name, share in found.items()}
    return found


def parts_of_scores(signals: Signals, story_clusters: Ints, method: Method) -> Parts:
    parts = {}
    for name, factor in _factors(signals, method).items():
        shared = signals[name].parts[:, story_clusters].toarray()
        alone = signals[name].parts.sum(axis=1) - shared.sum(axis=1)
        parts[name] = np.column_stack([shared, alone]) * factor[:, None]
    return parts


def parts_by_cluster(signals: Signals, method: Method) -> sparse.csr_array:
    """Outlets × clusters, on the published scale, with the signals joined."""
    return sparse.csr_array(
        sum(signals[name].parts * each[:, None] for name, each in _factors(signals, method).items())
    )


def _factors(signals: Signals, method: Method) -> dict[str, Floats]:
    """For each outlet, what takes a signal's parts to the published scale."""
    shrink: Floats | float = 1.0
    if method.score not in signals:  # the sum passes through tanh, which shrinks all of its parts alike
        size = np.abs(np.nan_to_num(lean(signals, observed(signals))))
        shrink = np.where(size == 0, 1, ratio(np.tanh(size), size))
    return {
        name: np.nan_to_num(share) * shrink
        for name, share in score_shares(signals, method).items()
        if signals[name].has_weight or name == method.score
    }
