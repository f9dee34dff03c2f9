"""The checks that ratings.json carries: how steady the scores are, and what else might explain them (D7)."""

from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, ratio, rounded
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.lean import checks
from tiltmeter_dagster.lean.bootstrap import Resampler
from tiltmeter_dagster.lean.checks import Figure
from tiltmeter_dagster.pipeline.measuring import Measurement, measure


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


def run_checks(measured: Measurement, panel: Panel) -> Checks:
    method, counts, congress, axes = measured.method, measured.counts, measured.congress, measured.axes
    signals, stories = measured.orientation.signals, int(measured.coverage.political.sum())
    articles = np.array([*measured.manifest.article_counts().values()], dtype=float)
    political_share = ratio(measured.language.political_articles.astype(float), articles)
    resampler = Resampler(measured.clusters, measured.coverage, measured.language, measured.orientation, method)
    mean_move, largest_move = checks.moves(signals.score, _scores_with_parties_swapped(measured))
    return Checks(
        held_out_accuracy=checks.held_out_accuracy(congress, counts.speakers),
        held_out_nominate=checks.held_out_nominate(congress, counts.speakers),
        split_half=checks.split_half(resampler, method.seed),
        first_axis_variation=checks.variation_held(axes, np.ones(1), stories),
        selection_variation=checks.variation_held(axes, signals.direction, stories),
        party_swap_mean_move=mean_move,
        party_swap_largest_move=largest_move,
        score_against_political_share=checks.rank_agreement(signals.score, political_share),
        feed_scopes=_by_feed_scope(panel, signals.score, political_share),
    )


def _scores_with_parties_swapped(measured: Measurement) -> Floats:
    """As if every article said Republican for Democrat, and the reverse. The stories stay as they are."""
    found = replace(measured.found, phrase=measured.counts.vocabulary.swapped[measured.found.phrase])
    try:
        swapped = measure(
            measured.method, measured.manifest, found, measured.counts, measured.congress, measured.clusters
        )
    except NotMeasurable:
        return np.full(len(measured.manifest.outlets), np.nan)
    return swapped.orientation.signals.score


def _by_feed_scope(panel: Panel, scores: Floats, political_share: Floats) -> list[FeedScope]:
    groups: dict[str, list[int]] = {}
    for at in np.flatnonzero(~np.isnan(scores)).tolist():
        groups.setdefault((panel.outlets[at].feed_scope or "").lower(), []).append(at)
    return [
        FeedScope(scope or None, len(group), rounded(fmean(scores[group])), rounded(fmean(political_share[group])))
        for scope, group in sorted(groups.items())
    ]
