"""How well the score, and each signal on its own, agrees with a rater. Only the score's ρ counts in the gate."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.lean.statistics import permutation_test, ranked, shuffles, spearman
from tiltmeter_dagster.pipeline.ratings import Ratings

_SHUFFLES = 999


def spearman_p_value(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float:
    """How often a shuffle agrees at least as well."""
    if np.isnan(spearman(ours, theirs)):
        return np.nan
    our_ranks, their_ranks = ranked(sorted((ours[each], theirs[each]) for each in ours if each in theirs), axis=0).T
    shuffled = our_ranks @ shuffles(their_ranks, _SHUFFLES, seed=0)
    return permutation_test(our_ranks @ their_ranks, shuffled, len(our_ranks)).p_value


def spearman_interval(rho: float, count: int) -> tuple[float, float]:
    """Bonett and Wright's 95% interval. Only approximate with many ties, as on a five-point scale."""
    if count <= 3:
        return np.nan, np.nan
    reach = 1.96 * np.sqrt((1 + rho**2 / 2) / (count - 3))
    centre = np.arctanh(np.clip(rho, -1 + 1e-12, 1 - 1e-12))
    return float(np.tanh(centre - reach)), float(np.tanh(centre + reach))


@dataclass(frozen=True)
class SignalAgreement:
    signal: str
    weight: float  # in the score
    rho: float | None
    rho_low: float | None
    rho_high: float | None
    p_value: float | None
    n: int


def signal_agreements(ratings: Ratings, theirs: Mapping[str, float]) -> list[SignalAgreement]:
    agreements = [_agreement("score", 1.0, ratings.scores(), theirs)]
    for signal, weight in ratings.weights().items():
        values = {rating.outlet: rating.signals[signal] for rating in ratings.outlets}
        ours = {outlet: value for outlet, value in values.items() if value is not None}
        agreements.append(_agreement(signal, weight, ours, theirs))
    return agreements


def _agreement(signal: str, weight: float, ours: Mapping[str, float], theirs: Mapping[str, float]) -> SignalAgreement:
    rho, count = spearman(ours, theirs), len(ours.keys() & theirs.keys())
    low, high = spearman_interval(rho, count)
    p_value = spearman_p_value(ours, theirs)
    return SignalAgreement(signal, weight, rounded(rho), rounded(low), rounded(high), rounded(p_value), count)
