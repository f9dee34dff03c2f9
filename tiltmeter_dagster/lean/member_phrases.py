"""Who said what: how often each member of Congress used each phrase (D5)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Ints, Mask, positions_in
from tiltmeter_dagster.core.configuration.method import Anchor, Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.phrases import Found, Lexicon, gap_of, halves, is_near_a_party, key_of, with_parties_swapped

_MARK_BITS = 2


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
    # A compressed sparse table, by phrase: in how many speeches and statements each of its users said it.
    user_counts: Ints
    users: Ints
    speeches: Ints
    # None before version 0.7.0:
    statements: Ints | None = None  # how many of `speeches` were statements
    is_name: Mask | None = None  # for each phrase: it is mostly written with a capital

    def table(self) -> sparse.csr_array:
        """Phrases × speakers."""
        return self._table_of(self.speeches)

    def tables_by_anchor(self) -> list[sparse.csr_array]:
        """The floor's, and that of the statements if there are any."""
        if self.statements is None or not self.statements.any():
            return [self.table()]
        said = self._table_of(self.statements)
        return [self.table() - said, said.maximum(0)]

    def _table_of(self, counts: Ints) -> sparse.csr_array:
        rows = np.concatenate([[0], np.cumsum(self.user_counts)])
        shape = (len(self.user_counts), len(self.speakers))
        return sparse.csr_array((counts.astype(float), self.users, rows), shape=shape)


def on_the_right(speakers: Sequence[Speaker], anchor: Anchor) -> Mask:
    return np.array([speaker.party == anchor.right.party for speaker in speakers])


def vocabulary_of(phrases: list[str], said_enough: Mask, method: Method) -> Vocabulary:
    """From phrases that include each other's swapped forms."""
    keys = lexicon_for(method).keys_of(phrases)
    order, near_a_party = np.argsort(keys), is_near_a_party(keys)
    swapped = order[positions_in(keys[order], with_parties_swapped(keys))]
    return Vocabulary(phrases, said_enough | near_a_party, near_a_party, swapped, np.stack(halves(keys)))


def count_member_phrases(
    speakers: Sequence[Speaker],
    speaker_of_text: Ints,
    is_statement: Mask,
    lexicon: Lexicon,
    found: Found,
    method: Method,
) -> MemberPhrases:
    # One number for a phrase and its speaker, since sorting millions of numbers is far quicker than of pairs.
    first, second = halves(found.key)
    columns = (gap_of(found.key), first, second)
    shape = tuple(int(column.max(initial=0)) + 1 for column in columns)
    said = np.ravel_multi_index(columns, shape) * len(speakers) + speaker_of_text[found.text]
    marks = is_statement[found.text] << 1 | found.is_capital
    said, marks = np.divmod(np.sort(said << _MARK_BITS | marks), 1 << _MARK_BITS)
    said, speeches = _counted(said)
    pairs, speaker = np.divmod(said, len(speakers))
    pairs, user_counts = _counted(pairs)
    gap, first, second = np.unravel_index(pairs, shape)
    keys, users = key_of(first, second, gap), user_counts.copy()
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
    vocabulary = vocabulary_of([phrases[at] for at in order], np.isin(keys, known)[order], method)
    at = np.repeat(positions_in(keys, spoken), user_counts)
    kept = (at >= 0) & vocabulary.known[place[at]]
    row, marks = place[at[kept]], marks[np.repeat(kept, speeches)]
    by_phrase, cell = np.argsort(row, kind="stable"), np.repeat(np.arange(len(row)), speeches[kept])
    # Phrases × on the floor or in a statement × in lower case or not.
    uses = np.bincount(row[cell] << _MARK_BITS | marks, minlength=len(keys) << _MARK_BITS).reshape(-1, 2, 2)
    lower, capital = uses.transpose(2, 0, 1)
    return MemberPhrases(
        list(speakers),
        vocabulary,
        user_counts=np.bincount(row, minlength=len(keys)),
        users=speaker[kept][by_phrase],
        speeches=speeches[kept][by_phrase],
        statements=np.bincount(cell[marks >> 1 > 0], minlength=len(row))[by_phrase],
        is_name=np.logical_and(*(lower <= capital).T),  # by anchor, because titles give every word a capital
    )


def _counted(ordered: Ints) -> tuple[Ints, Ints]:
    starts = np.flatnonzero(np.diff(ordered, prepend=-1))
    return ordered[starts], np.diff(starts, append=len(ordered))
