"""The two signals of story selection: correspondence axes, given their direction by the direct lean (D3, D5).

Every array of outlets begins with the round. The window as it was observed is one round.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Mask, ratio
from tiltmeter_dagster.core.configuration.method import MIN_OUTLETS, Method
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.lean.combining import Estimate, Signal
from tiltmeter_dagster.lean.correspondence import Axes, resampled_coordinates
from tiltmeter_dagster.lean.coverage import Coverage
from tiltmeter_dagster.lean.statistics import NO_TEST, PermutationTest, permutation_test, ranked, shuffles
from tiltmeter_dagster.text.stories.clusters import Clusters

_SETTINGS = ("leading_axes", "chance_quantile", "permutations", "seed")
# A direction this much shorter than the longest is rounding error.
_ROUNDING = 1e-13


@step(*_SETTINGS, "outlets_per_axis", is_signal=True)
def selection(
    method: Method, direct_lean: Floats, ca_axis: Axes, coverage_matrix: Coverage, story_clusters: Clusters
) -> Signal:
    """The least-squares fit of the direct lean on the leading axes. It counts only for its R² beyond chance."""

    def leading(coordinates: Floats, placed: Mask) -> Floats:
        count = np.maximum((placed.sum(axis=1, keepdims=True) - 1) // method.outlets_per_axis, 1)
        return np.where((np.arange(coordinates.shape[2]) < count)[:, None, :], coordinates, 0)

    def fit(coordinates: Floats, placed: Mask, lean: Floats) -> tuple[Estimate, Floats]:
        directions, fitted, explained = _least_squares(leading(coordinates, placed), placed, lean[:, :, None])
        chance = agreement.chance_level
        weight = ratio(np.where(explained > chance + 1e-9, explained - chance, 0), np.array(1 - chance))
        return (np.where(placed, fitted[:, :, 0], np.nan), np.minimum(weight, 1)), directions[:, :, 0]

    coordinates, placed = _observed(ca_axis, direct_lean)
    agreement = _agreement(leading(coordinates, placed)[0, placed[0]], direct_lean[placed[0]], method)
    (values, weight), (direction,) = fit(coordinates, placed, direct_lean[None])
    return Signal(
        estimate=(values[0], float(np.sum(weight))),
        parts=_parts(coverage_matrix, story_clusters, ca_axis.stories @ direction[: ca_axis.stories.shape[1]]),
        resample=_resampling(fit, coverage_matrix, method),
        is_fitted=True,
        agreement=agreement,
        inertia_share=_inertia_share(ca_axis, direction),
    )


@step(*_SETTINGS, is_signal=True)
def first_axis(
    method: Method, direct_lean: Floats, ca_axis: Axes, coverage_matrix: Coverage, story_clusters: Clusters
) -> Signal:
    """The first axis, with the sign of the direct lean and a largest size of 1. It has no weight in the score."""

    def fit(coordinates: Floats, placed: Mask, lean: Floats) -> tuple[Estimate, Floats]:
        first = coordinates[:, :, 0] * placed
        ranks = (ranked(np.where(placed, each, np.inf), axis=1)[:, :, None] for each in (first, lean))
        covariance = np.multiply(*(_centred(each, placed) for each in ranks)).sum(axis=1)
        scale = np.where(covariance < 0, -1, 1) / np.abs(first).max(axis=1, keepdims=True).clip(1e-12)
        return (np.where(placed, first * scale, np.nan), 0.0), scale * placed.any(axis=1, keepdims=True)

    coordinates, placed = _observed(ca_axis, direct_lean)
    (values, _), (scale,) = fit(coordinates, placed, direct_lean[None])
    return Signal(
        estimate=(values[0], 0.0),
        parts=_parts(coverage_matrix, story_clusters, (ca_axis.stories[:, :1] * scale).sum(axis=1)),
        resample=_resampling(fit, coverage_matrix, method),
        is_fitted=True,
        has_weight=False,
        is_bounded=True,
        agreement=_agreement(ranked(coordinates[0, placed[0], :1], axis=0), ranked(direct_lean[placed[0]]), method),
        inertia_share=_inertia_share(ca_axis, np.ones(1)),
    )


def _observed(axes: Axes, lean: Floats) -> tuple[Floats, Mask]:
    """With one axis of zeros more, so that there always is a first."""
    coordinates = np.pad(np.nan_to_num(axes.outlets), ((0, 0), (0, 1)))[None]
    return coordinates, _placed(coordinates, (~np.isnan(axes.outlets[None])).sum(axis=2) > 0, lean[None])


def _resampling(
    fit: Callable[[Floats, Mask, Floats], tuple[Estimate, Floats]], coverage: Coverage, method: Method
) -> Callable[[Floats, Floats], Estimate]:
    counts, stories = coverage.matrix[:, coverage.political], coverage.story_clusters[coverage.political]

    def resample(times: Floats, lean: Floats) -> Estimate:
        coordinates, has_stories = resampled_coordinates(counts, times[:, stories], method.leading_axes)
        placed = _placed(coordinates, has_stories, lean)
        # An eigenvector's sign is arbitrary, and would show where the first axis and the lean are uncorrelated.
        first = coordinates[:, :, 0] * placed
        coordinates[:, :, 0] *= np.copysign(1, np.take_along_axis(first, np.abs(first).argmax(1, keepdims=True), 1))
        return fit(coordinates, placed, lean)[0]

    return resample


def _placed(coordinates: Floats, has_stories: Mask, lean: Floats) -> Mask:
    """The outlets that have both a lean and a place on the axes, or none if they are too few to compare."""
    placed: Mask = ~np.isnan(lean) & has_stories & (np.abs(coordinates).sum(axis=(1, 2)) > 0)[:, None]
    placed &= placed.sum(axis=1, keepdims=True) >= MIN_OUTLETS
    return placed


def _centred(values: Floats, placed: Mask) -> Floats:
    kept = values * placed[:, :, None]
    centred: Floats = kept - kept.sum(axis=1, keepdims=True) / placed.sum(axis=1).clip(1)[:, None, None]
    return centred * placed[:, :, None]


def _least_squares(coordinates: Floats, placed: Mask, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """For each column of `targets`: the direction, the fitted values and the R²."""
    centred, deviations = _centred(coordinates, placed), _centred(np.nan_to_num(targets), placed)
    directions = np.linalg.pinv(centred, rtol=_ROUNDING) @ deviations
    fitted = centred @ directions
    return directions, fitted + targets - deviations, ratio((fitted**2).sum(axis=1), (deviations**2).sum(axis=1))


def _agreement(coordinates: Floats, target: Floats, method: Method) -> PermutationTest:
    if not len(target):
        return NO_TEST
    order = np.argsort(target, kind="stable")  # so that the shuffles do not depend on what the outlets are called
    targets = np.column_stack([target[order], shuffles(target[order], method.permutations, method.seed)])
    (explained,) = _least_squares(coordinates[None, order], np.ones((1, len(target)), bool), targets[None])[2]
    return permutation_test(explained[0], explained[1:], len(target), method.chance_quantile)


def _parts(coverage: Coverage, clusters: Clusters, story_pull: Floats) -> sparse.csr_array:
    """A story pulls an outlet by as much as it has more of that outlet's attention than of the panel's."""
    counts, columns = coverage.matrix, coverage.story_clusters
    attention = ratio(counts, counts.sum(axis=1, keepdims=True)) - ratio(counts.sum(axis=0), counts.sum())
    pulls = sparse.csr_array(attention * story_pull)
    return sparse.csr_array((pulls.data, columns[pulls.indices], pulls.indptr), shape=(len(counts), clusters.count))


def _inertia_share(axes: Axes, direction: Floats) -> float:
    along = direction[: len(axes.inertia_shares)]
    return float(np.average(axes.inertia_shares[: len(along)], weights=along**2)) if along.any() else np.nan
