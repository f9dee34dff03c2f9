"""Who said what: how often each member of Congress used each phrase (D5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from tiltmeter_dagster.errors import NotMeasurable
from tiltmeter_dagster.method.arrays import Ints, Mask, positions_in
from tiltmeter_dagster.method.phrases import Lexicon, halves, is_near_a_party, with_parties_swapped


@dataclass(frozen=True)
class Speaker:
    member: str
    party: Literal["D", "R"]
    nominate: float | None


@dataclass(frozen=True)
class Vocabulary:
    phrases: list[str]
    known: Mask  # used by enough members. The rest are here only as the swapped form of one that is
    near_a_party: Mask
    swapped: Ints  # the same phrase with the parties' names exchanged
    words: Ints  # 2 × phrases: a number for each one's first word, and for its second


@dataclass(frozen=True)
class MemberPhrases:
    speakers: list[Speaker]
    vocabulary: Vocabulary
    # A compressed sparse table, by phrase: in how many speeches each of its users said it.
    user_counts: Ints
    users: Ints
    speeches: Ints

    def table(self) -> sparse.csr_array:
        """Phrases × speakers."""
        rows = np.concatenate([[0], np.cumsum(self.user_counts)])
        shape = (len(self.user_counts), len(self.speakers))
        return sparse.csr_array((self.speeches.astype(float), self.users, rows), shape=shape)


def vocabulary_of(phrases: list[str], said_enough: Mask) -> Vocabulary:
    """From phrases that include each other's swapped forms."""
    keys = Lexicon().keys_of(phrases)
    order, near_a_party = np.argsort(keys), is_near_a_party(keys)
    swapped = order[positions_in(keys[order], with_parties_swapped(keys))]
    return Vocabulary(phrases, said_enough | near_a_party, near_a_party, swapped, np.stack(halves(keys)))


def count_member_phrases(
    speakers: Sequence[Speaker], speeches_of_each: Iterable[Iterable[str]], min_members: int
) -> MemberPhrases:
    lexicon = Lexicon()
    said = [np.unique(lexicon.find(speeches).key, return_counts=True) for speeches in speeches_of_each]
    keys, users = np.unique(np.concatenate([keys for keys, _ in said]), return_counts=True)
    # What is said beside one party's name is evidence for the other's too.
    near = np.flatnonzero(is_near_a_party(keys))
    twin = positions_in(keys, with_parties_swapped(keys[near]))
    users[near] += np.where(twin < 0, 0, users[twin])
    known = keys[users >= min_members]
    if not len(known):
        raise NotMeasurable(
            f"No phrase in the speeches is used by {min_members} members, so no party phrases can be learned. "
            "Add more speeches with `tiltmeter import speeches FILE`."
        )

    keys = np.union1d(known, with_parties_swapped(known))
    phrases = lexicon.phrases(keys)
    order = np.array(sorted(range(len(keys)), key=phrases.__getitem__))
    place = np.argsort(order)
    vocabulary = vocabulary_of([phrases[at] for at in order], np.isin(keys, known)[order])
    found = positions_in(keys, np.concatenate([keys for keys, _ in said]))
    speaker = np.repeat(np.arange(len(said)), [len(keys) for keys, _ in said])
    speeches = np.concatenate([speeches for _, speeches in said])
    kept = (found >= 0) & vocabulary.known[place[found]]
    table = sparse.csr_array((speeches[kept], (place[found[kept]], speaker[kept])), shape=(len(keys), len(said)))
    parts = (np.diff(table.indptr), table.indices, table.data)
    return MemberPhrases(list(speakers), vocabulary, *(part.astype(np.int64) for part in parts))
