"""Party phrases on the scale of Congress, and how well they place members who had no part in them (D5)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.ranking import ranked
from tiltmeter_dagster.lean.statistics import NO_TEST, PermutationTest, permutation_test, shuffles
from tiltmeter_dagster.lean.weights import Floor

# Scores pass through tanh, which then puts the average member of each party at ±0.5.
PARTY_MARK = 0.5
_PARTY_DISTANCE = float(np.arctanh(PARTY_MARK))


@dataclass(frozen=True)
class Leans:
    """For each phrase. Negative is Democratic."""

    own: Floats  # a text's lean is the mean of these
    # How hard Congress as a whole pulls each way when it speaks of the same things.
    subject_left: Floats
    subject_right: Floats


@dataclass(frozen=True)
class PartyPhrases:
    leans: Leans
    democrats: Ints  # how many members used each phrase
    republicans: Ints
    unseen_scores: Floats  # each member's mean weight, by weights learned without them
    member_leans: Floats  # the same, on the scale of `leans`
    held_out: PermutationTest  # of the share of cross-party pairs of unseen members put in the right order


def party_phrases(counts: MemberPhrases, method: Method) -> PartyPhrases:
    floor = Floor(counts, method)
    everyone = np.ones(len(floor.fold), dtype=bool)
    # Members scored by weights that they helped to set would look far apart even if they spoke at random.
    unseen_scores = np.zeros(len(floor.fold))
    for fold in np.unique(floor.fold):
        unseen = floor.fold == fold
        unseen_scores[unseen] = floor.scores(floor.weights(~unseen))[unseen]
    zero, unit = _anchors(floor, unseen_scores, everyone)
    if unit < 1e-9:
        raise NotMeasurable(
            "The speeches show no difference in wording between members. "
            "Add more speeches of both parties with `tiltmeter import speeches FILE`."
        )
    return PartyPhrases(
        leans=_leans(floor, unseen_scores, everyone),
        democrats=floor.users(~floor.republican),
        republicans=floor.users(floor.republican),
        unseen_scores=unseen_scores,
        member_leans=np.where(floor.heard > 0, (unseen_scores - zero) / unit, np.nan),
        held_out=held_out_test(floor, method.seed),
    )


def leans_without_each_fold(counts: MemberPhrases, congress: PartyPhrases, method: Method) -> Iterator[Leans]:
    """The jackknife: weights, zero and unit again, with each group of members left out in turn."""
    floor = Floor(counts, method)
    for fold in np.unique(floor.fold):
        yield _leans(floor, congress.unseen_scores, floor.fold != fold)


def _leans(floor: Floor, unseen_scores: Floats, taught: Mask) -> Leans:
    zero, unit = _anchors(floor, unseen_scores, taught)
    own = ratio(floor.weights(taught) - zero, np.array(unit))
    return Leans(own, *(floor.expected_from_words(np.maximum(side * own, 0), taught) for side in (-1, 1)))


def _anchors(floor: Floor, scores: Floats, members: Mask) -> tuple[float, float]:
    """Zero and the unit. Members count alike, except that the quieter half count for as much as they said."""
    voice = np.minimum(floor.heard, max(np.median(floor.heard), 1)) * members
    left, right = voice * ~floor.republican, voice * floor.republican
    if not left.sum() or not right.sum():
        return 0.0, 0.0
    democrat, republican = np.average(scores, weights=left), np.average(scores, weights=right)
    zero = (democrat + republican) / 2
    # Where the parties hardly differ, noise must not be blown up into a scale.
    least_distance = np.average(np.abs(scores - zero), weights=voice) / 2
    return float(zero), float(max((republican - democrat) / 2, least_distance) / _PARTY_DISTANCE)


def held_out_test(floor: Floor, seed: int) -> PermutationTest:
    """One split, not all the folds: the held-out parties then had no part in the weights, so the test is exact."""
    half = floor.fold % 2 == 1
    scores, republican = floor.scores(floor.weights(~half))[half], floor.republican[half]
    right, left = int(republican.sum()), int((~republican).sum())
    if not right or not left:
        return NO_TEST
    labels = republican.astype(float)
    rank_sums = ranked(scores) @ np.column_stack([labels, shuffles(labels, seed)])
    pairs_in_order = (rank_sums - right * (right + 1) / 2) / (right * left)
    return permutation_test(pairs_in_order[0], pairs_in_order[1:], len(scores))
