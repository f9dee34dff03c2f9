"""Which members use each phrase in one anchor, how it leans there, and whether that is beyond chance (D5)."""

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.member_phrases import Vocabulary
from tiltmeter_dagster.lean.statistics import discovery_threshold, shuffles


class Usage:
    def __init__(self, table: sparse.csr_array, vocabulary: Vocabulary, is_right: Mask, method: Method) -> None:
        self._vocabulary, self._is_right, self._method = vocabulary, is_right, method
        self.used = table.sign()  # saying a thing a hundred times is not a hundred members saying it
        self._talk = ~vocabulary.near_a_party @ self.used
        self._is_tested = self._mirrored(self.used.sum(axis=1)) >= method.min_members_per_phrase

    def member_weights(self, training: Mask) -> Floats | None:
        """None unless both parties have a voice."""
        talk, is_right = self._talk * training, self._is_right
        if not talk[is_right].sum() or not talk[~is_right].sum():
            return None
        weight = ratio((talk > 0) * 1.0, (talk / talk[talk > 0].mean()) ** self._method.talk_damping)
        for party in (is_right, ~is_right):  # the party that talks more would otherwise own every phrase
            weight[party] *= talk.sum() / 2 / (talk[party] @ weight[party])
        return weight

    def leans(self, positions: Floats, training: Mask) -> Floats:
        """The mean position of a phrase's users, shrunk toward zero where they are few."""
        if (weight := self.member_weights(training)) is None:
            return np.zeros(len(self._is_tested))
        pull = self._mirrored(self.used @ self._pulls(positions, weight), -1)
        return pull / (self._mirrored(self.used @ weight) + self._method.phrase_shrinkage)

    def thresholds(self, positions: Floats, training: Mask) -> Floats:
        """For each phrase, the least z that keeps false discoveries to their rate. Shuffling the members shows it."""
        method, found = self._method, np.zeros(len(self._is_tested))
        if method.false_discovery_rate == 1 or (weight := self.member_weights(training)) is None:
            return found
        shuffled = np.zeros((method.discovery_shuffles, len(positions)))
        shuffled[:, weight > 0] = shuffles(positions[weight > 0], method.discovery_shuffles, method.seed).T
        observed, by_chance = self._z(positions, weight), np.array([self._z(each, weight) for each in shuffled])
        for kind in (self._vocabulary.near_a_party, ~self._vocabulary.near_a_party):
            tested = kind & self._is_tested
            found[kind] = discovery_threshold(observed[tested], by_chance[:, tested], method.false_discovery_rate)
        return np.where(self._is_tested, found, np.inf)

    def reaches(self, thresholds: Floats, positions: Floats, training: Mask) -> Mask:
        if (weight := self.member_weights(training)) is None:
            return np.zeros(len(thresholds), dtype=bool)
        return self._z(positions, weight) >= thresholds

    def _z(self, positions: Floats, weight: Floats) -> Floats:
        """Each member is one observation. Rounded, so that phrases with the same users tie on every CPU."""
        pulls = self._pulls(positions, weight)
        total, squares = self._mirrored(self.used @ pulls, -1), self._mirrored(self.used @ pulls**2)
        return ratio(np.abs(total), np.sqrt(squares)).round(9)

    def _pulls(self, positions: Floats, weight: Floats) -> Floats:
        pulls: Floats = weight * (positions - np.average(positions, weights=self._talk * weight))
        return pulls

    def _mirrored(self, values: Floats, sign: int = 1) -> Floats:
        """A word that marks the left beside the right's name marks the right as much beside the left's."""
        return values + sign * self._vocabulary.near_a_party * values[self._vocabulary.swapped]
