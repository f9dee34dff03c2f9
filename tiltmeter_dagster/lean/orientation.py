"""Giving the coverage axes a direction from congressional language, and joining the two signals (D3, D5)."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.correspondence import Axes
from tiltmeter_dagster.lean.coverage import MIN_OUTLETS
from tiltmeter_dagster.lean.ranking import ranked
from tiltmeter_dagster.lean.statistics import NO_TEST, PermutationTest, permutation_test, shuffles

# Not in method.yaml: these decide whether a window can pass the gate.
HELD_OUT_SIGNIFICANCE = 0.01
FIRST_AXIS_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Signals:
    """A value per outlet on [-1, +1], NaN where it was not measured."""

    score: Floats
    first_axis: Floats
    selection: Floats
    language: Floats
    selection_weight: float
    direction: Floats  # of selection, among the leading axes
    story_pull: Floats  # per story: how far right an outlet that covered nothing else would be put


@dataclass(frozen=True)
class Orientation:
    signals: Signals
    held_out: PermutationTest
    first_axis_agreement: PermutationTest  # of Spearman's ρ² with language
    selection_agreement: PermutationTest  # of the R² of language on the leading axes
    doubt: str | None  # why left and right cannot be trusted; None when they can


def orient(axes: Axes, language: Floats, held_out: PermutationTest, method: Method) -> Orientation:
    first_axis = selection = NO_TEST
    if (placed := _placed(axes, language)).any():
        ranks = ranked(axes.outlets[placed, :1], axis=0)
        first_axis = _agreement(ranks, ranked(language[placed]), method.seed)
        selection = _agreement(_leading(axes, placed), language[placed], method.seed)

    doubt = None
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
    signals = join(axes, language, selection.chance_level, method)
    return Orientation(signals, held_out, first_axis, selection, doubt)


def join(axes: Axes, language: Floats, chance_level: float, method: Method) -> Signals:
    """The score of every outlet. many_rounds.py repeats this for the bootstrap, direction and sign included."""
    first_axis, selection = np.full(len(language), np.nan), np.full(len(language), np.nan)
    weight, direction, story_pull = 0.0, np.zeros(0), np.zeros(len(axes.stories))
    if (placed := _placed(axes, language)).any():
        target = language[placed]
        first = axes.outlets[placed, 0]
        agreement = np.cov(ranked(first), ranked(target))[0, 1]
        scale = (-1 if agreement < 0 else 1) / max(np.abs(first).max(), 1e-12)
        first_axis[placed] = first * scale

        leading = _leading(axes, placed)
        directions, fitted, explained = _fit(leading, target[:, None])
        direction, selection[placed] = directions[:, 0], fitted[:, 0]
        if explained[0] > chance_level + 1e-9:
            weight = min(float((explained[0] - chance_level) / (1 - chance_level)), 1.0)
        story_pull = axes.stories[:, : leading.shape[1]] @ direction
        if method.score == "first_axis":
            story_pull = axes.stories[:, 0] * scale

    if method.score == "first_axis":
        return Signals(first_axis, first_axis, np.tanh(selection), np.tanh(language), 1.0, direction, story_pull)
    joined = np.where(placed, (1 - weight) * language + weight * selection, language)
    return Signals(np.tanh(joined), first_axis, np.tanh(selection), np.tanh(language), weight, direction, story_pull)


def _placed(axes: Axes, language: Floats) -> Mask:
    """The outlets that have both signals, or none if they are too few to compare."""
    placed: Mask = ~np.isnan(language) & ~np.isnan(axes.outlets).all(axis=1)
    return placed if placed.sum() >= MIN_OUTLETS else np.zeros_like(placed)


def _leading(axes: Axes, placed: Mask) -> Floats:
    """Enough axes fit any ordering, so a small panel gets fewer: three outlets to an axis."""
    return axes.outlets[placed, : max((placed.sum() - 1) // 3, 1)]


def _fit(coordinates: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """Least squares for each column of `targets`: the directions, the fitted values and the R²."""
    centred, deviations = coordinates - coordinates.mean(axis=0), targets - targets.mean(axis=0)
    directions = np.linalg.lstsq(centred, deviations)[0]
    fitted = centred @ directions
    explained = ratio((fitted**2).sum(axis=0), (deviations**2).sum(axis=0))
    return directions, fitted + targets.mean(axis=0), explained


def _agreement(coordinates: Floats, target: Floats, seed: int) -> PermutationTest:
    order = np.argsort(target, kind="stable")  # so that the shuffles do not depend on what the outlets are called
    explained = _fit(coordinates[order], np.column_stack([target[order], shuffles(target[order], seed)]))[2]
    return permutation_test(explained[0], explained[1:], len(target))
