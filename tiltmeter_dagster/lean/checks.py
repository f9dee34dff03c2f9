"""The checks of a window that need no rater (D7). Each figure comes with the size of its sample."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Mask, rounded
from tiltmeter_dagster.lean.bootstrap import Resampler
from tiltmeter_dagster.lean.correspondence import Axes
from tiltmeter_dagster.lean.member_phrases import Speaker
from tiltmeter_dagster.lean.ranking import ranked
from tiltmeter_dagster.lean.scale import PartyPhrases

_SPLITS = 50


@dataclass(frozen=True)
class Figure:
    value: float | None  # None where it could not be measured
    n: int


def rank_agreement(ours: Floats, theirs: Floats) -> Figure:
    """Spearman's ρ over the entries that both have."""
    both = ~np.isnan(ours + theirs)
    if both.sum() < 3 or not np.ptp(ours[both]) or not np.ptp(theirs[both]):
        return Figure(None, int(both.sum()))
    return Figure(rounded(np.corrcoef(ranked(ours[both]), ranked(theirs[both]))[0, 1]), int(both.sum()))


def held_out_accuracy(congress: PartyPhrases, speakers: list[Speaker]) -> Figure:
    """The share of members who fall on their party's side of zero, by weights learned without them."""
    heard: Mask = ~np.isnan(congress.member_leans)
    republican = np.array([speaker.party == "R" for speaker in speakers])
    return Figure(rounded(float(np.mean((congress.member_leans > 0)[heard] == republican[heard]))), int(heard.sum()))


def held_out_nominate(congress: PartyPhrases, speakers: list[Speaker]) -> Figure:
    return rank_agreement(congress.member_leans, np.array([speaker.nominate for speaker in speakers], dtype=float))


def split_half(resampler: Resampler, seed: int) -> Figure:
    """The mean ρ between scores from two random halves of the clusters. A whole window is steadier than a half."""
    halves = np.random.default_rng(seed).integers(2, size=(_SPLITS, resampler.cluster_count)).astype(float)
    figures = [rank_agreement(*resampler.scores(np.stack([half, 1 - half]))) for half in halves]
    values = [figure.value for figure in figures if figure.value is not None]
    return Figure(rounded(float(np.mean(values))) if values else None, max(figure.n for figure in figures))


def variation_held(axes: Axes, direction: Floats, stories: int) -> Figure:
    """The share of all variation in coverage that lies along a direction among the leading axes."""
    if not direction.any() or not len(axes.inertia_shares):
        return Figure(None, stories)
    return Figure(rounded(np.average(axes.inertia_shares[: len(direction)], weights=direction**2)), stories)


def moves(before: Floats, after: Floats) -> tuple[Figure, Figure]:
    """The mean and the largest distance that a score moved."""
    distances = np.abs(after - before)
    if not (count := int((~np.isnan(distances)).sum())):
        return Figure(None, 0), Figure(None, 0)
    return Figure(rounded(float(np.nanmean(distances))), count), Figure(rounded(np.nanmax(distances)), count)
