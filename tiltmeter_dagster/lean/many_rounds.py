"""`correspondence_axes` and `join`, for many rounds of the bootstrap at once. A test holds the two ways equal.

Every array begins with the round. An outlet or an axis that a round lacks is zeroed, so that all have one shape.
"""

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.correspondence import LEAST_INERTIA
from tiltmeter_dagster.lean.coverage import MIN_OUTLETS
from tiltmeter_dagster.lean.ranking import ranked

# A direction this much shorter than the longest is rounding error.
_ROUNDING = 1e-13


def scores_of_rounds(counts: Floats, times: Floats, language: Floats, chance_level: float, method: Method) -> Floats:
    """Rounds × outlets, from outlets × stories, how often each round drew each story, and each round's language."""
    coordinates, has_stories = _coordinates(counts, times, method.leading_axes)
    placed = ~np.isnan(language) & has_stories & (np.abs(coordinates).sum(axis=(1, 2)) > 0)[:, None]
    placed &= placed.sum(axis=1, keepdims=True) >= MIN_OUTLETS
    if method.score == "first_axis":
        return _first_axis(coordinates[:, :, 0], language, placed)

    allowed = np.arange(coordinates.shape[2]) < np.maximum((placed.sum(axis=1, keepdims=True) - 1) // 3, 1)
    centred = _centred(coordinates * allowed[:, None, :], placed)
    deviations = _centred(np.nan_to_num(language)[:, :, None], placed)
    fitted = (centred @ (np.linalg.pinv(centred, rtol=_ROUNDING) @ deviations))[:, :, 0]
    explained = ratio((fitted**2).sum(axis=1), (deviations**2).sum(axis=(1, 2)))
    beyond_chance = np.where(explained > chance_level + 1e-9, explained - chance_level, 0)
    weight = np.minimum(ratio(beyond_chance, np.array(1 - chance_level)), 1)
    scores: Floats = np.tanh(language + weight[:, None] * (fitted - deviations[:, :, 0]))
    return scores


def _coordinates(counts: Floats, times: Floats, axis_count: int) -> tuple[Floats, Mask]:
    """Drawing a story twice and doubling its column give the same axes."""
    totals = times @ counts.T
    root = np.sqrt(ratio(totals, totals.sum(axis=1, keepdims=True)))
    together = (counts * ratio(times, counts.sum(axis=0))[:, None, :]) @ counts.T
    inner = ratio(together, np.sqrt(totals[:, :, None] * totals[:, None, :])) - root[:, :, None] * root[:, None, :]
    inertias, vectors = (each[..., ::-1][..., :axis_count] for each in np.linalg.eigh(inner))
    lengths = np.sqrt(np.where(inertias > LEAST_INERTIA, inertias, 0))
    return ratio(vectors * lengths[:, None, :], root[:, :, None]), totals > 0


def _centred(values: Floats, placed: Mask) -> Floats:
    kept = values * placed[:, :, None]
    centred: Floats = kept - kept.sum(axis=1, keepdims=True) / placed.sum(axis=1).clip(1)[:, None, None]
    return centred * placed[:, :, None]


def _first_axis(first: Floats, language: Floats, placed: Mask) -> Floats:
    first = first * placed
    first *= np.sign(np.take_along_axis(first, np.abs(first).argmax(axis=1, keepdims=True), axis=1))
    ranks = (ranked(np.where(placed, each, np.inf), axis=1)[:, :, None] for each in (first, language))
    agreement = np.multiply(*(_centred(each, placed) for each in ranks)).sum(axis=1)
    scale = np.where(agreement < 0, -1, 1) / np.abs(first).max(axis=1, keepdims=True).clip(1e-12)
    return np.where(placed, first * scale, np.nan)
