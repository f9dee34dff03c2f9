"""Finding phrases, in a speech and in an article alike.

Here a phrase is two neighbouring word stems in a clause, skipping stop words, or a party's name with a word near it.
The score reads the stricter ones of expressions.py.
A phrase is handled as one integer, its key, because a year of speeches has millions.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

import numpy as np
import Stemmer

from tiltmeter_dagster.core.arrays import Ints, Mask
from tiltmeter_dagster.core.configuration.method import Anchor

_WORD_OR_CLAUSE_END = re.compile(r"[^\W\d_]{2,}|[.!?;:](?=\s)|\n")

# Every lexicon numbers these first. The two poles' numbers differ in the last bit, so one XOR swaps them.
STOP_WORD, CLAUSE_END, _LEFT, _RIGHT, _NEAR_LEFT, _NEAR_RIGHT = range(6)
# A key is a stop word's number, if one stands between the two words, and theirs.
_BITS = 26

# Every use of a phrase: its key, the places of its first and last word, and whether it has a name's capital.
Uses = tuple[Ints, Ints, Ints, Mask]


@dataclass(frozen=True)
class Found:
    """Each phrase's first use in each text. Places count the text's words and clause ends."""

    text: Ints
    key: Ints
    first: Ints
    last: Ints
    is_capital: Mask

    @classmethod
    def joined(cls, batches: Iterable[tuple[int, Self]]) -> Self:
        """Each batch comes with the number of its first text."""
        parts = [(each.text + first, each.key, each.first, each.last, each.is_capital) for first, each in batches]
        return cls(*(map(np.concatenate, zip(*parts, strict=True)) if parts else np.zeros((5, 0), np.int64)))


def english_stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # takes over a second to import

    return frozenset(ENGLISH_STOP_WORDS)


class Lexicon(dict[str, int]):
    """Numbers the stems as it meets them. Keys mean something only to the lexicon that made them."""

    tokens = _WORD_OR_CLAUSE_END

    def __init__(self, anchor: Anchor, stop_words: Iterable[str] | None = None) -> None:
        self._stop_words = english_stop_words() if stop_words is None else frozenset(stop_words)
        left, right = anchor.left.names[0], anchor.right.names[0]
        self._stems = ["", ".", left, right, f"{left} ~", f"{right} ~"]
        self._other_names = {name: pole.names[0] for pole in (anchor.left, anchor.right) for name in pole.names}
        self._near = np.array([*range(-anchor.words_before_name, 0), *range(1, anchor.words_after_name + 1)], np.int64)
        self._numbers = {stem: number for number, stem in enumerate(self._stems)}
        self._stemmer = Stemmer.Stemmer("english", 0)

    def __missing__(self, token: str) -> int:
        word = token.lower()
        stem = "." if len(token) == 1 else "" if word in self._stop_words else self._stemmer.stemWord(word)
        self[token] = self._number(self._other_names.get(stem, stem))
        return self[token]

    def _number(self, stem: str) -> int:
        if stem not in self._numbers:
            self._numbers[stem] = len(self._stems)
            self._stems.append(stem)
        return self._numbers[stem]

    def stems_in(self, text: str) -> list[str]:
        return [self._stems[self[token]] for token in _WORD_OR_CLAUSE_END.findall(text) if self[token] > CLAUSE_END]

    def phrases(self, keys: Ints) -> list[str]:
        firsts, seconds = (half.tolist() for half in halves(keys))
        return [f"{self._stems[first]} {self._stems[second]}" for first, second in zip(firsts, seconds, strict=True)]

    def keys_of(self, phrases: Iterable[str]) -> Ints:
        stems = (phrase.rpartition(" ") for phrase in phrases)
        return np.array([self._number(first) << _BITS | self._number(last) for first, _, last in stems], np.int64)

    def spelled_out(self, keys: Ints) -> tuple[list[str], Ints]:
        """Keys as any lexicon can take them: the stems that they use, and 3 × keys: two places there, and a gap."""
        used, places = np.unique(np.stack(halves(keys)), return_inverse=True)
        return [self._stems[number] for number in used.tolist()], np.vstack([places.reshape(2, -1), gap_of(keys)])

    def keys_from(self, stems: Iterable[str], places: Ints) -> Ints:
        first, second = np.fromiter(map(self._number, stems), np.int64)[places[:2]]
        return key_of(first, second, places[2].astype(np.int64))

    def find(self, texts: Iterable[str]) -> Found:
        tokens = [self.tokens.findall(text + "\n") for text in texts]
        lengths = np.array([len(each) for each in tokens], np.int64)
        numbers = np.fromiter(map(self.__getitem__, chain.from_iterable(tokens)), np.int64, int(lengths.sum()))
        keys, first, last, is_capital = self._uses(numbers)
        text = np.searchsorted(lengths.cumsum(), first, side="right")

        order = np.argsort(keys, kind="stable")
        new = order[(np.diff(keys[order], prepend=-1) != 0) | (np.diff(text[order], prepend=-1) != 0)]
        start = (lengths.cumsum() - lengths)[text[new]]
        return Found(text[new], keys[new], first[new] - start, last[new] - start, is_capital[new])

    def _uses(self, tokens: Ints) -> Uses:
        places = np.flatnonzero(tokens != STOP_WORD)
        stems = tokens[places]
        left = np.flatnonzero((stems[:-1] != CLAUSE_END) & (stems[1:] != CLAUSE_END))
        near, name, word = near_a_party(stems, self._near)
        keys = np.concatenate([key_of(stems[left], stems[left + 1]), near])
        first, last = np.concatenate([left, np.minimum(name, word)]), np.concatenate([left + 1, np.maximum(name, word)])
        return keys, places[first], places[last], np.zeros(len(keys), bool)

    def spans(self, text: str) -> dict[str, tuple[int, int]]:
        """Where `text` first uses each of its phrases, in code points."""
        tokens, found = list(self.tokens.finditer(text + "\n")), self.find([text])
        places = zip(self.phrases(found.key), found.first, found.last, strict=True)
        return {phrase: (tokens[first].start(), tokens[last].end()) for phrase, first, last in places}

    def every_use(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each phrase, each time that `text` uses it, and where, in code points."""
        tokens = list(self.tokens.finditer(text + "\n"))
        keys, firsts, lasts, _ = self._uses(np.array([self[token[0]] for token in tokens], np.int64))
        for phrase, first, last in zip(self.phrases(keys), firsts.tolist(), lasts.tolist(), strict=True):
            yield phrase, tokens[first].start(), tokens[last].end()

    def length_of(self, text: str) -> int:
        """In the unit of a Found's places."""
        return len(self.tokens.findall(text))

    def span_at(self, text: str, first: int, last: int) -> tuple[int, int]:
        """From a Found's places to code points."""
        tokens = list(islice(self.tokens.finditer(text + "\n"), first, last + 1))
        return tokens[0].start(), tokens[-1].end()


def is_near_a_party(keys: Ints) -> Mask:
    return np.isin(keys >> _BITS, (_NEAR_LEFT, _NEAR_RIGHT))


def with_parties_swapped(keys: Ints) -> Ints:
    first, second = (half ^ ((half >= _LEFT) & (half <= _NEAR_RIGHT)) for half in halves(keys))
    return key_of(first, second, gap_of(keys))


def halves(keys: Ints) -> tuple[Ints, Ints]:
    """The numbers of the two words."""
    return keys >> _BITS & (1 << _BITS) - 1, keys & (1 << _BITS) - 1


def gap_of(keys: Ints) -> Ints:
    return keys >> 2 * _BITS


def key_of(first: Ints, second: Ints, gap: Ints | int = 0) -> Ints:
    keys: Ints = (gap << _BITS | first) << _BITS | second
    return keys


def near_a_party(stems: Ints, offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """The key of each word near a party's name, and the positions of the name and the word."""
    is_word, is_party = stems != CLAUSE_END, np.isin(stems, (_LEFT, _RIGHT))
    name = np.repeat(np.flatnonzero(is_party), len(offsets))
    word = np.clip(name + np.resize(offsets, len(name)), -1, len(stems) - 1)  # -1 is a clause end too: the last
    clause = np.cumsum(~is_word)
    near = is_word[word] & ~is_party[word] & (clause[word] == clause[name])
    name, word = name[near], word[near]
    return key_of(stems[name] + _NEAR_LEFT - _LEFT, stems[word]), name, word
