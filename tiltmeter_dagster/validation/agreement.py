"""Spearman's ρ between two sets of values for outlets."""

from collections.abc import Mapping

import numpy as np

from tiltmeter_dagster.lean.ranking import ranked
from tiltmeter_dagster.lean.statistics import permutation_test, shuffles


def spearman(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float:
    """Over the outlets in both, with tied ranks averaged. NaN where there is no ordering to compare."""
    pairs = [(ours[outlet], theirs[outlet]) for outlet in sorted(ours.keys() & theirs.keys())]
    if len(pairs) < 3 or any(len(set(column)) == 1 for column in zip(*pairs, strict=True)):
        return np.nan
    from scipy.stats import spearmanr

    return float(spearmanr(pairs).statistic)


def spearman_p_value(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float:
    """How often a shuffle agrees at least as well."""
    if np.isnan(spearman(ours, theirs)):
        return np.nan
    our_ranks, their_ranks = ranked(sorted((ours[each], theirs[each]) for each in ours if each in theirs), axis=0).T
    return permutation_test(our_ranks @ their_ranks, our_ranks @ shuffles(their_ranks, 0), len(our_ranks)).p_value


def spearman_interval(rho: float, count: int) -> tuple[float, float]:
    """Bonett and Wright's 95% interval. Only approximate with many ties, as on a five-point scale."""
    if count <= 3:
        return np.nan, np.nan
    reach = 1.96 * np.sqrt((1 + rho**2 / 2) / (count - 3))
    centre = np.arctanh(np.clip(rho, -1 + 1e-12, 1 - 1e-12))
    return float(np.tanh(centre - reach)), float(np.tanh(centre + reach))
