"""The checks of a window that need no rater (D7). Each figure comes with the size of its sample."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Mask, rounded
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.lean.bootstrap import cluster_count, resampled_scores
from tiltmeter_dagster.lean.combining import Signals, observed, score
from tiltmeter_dagster.lean.member_phrases import Speaker, on_the_right
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.lean.statistics import ranked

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


def held_out_accuracy(congress: PartyPhrases, is_right: Mask) -> Figure:
    """The share of members who fall on their party's side of zero, by weights learned without them."""
    scored: Mask = ~np.isnan(congress.member_leans)
    return Figure(rounded(float(np.mean((congress.member_leans > 0)[scored] == is_right[scored]))), int(scored.sum()))


def held_out_nominate(congress: PartyPhrases, speakers: list[Speaker]) -> Figure:
    return rank_agreement(congress.member_leans, np.array([speaker.nominate for speaker in speakers], dtype=float))


def split_half(signals: Signals, method: Method) -> Figure:
    """The mean ρ between scores from two random halves of the clusters. A whole window is steadier than a half."""
    halves = np.random.default_rng(method.seed).integers(2, size=(_SPLITS, cluster_count(signals))).astype(float)
    figures = [rank_agreement(*resampled_scores(signals, np.stack([half, 1 - half]), {}, method)) for half in halves]
    values = [figure.value for figure in figures if figure.value is not None]
    return Figure(rounded(float(np.mean(values))) if values else None, max(figure.n for figure in figures))


def moves(before: Floats, after: Floats) -> tuple[Figure, Figure]:
    """The mean and the largest distance that a score moved."""
    distances = np.abs(after - before)
    if not (count := int((~np.isnan(distances)).sum())):
        return Figure(None, 0), Figure(None, 0)
    return Figure(rounded(float(np.nanmean(distances))), count), Figure(rounded(np.nanmax(distances)), count)


@dataclass(frozen=True)
class FeedScope:
    scope: str | None  # as the panel gives it
    outlets: int
    mean_score: float | None
    political_share: float | None  # the outlets' mean


@dataclass(frozen=True)
class Checks:
    held_out_accuracy: Figure
    held_out_nominate: Figure
    split_half: Figure
    first_axis_variation: Figure
    selection_variation: Figure
    party_swap_mean_move: Figure
    party_swap_largest_move: Figure
    score_against_political_share: Figure
    feed_scopes: list[FeedScope]


def run_checks(
    signals: Signals,
    speakers: list[Speaker],
    phrases: PartyPhrases,
    political_stories: int,
    swapped_scores: Floats,
    political_share: Floats,
    panel: Panel,
    method: Method,
) -> Checks:
    scores = score(signals, observed(signals), method)
    mean_move, largest_move = moves(scores, swapped_scores)
    return Checks(
        held_out_accuracy=held_out_accuracy(phrases, on_the_right(speakers, method.anchor)),
        held_out_nominate=held_out_nominate(phrases, speakers),
        split_half=split_half(signals, method),
        first_axis_variation=Figure(rounded(signals["first_axis"].inertia_share), political_stories),
        selection_variation=Figure(rounded(signals["selection"].inertia_share), political_stories),
        party_swap_mean_move=mean_move,
        party_swap_largest_move=largest_move,
        score_against_political_share=rank_agreement(scores, political_share),
        feed_scopes=_by_feed_scope(panel, scores, political_share),
    )


def _by_feed_scope(panel: Panel, scores: Floats, political_share: Floats) -> list[FeedScope]:
    groups: dict[str, list[int]] = {}
    for at in np.flatnonzero(~np.isnan(scores)).tolist():
        groups.setdefault((panel.outlets[at].feed_scope or "").lower(), []).append(at)
    return [
        FeedScope(scope or None, len(group), rounded(fmean(scores[group])), rounded(fmean(political_share[group])))
        for scope, group in sorted(groups.items())
    ]
