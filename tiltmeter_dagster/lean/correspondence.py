"""Correspondence analysis of the coverage matrix (D3). The axes have no political direction yet."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Mask, ratio

# Below this, an axis is rounding error.
_LEAST_INERTIA = 1e-10


@dataclass(frozen=True)
class Axes:
    """An outlet's coordinate is the mean coordinate of the stories that it covered."""

    outlets: Floats  # outlets × axes, principal coordinates; NaN for an outlet with no story
    stories: Floats  # stories × axes, standard coordinates
    inertia_shares: Floats  # each axis's share of all the variation in coverage


def correspondence_axes(counts: Floats, axis_count: int) -> Axes:
    """The leading axes: fewer than `axis_count` where the matrix has no more, and none if all rows agree."""
    shares = counts / max(counts.sum(), 1e-12)
    outlet_mass, story_mass = shares.sum(axis=1, keepdims=True), shares.sum(axis=0, keepdims=True)
    expected = outlet_mass * story_mass
    residuals = ratio(shares - expected, np.sqrt(expected))

    # There are far fewer outlets than stories, so decompose the small side.
    inertias, vectors = np.linalg.eigh(residuals @ residuals.T)
    leading = np.flatnonzero(inertias > _LEAST_INERTIA)[::-1][:axis_count]
    vectors, lengths = vectors[:, leading], np.sqrt(inertias[leading])
    # An eigenvector's sign is arbitrary. Fixing it keeps the saved axes the same from run to run.
    vectors = vectors * np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(len(leading))])

    outlets = ratio(vectors * lengths, np.sqrt(outlet_mass))
    outlets[outlet_mass[:, 0] == 0] = np.nan
    stories = ratio(residuals.T @ vectors / lengths, np.sqrt(story_mass.T))
    return Axes(outlets, stories, inertias[leading] / max(inertias.sum(), _LEAST_INERTIA))


def resampled_coordinates(counts: Floats, times: Floats, axis_count: int) -> tuple[Floats, Mask]:
    """Rounds × outlets × axes, and which outlets have a story, from how often each round drew each story.

    Drawing a story twice and doubling its column give the same axes. An axis that a round lacks is zero.
    """
    totals = times @ counts.T
    root = np.sqrt(ratio(totals, totals.sum(axis=1, keepdims=True)))
    together = (counts * ratio(times, counts.sum(axis=0))[:, None, :]) @ counts.T
    inner = ratio(together, np.sqrt(totals[:, :, None] * totals[:, None, :])) - root[:, :, None] * root[:, None, :]
    inertias, vectors = (each[..., ::-1][..., :axis_count] for each in np.linalg.eigh(inner))
    lengths = np.sqrt(np.where(inertias > _LEAST_INERTIA, inertias, 0))
    return ratio(vectors * lengths[:, None, :], root[:, :, None]), totals > 0
