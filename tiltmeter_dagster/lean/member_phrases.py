"""Who said what: how often each member of Congress used each phrase (D5)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Ints, Mask, positions_in
from tiltmeter_dagster.core.configuration.method import Anchor, Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.text.phrases import Found, Lexicon, halves, is_near_a_party, key_of, with_parties_swapped


@dataclass(frozen=True)
class Speaker:
    member: str
    party: str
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


def on_the_right(speakers: Sequence[Speaker], anchor: Anchor) -> Mask:
    return np.array([speaker.party == anchor.right.party for speaker in speakers])


def vocabulary_of(phrases: list[str], said_enough: Mask, anchor: Anchor) -> Vocabulary:
    """From phrases that include each other's swapped forms."""
    keys = Lexicon(anchor).keys_of(phrases)
    order, near_a_party = np.argsort(keys), is_near_a_party(keys)
    swapped = order[positions_in(keys[order], with_parties_swapped(keys))]
    return Vocabulary(phrases, said_enough | near_a_party, near_a_party, swapped, np.stack(halves(keys)))


def count_member_phrases(
    speakers: Sequence[Speaker], speaker_of_speech: Ints, lexicon: Lexicon, found: Found, method: Method
) -> MemberPhrases:
    # One number for a phrase and its speaker, since sorting millions of numbers is far quicker than of pairs.
    first, second = halves(found.key)
    shape = (int(first.max(initial=0)) + 1, int(second.max(initial=0)) + 1, len(speakers))
    said, speeches = _counted(np.sort(np.ravel_multi_index((first, second, speaker_of_speech[found.text]), shape)))
    pairs, speaker = np.divmod(said, len(speakers))
    pairs, user_counts = _counted(pairs)
    keys, users = key_of(*np.divmod(pairs, shape[1])), user_counts.copy()
    # What is said beside one party's name is evidence for the other's too.
    near = np.flatnonzero(is_near_a_party(keys))
    twin = positions_in(keys, with_parties_swapped(keys[near]))
    users[near] += np.where(twin < 0, 0, users[twin])
    known = keys[users >= method.min_members_per_phrase]
    if not len(known):
        raise NotMeasurable(
            f"No phrase in the speeches is used by {method.min_members_per_phrase} members, so no party phrases can be "
            "learned. Add more speeches with `tiltmeter import speeches FILE`."
        )

    spoken, keys = keys, np.union1d(known, with_parties_swapped(known))
    phrases = lexicon.phrases(keys)
    order = np.array(sorted(range(len(keys)), key=phrases.__getitem__))
    place = np.argsort(order)
    vocabulary = vocabulary_of([phrases[at] for at in order], np.isin(keys, known)[order], method.anchor)
    at = np.repeat(positions_in(keys, spoken), user_counts)
    kept = (at >= 0) & vocabulary.known[place[at]]
    table = sparse.csr_array((speeches[kept], (place[at[kept]], speaker[kept])), shape=(len(keys), len(speakers)))
    parts = (np.diff(table.indptr), table.indices, table.data)
    return MemberPhrases(list(speakers), vocabulary, *(part.astype(np.int64) for part in parts))


def _counted(ordered: Ints) -> tuple[Ints, Ints]:
    starts = np.flatnonzero(np.diff(ordered, prepend=-1))
    return ordered[starts], np.diff(starts, append=len(ordered))
