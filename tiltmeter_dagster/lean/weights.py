"""Phrase weights: how far each phrase belongs to the left or the right of Congress (D5)."""

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Vocabulary, on_the_right
from tiltmeter_dagster.lean.usage import Usage


def phrase_credit(vocabulary: Vocabulary, method: Method) -> Floats:
    """How much one use of each phrase counts, for a member and for an outlet alike."""
    return np.where(vocabulary.known, np.where(vocabulary.near_a_party, method.party_name_credit, 1.0), 0.0)


class PhraseModel:
    """The members' phrase counts, from which weights can be learned on any set of training members."""

    def __init__(self, counts: MemberPhrases, method: Method) -> None:
        self.method, self._vocabulary = method, counts.vocabulary
        self._credit = phrase_credit(counts.vocabulary, method)
        self._speeches = counts.table().minimum(method.max_phrase_repeats)
        totals = self._credit @ self._speeches
        self.totals: Floats = np.minimum(totals, np.quantile(totals, method.max_talk_quantile))
        self._speeches = sparse.csr_array(self._speeches * ratio(self.totals, totals))
        self.is_right: Mask = on_the_right(counts.speakers, method.anchor)
        self.nominate = np.array([speaker.nominate for speaker in counts.speakers], dtype=float)
        self.fold = stratified_folds(self.is_right, method)
        self.anchors = [Usage(table, counts.vocabulary, self.is_right, method) for table in counts.tables_by_anchor()]
        self._everywhere = Usage(counts.table(), counts.vocabulary, self.is_right, method)

    def users(self, members: Mask) -> Ints:
        users: Ints = (self._everywhere.used @ members).astype(np.int64)
        return users

    def spread(self, leans: Floats) -> float:
        """The standard deviation of one use's lean, in all that the members say."""
        return float(np.sqrt(np.cov(leans, aweights=self._credit * self._speeches.sum(axis=1), ddof=0)))

    def scores(self, weights: Floats) -> Floats:
        """Each member's mean phrase weight."""
        return ratio((self._credit * weights) @ self._speeches, self.totals)

    def weights(self, training: Mask, partisan: list[Mask] | None = None) -> Floats:
        """Each anchor's leans, sharpened and added up. `partisan` says, for each anchor, which phrases count."""
        if (weight := self._everywhere.member_weights(training)) is None:
            return np.zeros(len(self._credit))
        positions, sharp = self._positions(training), np.zeros(len(self._credit))
        partisan = partisan or self.partisan(training)
        # With too few speeches for any one phrase to pass, all count. The held-out members then say if that will do.
        for anchor, counts in zip(self.anchors, partisan, strict=True):
            lean = anchor.leans(positions, training) * (counts | (not np.any(partisan)))
            sharp += np.sign(lean) * np.abs(lean) ** self.method.phrase_power

        # The opposition's phrases are the sharper, so sharpening would tip every text toward it.
        mass = self._credit * (self._speeches @ weight) * sharp
        weights: Floats = ratio(sharp, np.where(sharp < 0, -mass[sharp < 0].sum(), mass[sharp > 0].sum()))
        return weights * float(weight @ self.totals)

    def partisan(self, training: Mask, thresholds: list[Floats] | None = None) -> list[Mask]:
        """For each anchor, the phrases whose lean among these members is beyond chance."""
        positions = self._positions(training)
        pairs = zip(self.anchors, thresholds or self.thresholds(training), strict=True)
        return [anchor.reaches(threshold, positions, training) for anchor, threshold in pairs]

    def thresholds(self, training: Mask) -> list[Floats]:
        return [anchor.thresholds(self._positions(training), training) for anchor in self.anchors]

    def expected_from_words(self, values: Floats, training: Mask) -> Floats:
        """Each phrase's value as Congress's other phrases with its two words predict it, the parties weighted alike."""
        totals, words = self.totals * training, self._vocabulary.words
        by_party = np.where(self.is_right, totals[self.is_right].sum(), totals[~self.is_right].sum())
        uses = self._credit * (self._speeches @ ratio(training * totals.sum() / 2, by_party))
        mean = uses @ values / max(uses.sum(), 1)
        sums, counts = (
            np.bincount(words.ravel(), np.tile(own, 2))[words] - own for own in (uses * (values - mean), uses)
        )
        expected: Floats = mean + (sums / (counts + self.method.subject_pseudo_count)).sum(axis=0)
        return expected

    def _positions(self, training: Mask) -> Floats:
        """DW-NOMINATE, else the party's mean. Party alone, unless both parties have members with a value."""
        known = ~np.isnan(self.nominate) & training
        left, right = self.nominate[known & ~self.is_right], self.nominate[known & self.is_right]
        if self.method.anchor.positions == "party" or not len(left) or not len(right):
            return np.where(self.is_right, 1.0, -1.0)
        return np.where(known, self.nominate, np.where(self.is_right, right.mean(), left.mean()))


def stratified_folds(is_right: Mask, method: Method) -> Ints:
    """Each party's members are spread evenly over the folds, in a seeded order."""
    order = np.random.default_rng(method.seed).permutation(len(is_right))
    folds = np.empty(len(is_right), dtype=np.int64)
    for party in (is_right, ~is_right):
        folds[order[party[order]]] = np.arange(party.sum()) % method.member_folds
    return folds
