"""Phrase weights: how far each phrase belongs to the left or the right of Congress (D5)."""

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Vocabulary

FOLDS = 20
# So that no one speaker sets the scale: limits on a member's repeats of a phrase, and on all that they say.
_MOST_REPEATS = 50
_LOUDEST = 0.98
# Imagined average uses of every word. Only a word that Congress says some hundreds of times marks a subject.
_SUBJECT_SHRINKAGE = 500


def phrase_credit(vocabulary: Vocabulary, method: Method) -> Floats:
    """How much one use of each phrase counts, for a member and for an outlet alike."""
    return np.where(vocabulary.known, np.where(vocabulary.near_a_party, method.party_name_credit, 1.0), 0.0)


class Floor:
    """The members and their words, ready to learn weights from any group of them."""

    def __init__(self, counts: MemberPhrases, method: Method) -> None:
        self._method, self._vocabulary = method, counts.vocabulary
        self._credit = phrase_credit(counts.vocabulary, method)
        self._speeches = counts.table().minimum(_MOST_REPEATS)
        self._used = self._speeches.sign()  # saying a thing a hundred times is not a hundred members saying it
        self._talk = ~counts.vocabulary.near_a_party @ self._used
        heard = self._credit @ self._speeches
        self.heard: Floats = np.minimum(heard, np.quantile(heard, _LOUDEST))
        self._speeches = sparse.csr_array(self._speeches * ratio(self.heard, heard))
        self.republican: Mask = np.array([speaker.party == "R" for speaker in counts.speakers])
        self.nominate = np.array([speaker.nominate for speaker in counts.speakers], dtype=float)
        self.fold = _deal(self.republican, method.seed)

    def users(self, members: Mask) -> Ints:
        users: Ints = (self._used @ members).astype(np.int64)
        return users

    def scores(self, weights: Floats) -> Floats:
        """Each member's mean phrase weight."""
        return ratio((self._credit * weights) @ self._speeches, self.heard)

    def weights(self, taught: Mask) -> Floats:
        """The mean position of a phrase's users, shrunk toward zero where they are few, then sharpened."""
        talk, republican, method = self._talk * taught, self.republican, self._method
        if not talk[republican].sum() or not talk[~republican].sum():
            return np.zeros(len(self._credit))
        voice = ratio((talk > 0) * 1.0, (talk / talk[talk > 0].mean()) ** method.talk_damping)
        for party in (republican, ~republican):  # the party that talks more would otherwise own every phrase
            voice[party] *= talk.sum() / 2 / (talk[party] @ voice[party])
        positions = self._positions(taught)
        positions -= np.average(positions, weights=talk * voice)
        pull, use = self._used @ (voice * positions), self._used @ voice

        # A word that marks Democrats beside "Republicans" marks Republicans as much beside "Democrats".
        near, twin = self._vocabulary.near_a_party, self._vocabulary.swapped
        lean = (pull - near * pull[twin]) / (use + near * use[twin] + method.phrase_shrinkage)
        sharp = np.sign(lean) * np.abs(lean) ** method.phrase_power

        # The opposition's phrases are the sharper, so sharpening would tip every text toward it.
        mass = self._credit * (self._speeches @ voice) * sharp
        weights: Floats = ratio(sharp, np.where(sharp < 0, -mass[sharp < 0].sum(), mass[sharp > 0].sum()))
        return weights * float(voice @ self.heard)

    def expected_from_words(self, values: Floats, taught: Mask) -> Floats:
        """Each phrase's value as Congress's other phrases with its two words predict it, both parties heard equally."""
        heard, words = self.heard * taught, self._vocabulary.words
        by_party = np.where(self.republican, heard[self.republican].sum(), heard[~self.republican].sum())
        uses = self._credit * (self._speeches @ ratio(taught * heard.sum() / 2, by_party))
        mean = uses @ values / max(uses.sum(), 1)
        sums, counts = (
            np.bincount(words.ravel(), np.tile(own, 2))[words] - own for own in (uses * (values - mean), uses)
        )
        expected: Floats = mean + (sums / (counts + _SUBJECT_SHRINKAGE)).sum(axis=0)
        return expected

    def _positions(self, taught: Mask) -> Floats:
        """DW-NOMINATE, else the party's mean. Party alone, unless both parties have members with a value."""
        known = ~np.isnan(self.nominate) & taught
        left, right = self.nominate[known & ~self.republican], self.nominate[known & self.republican]
        if not len(left) or not len(right):
            return np.where(self.republican, 1.0, -1.0)
        return np.where(known, self.nominate, np.where(self.republican, right.mean(), left.mean()))


def _deal(republican: Mask, seed: int) -> Ints:
    """Deals each party's members round the folds in a seeded order."""
    order = np.random.default_rng(seed).permutation(len(republican))
    folds = np.empty(len(republican), dtype=np.int64)
    for party in (republican, ~republican):
        folds[order[party[order]]] = np.arange(party.sum()) % FOLDS
    return folds
