"""Party phrases on the anchor's scale, and how well they place members who had no part in them (D5)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.statistics import NO_TEST, PermutationTest, permutation_test, ranked, shuffles
from tiltmeter_dagster.lean.weights import PhraseModel

SCALE_SETTINGS = (
    *("anchor", "party_name_credit", "talk_damping", "phrase_shrinkage", "phrase_power", "max_phrase_repeats"),
    *("max_talk_quantile", "member_folds", "min_party_distance", "subject_pseudo_count", "permutations", "seed"),
    *("min_members_per_phrase", "false_discovery_rate", "discovery_shuffles"),
)
# Scores pass through tanh, which then puts the average member of each party at ±0.5.
PARTY_MARK = 0.5
_PARTY_DISTANCE = float(np.arctanh(PARTY_MARK))


@dataclass(frozen=True)
class Leans:
    """For each phrase. Negative is left."""

    own: Floats  # a text's lean is the mean of these
    # How hard Congress as a whole pulls each way when it speaks of the same things.
    subject_left: Floats
    subject_right: Floats


@dataclass(frozen=True)
class PartyPhrases:
    leans: Leans
    left_users: Ints  # how many members used each phrase
    right_users: Ints
    held_out_scores: Floats  # each member's mean weight, by weights learned without them
    member_leans: Floats  # the same, on the scale of `leans`
    held_out: PermutationTest  # of the share of cross-party pairs of held-out members put in the right order
    partisan: Mask  # anchors × phrases: its lean is beyond chance there
    spread: float  # the standard deviation of one use's lean


def party_phrases(counts: MemberPhrases, method: Method) -> PartyPhrases:
    model = PhraseModel(counts, method)
    everyone = np.ones(len(model.fold), dtype=bool)
    thresholds = model.thresholds(everyone)
    partisan = model.partisan(everyone, thresholds)
    # Members scored by weights that they helped to set would look far apart even if they spoke at random.
    held_out_scores = np.zeros(len(model.fold))
    for fold in np.unique(model.fold):
        held_out = model.fold == fold
        weights = model.weights(~held_out, model.partisan(~held_out, thresholds))
        held_out_scores[held_out] = model.scores(weights)[held_out]
    zero, unit = _zero_and_unit(model, held_out_scores, everyone)
    if unit < 1e-9:
        raise NotMeasurable(
            "The speeches show no difference in wording between members. "
            "Add more speeches of both parties with `tiltmeter import speeches FILE`."
        )
    leans = _leans(model, held_out_scores, everyone, partisan)
    return PartyPhrases(
        leans=leans,
        left_users=model.users(~model.is_right),
        right_users=model.users(model.is_right),
        held_out_scores=held_out_scores,
        member_leans=np.where(model.totals > 0, (held_out_scores - zero) / unit, np.nan),
        held_out=held_out_test(model),
        partisan=np.array(partisan),
        spread=model.spread(leans.own),
    )


def leans_without_each_fold(counts: MemberPhrases, congress: PartyPhrases, method: Method) -> Iterator[Leans]:
    """The jackknife: weights, zero and unit again, with each group of members left out in turn."""
    model = PhraseModel(counts, method)
    for fold in np.unique(model.fold):
        yield _leans(model, congress.held_out_scores, model.fold != fold, list(congress.partisan))


def _leans(model: PhraseModel, held_out_scores: Floats, training: Mask, partisan: list[Mask]) -> Leans:
    zero, unit = _zero_and_unit(model, held_out_scores, training)
    own = ratio(model.weights(training, partisan) - zero, np.array(unit))
    return Leans(own, *(model.expected_from_words(np.maximum(side * own, 0), training) for side in (-1, 1)))


def _zero_and_unit(model: PhraseModel, scores: Floats, members: Mask) -> tuple[float, float]:
    """Zero and the unit. Members count alike, except that the quieter half count for as much as they said."""
    weight = np.minimum(model.totals, max(np.median(model.totals), 1)) * members
    left, right = weight * ~model.is_right, weight * model.is_right
    if not left.sum() or not right.sum():
        return 0.0, 0.0
    left_mean, right_mean = np.average(scores, weights=left), np.average(scores, weights=right)
    zero = (left_mean + right_mean) / 2
    # Where the parties hardly differ, noise must not be blown up into a scale.
    least_distance = np.average(np.abs(scores - zero), weights=weight) * model.method.min_party_distance
    return float(zero), float(max((right_mean - left_mean) / 2, least_distance) / _PARTY_DISTANCE)


def held_out_test(model: PhraseModel) -> PermutationTest:
    """One split, not all the folds: the held-out parties then had no part in the weights, so the test is exact."""
    half = model.fold % 2 == 1
    scores, is_right = model.scores(model.weights(~half))[half], model.is_right[half]
    right, left = int(is_right.sum()), int((~is_right).sum())
    if not right or not left:
        return NO_TEST
    labels = is_right.astype(float)
    rank_sums = ranked(scores) @ np.column_stack(
        [labels, shuffles(labels, model.method.permutations, model.method.seed)]
    )
    pairs_in_order = (rank_sums - right * (right + 1) / 2) / (right * left)
    return permutation_test(pairs_in_order[0], pairs_in_order[1:], len(scores))
