"""Experiments on a measured window that need no rater. The benchmarks print them, and the tests hold them to limits."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tiltmeter_dagster.core.arrays import Floats
from tiltmeter_dagster.lean.member_phrases import Speaker
from tiltmeter_dagster.lean.orientation import orient
from tiltmeter_dagster.lean.scale import held_out_test, party_phrases
from tiltmeter_dagster.lean.weights import PhraseModel
from tiltmeter_dagster.pipeline.measuring import Measurement, measure

_WIDTH_IN_ERRORS = 2 * 1.96


def rescored(measured: Measurement, **changed: object) -> Measurement:
    then = replace(measured, **changed)
    return measure(then.method, then.manifest, then.found, then.counts, then.congress, then.clusters)


def scores(measured: Measurement) -> Floats:
    return measured.orientation.signals.score


def with_speakers(measured: Measurement, speakers: list[Speaker]) -> Measurement:
    counts = replace(measured.counts, speakers=speakers)
    return rescored(measured, counts=counts, congress=party_phrases(counts, measured.method))


def mirror_correlation(measured: Measurement) -> float:
    mirrored = [
        Speaker(each.member, "D" if each.party == "R" else "R", each.nominate and -each.nominate)
        for each in measured.counts.speakers
    ]
    both = np.array([scores(measured), scores(with_speakers(measured, mirrored))])
    return float(np.corrcoef(both[:, ~np.isnan(both[0])])[0, 1])


def reliable_with_parties_shuffled(measured: Measurement, trials: int) -> int:
    random, speakers, reliable = np.random.default_rng(0), measured.counts.speakers, 0
    for _ in range(trials):
        counts = replace(measured.counts, speakers=[speakers[at] for at in random.permutation(len(speakers))])
        held_out = held_out_test(PhraseModel(counts, measured.method), measured.method.seed)
        reliable += orient(measured.axes, measured.language.scores, held_out, measured.method).doubt is None
    return reliable


def apart_with_articles_shuffled(measured: Measurement, trials: int) -> Floats:
    """For each outlet in each trial: does its interval leave out the panel's mean?"""
    random, entries, apart = np.random.default_rng(0), measured.manifest.articles, []
    for _ in range(trials):
        order = random.permutation(len(entries))
        dealt = [replace(entry, outlet=entries[at].outlet) for entry, at in zip(entries, order, strict=True)]
        shuffled = rescored(measured, manifest=replace(measured.manifest, articles=dealt))
        intervals, mean = shuffled.intervals(), np.nanmean(scores(shuffled))
        apart.append(((intervals.low > mean) | (intervals.high < mean))[~np.isnan(scores(shuffled))])
    return np.concatenate(apart)


def gaps_between_halves(measured: Measurement, trials: int) -> Floats:
    """Each outlet's gap between two random halves of the clusters, in the standard errors that its intervals give."""
    random, gaps = np.random.default_rng(0), []
    for _ in range(trials):
        in_first = (random.random(measured.clusters.count) < 0.5)[measured.clusters.of_article]
        # An article that is marked as a copy is not read, and one in a cluster of copies alone is in no story.
        halves = [
            rescored(measured, found=replace(measured.found, is_copy=measured.found.is_copy | left_out))
            for left_out in (in_first, ~in_first)
        ]
        errors = [(each.high - each.low) / _WIDTH_IN_ERRORS for each in map(Measurement.intervals, halves)]
        gaps.append((scores(halves[0]) - scores(halves[1])) / np.hypot(*errors))
    return np.concatenate(gaps)[~np.isnan(np.concatenate(gaps))]


def moves_when_an_outlet_joins(measured: Measurement) -> Iterator[float]:
    """For each outlet, the mean move of the others. Stories are kept as they are."""
    manifest = measured.manifest
    for outlet in np.flatnonzero(~np.isnan(scores(measured))):
        left_out = measured.found.is_copy | (manifest.outlet_of_article() == outlet)
        without = rescored(measured, found=replace(measured.found, is_copy=left_out))
        yield float(np.nanmean(np.abs(scores(without) - scores(measured))))
