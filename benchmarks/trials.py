"""Experiments on a scored window that need no rater. The benchmarks print them, and the tests hold them to limits."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Mask
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.member_phrases import Speaker
from tiltmeter_dagster.lean.orientation import orient
from tiltmeter_dagster.lean.scale import held_out_test
from tiltmeter_dagster.lean.weights import PhraseModel
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.pipeline.texts import Readings

_WIDTH_IN_ERRORS = 2 * 1.96


def rescored(scored: Evaluation, method: Method | None = None, **changed: object) -> Evaluation:
    """The texts are not read again, and the stories stay as they are."""
    kept = {name: scored.value(name) for name in ("article_phrases", "story_clusters")}
    return scored.variant(method, **kept | changed)


def scores(scored: Evaluation) -> Floats:
    return scored[steps.orientation].score


def with_speakers(scored: Evaluation, speakers: list[Speaker]) -> Evaluation:
    return rescored(scored, member_phrases=replace(scored[steps.member_phrases], speakers=speakers))


def without_articles(scored: Evaluation, left_out: Mask) -> Evaluation:
    """An article that is marked as a copy is not read, and one in a cluster of copies alone is in no story."""
    found = scored[steps.article_phrases]
    return rescored(scored, article_phrases=replace(found, is_copy=found.is_copy | left_out))


def mirror_correlation(scored: Evaluation) -> float:
    mirrored = [
        Speaker(each.member, "D" if each.party == "R" else "R", each.nominate and -each.nominate)
        for each in scored[steps.member_phrases].speakers
    ]
    both = np.array([scores(scored), scores(with_speakers(scored, mirrored))])
    return float(np.corrcoef(both[:, ~np.isnan(both[0])])[0, 1])


def reliable_with_parties_shuffled(scored: Evaluation, trials: int) -> int:
    random, counts, reliable = np.random.default_rng(0), scored[steps.member_phrases], 0
    for _ in range(trials):
        shuffled = replace(counts, speakers=[counts.speakers[at] for at in random.permutation(len(counts.speakers))])
        held_out = held_out_test(PhraseModel(shuffled, scored.method))
        reliable += orient(scored.value("signals"), held_out, scored.method).doubt is None
    return reliable


def apart_with_articles_shuffled(scored: Evaluation, trials: int) -> Floats:
    """For each outlet in each trial: does its interval leave out the panel's mean?"""
    random, manifest, apart = np.random.default_rng(0), scored[steps.snapshot_manifest], []
    for _ in range(trials):
        entries, order = manifest.articles, random.permutation(len(manifest.articles))
        dealt = [replace(entry, outlet=entries[at].outlet) for entry, at in zip(entries, order, strict=True)]
        shuffled = rescored(scored, snapshot_manifest=replace(manifest, articles=dealt))
        intervals, mean = shuffled[steps.bootstrap_cis], np.nanmean(scores(shuffled))
        apart.append(((intervals.low > mean) | (intervals.high < mean))[~np.isnan(scores(shuffled))])
    return np.concatenate(apart)


def gaps_between_halves(scored: Evaluation, trials: int) -> Floats:
    """Each outlet's gap between two random halves of the clusters, in the standard errors that its intervals give."""
    random, clusters, gaps = np.random.default_rng(0), scored[steps.story_clusters], []
    for _ in range(trials):
        in_first = (random.random(clusters.count) < 0.5)[clusters.of_article]
        halves = [without_articles(scored, left_out) for left_out in (in_first, ~in_first)]
        intervals = [half[steps.bootstrap_cis] for half in halves]
        errors = [(each.high - each.low) / _WIDTH_IN_ERRORS for each in intervals]
        gaps.append((scores(halves[0]) - scores(halves[1])) / np.hypot(*errors))
    return np.concatenate(gaps)[~np.isnan(np.concatenate(gaps))]


def moves_when_an_outlet_joins(scored: Evaluation) -> Iterator[float]:
    """For each outlet, the mean move of the others."""
    for outlet in np.flatnonzero(~np.isnan(scores(scored))):
        without = without_articles(scored, scored[steps.snapshot_manifest].outlet_of_article() == outlet)
        yield float(np.nanmean(np.abs(scores(without) - scores(scored))))


def cut_to_summaries(scored: Evaluation, words: int = 30) -> tuple[Floats, Floats]:
    """A quarter of the outlets at a time keep only their first words: each one's move, and its interval's growth."""
    outlet_of, whole = scored[steps.snapshot_manifest].outlet_of_article(), scored[steps.bootstrap_cis]
    moves, growth = np.zeros((2, len(whole.low)))
    for quarter in range(4):
        readings = [
            replace(reading, text=" ".join(reading.text.split(" ")[:words])) if outlet % 4 == quarter else reading
            for outlet, reading in zip(outlet_of, scored[steps.blind_read].articles, strict=True)
        ]
        cut = scored.variant(blind_read=Readings(readings), story_clusters=scored[steps.story_clusters])
        intervals = cut[steps.bootstrap_cis]
        moves[quarter::4] = (scores(cut) - scores(scored))[quarter::4]
        growth[quarter::4] = ((intervals.high - intervals.low) / (whole.high - whole.low))[quarter::4]
    return moves, growth


def replicated_share(scored: Evaluation) -> float:
    """Of the phrases that pass among half of the members, and that the others use: those that lean the same way."""
    model = PhraseModel(scored[steps.member_phrases], scored.method)
    half, agrees = model.fold % 2 == 0, []
    for anchor, passed in zip(model.anchors, model.partisan(half), strict=True):
        first, second = (anchor.leans(model.is_right * 2.0 - 1, members)[passed] for members in (half, ~half))
        agrees.append((first * second > 0)[second != 0])
    return float(np.concatenate(agrees).mean())
