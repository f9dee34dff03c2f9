"""The joined scores, and whether their left and right can be trusted (D5)."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.combining import Signals, observed, score, score_shares
from tiltmeter_dagster.lean.statistics import PermutationTest

# Not in method.yaml: these decide whether a window can pass the gate.
HELD_OUT_SIGNIFICANCE = 0.01
FIRST_AXIS_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Orientation:
    """Each array has a value per outlet on [-1, +1], NaN where it was not measured."""

    score: Floats
    signals: dict[str, Floats]
    weights: dict[str, float]  # in the score of an outlet that has every signal
    held_out: PermutationTest
    agreements: dict[str, PermutationTest]  # of each fitted signal with the direct lean
    doubt: str | None  # why left and right cannot be trusted; None when they can


def orient(signals: Signals, held_out: PermutationTest, method: Method) -> Orientation:
    doubt, first_axis = None, signals["first_axis"].agreement
    if held_out.p_value > HELD_OUT_SIGNIFICANCE:
        doubt = (
            "the phrase weights do not tell the parties of held-out members apart "
            f"(p = {held_out.p_value:.3f} over {held_out.sample_size} members)"
        )
    elif method.score == "first_axis" and first_axis.p_value > FIRST_AXIS_SIGNIFICANCE:
        doubt = (
            "the first axis agrees with congressional language no better than chance "
            f"(p = {first_axis.p_value:.3f} over {first_axis.sample_size} outlets)"
        )
    values = {name: signal.published(signal.estimate[0]) for name, signal in signals.items()}
    scores = score(signals, observed(signals), method)
    fullest = np.argmax(np.sum([~np.isnan(each) for each in values.values()], axis=0) * ~np.isnan(scores))
    return Orientation(
        score=scores,
        signals=values,
        weights={name: float(np.nan_to_num(share[fullest])) for name, share in score_shares(signals, method).items()},
        held_out=held_out,
        agreements={name: signal.agreement for name, signal in signals.items() if signal.is_fitted},
        doubt=doubt,
    )
