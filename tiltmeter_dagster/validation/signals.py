"""How well each signal agrees with a rater on its own. It is reported, and plays no part in the gate."""

from collections.abc import Mapping
from dataclasses import dataclass

from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.validation.agreement import spearman, spearman_interval, spearman_p_value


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
    joined = ratings.score_from == "joined"
    selection = ratings.orientation.selection_weight
    weights = {
        "language": joined * round(1 - selection, 4),
        "selection": joined * selection,
        "first_axis": 1.0 - joined,
    }
    agreements = [_agreement("score", 1.0, ratings.scores(), theirs)]
    for signal, weight in weights.items():
        values = {rating.outlet: getattr(rating.signals, signal) for rating in ratings.outlets}
        ours = {outlet: value for outlet, value in values.items() if value is not None}
        agreements.append(_agreement(signal, weight, ours, theirs))
    return agreements


def _agreement(signal: str, weight: float, ours: Mapping[str, float], theirs: Mapping[str, float]) -> SignalAgreement:
    rho, count = spearman(ours, theirs), len(ours.keys() & theirs.keys())
    low, high = spearman_interval(rho, count)
    p_value = spearman_p_value(ours, theirs)
    return SignalAgreement(signal, weight, rounded(rho), rounded(low), rounded(high), rounded(p_value), count)
