"""Phrases as people write them: two words in a row, or with one stop word between them (D5).

Nothing is skipped and only plurals are folded, so "heroine can't see coming" never meets "heroin coming".
"""

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.text.phrases import CLAUSE_END, STOP_WORD, Lexicon, Uses, gap_of, key_of, near_a_party

# A hyphen joins as a space does. Addresses, handles, figures and other marks part two words.
_TOKEN = re.compile(
    r"https?://\S+|[@#]\w+|[^\W\d_]+(?:['’][^\W\d_]+)*|\d+(?:[,.]\d+)*|[.!?;:](?=\s)|\n|[,()\[\]\"“”—–|/…•]|\s-+\s|--"
)
_CONTRACTION = re.compile(r"'(?:t|re|ve|ll|d|m)$")
_IRREGULAR_END = re.compile(r"(?:[^s]|ss|us|is)$|^.{,3}$")


def lexicon_for(method: Method, stop_words: Iterable[str] | None = None) -> Lexicon:
    return (Expressions if method.phrases == "expressions" else Lexicon)(method.anchor, stop_words)


def singular(word: str) -> str:
    if _IRREGULAR_END.search(word):
        return word
    return word[:-3] + "y" if word.endswith("ies") and word[:-4] else word[:-1]


class Expressions(Lexicon):
    tokens = _TOKEN

    def __missing__(self, token: str) -> int:
        """A token's row in `_rows`."""
        word = token.lower().replace("’", "'").removesuffix("'s")
        if token in ".!?;:\n":
            row = (CLAUSE_END, CLAUSE_END, 0, False)
        elif not token[0].isalpha() or "://" in token:
            row = (STOP_WORD, STOP_WORD, 0, False)
        elif word in self._stop_words or len(word) == 1 or _CONTRACTION.search(word):
            row = (STOP_WORD, STOP_WORD, self._gap_numbers.get(word, 0), False)
        else:
            stem, form = self._stemmer.stemWord(word), singular(word)
            is_capital = token[0].isupper() and stem not in self._other_names
            of_form, of_stem = (self._number(self._other_names.get(each, each)) for each in (form, stem))
            row = (of_form, of_stem, 0, is_capital)
        self[token] = len(self)
        self._new_rows.append(row)
        return self[token]

    @cached_property
    def _new_rows(self) -> list[tuple[int, int, int, bool]]:
        """For each token: its word, its stem, its number as a stop word, and whether it has a name's capital."""
        return []

    @cached_property
    def _rows(self) -> Ints:
        return np.zeros((0, 4), np.int64)

    @cached_property
    def _gaps(self) -> list[str]:
        return [" ", *(f" {word} " for word in sorted(self._stop_words))]

    @cached_property
    def _gap_numbers(self) -> dict[str, int]:
        return {gap.strip(): number for number, gap in enumerate(self._gaps)}

    def phrases(self, keys: Ints) -> list[str]:
        pairs = (phrase.rpartition(" ") for phrase in super().phrases(keys))
        return [first + self._gaps[gap] + last for (first, _, last), gap in zip(pairs, gap_of(keys), strict=True)]

    def keys_of(self, phrases: Iterable[str]) -> Ints:
        numbers = []
        for phrase in phrases:
            first, *between, last = phrase.split(" ")
            first, gap = (f"{first} ~", "") if between == ["~"] else (first, "".join(between))
            numbers.append((self._number(first), self._number(last), self._gap_numbers[gap]))
        return key_of(*np.array(numbers, np.int64).reshape(-1, 3).T)

    def _uses(self, tokens: Ints) -> Uses:
        self._rows = np.concatenate([self._rows, np.array(self._new_rows, np.int64).reshape(-1, 4)])
        self._new_rows.clear()
        word, stem, gap, is_capital = self._rows[tokens].T
        is_word = word > CLAUSE_END
        two = np.flatnonzero(is_word[:-1] & is_word[1:])
        three = np.flatnonzero(is_word[:-2] & (gap[1:-1] > 0) & is_word[2:])
        first, last = np.concatenate([two, three]), np.concatenate([two + 1, three + 2])
        keys = key_of(word[first], word[last], gap[first + 1])

        places = np.flatnonzero(stem != STOP_WORD)
        near, name, other = near_a_party(stem[places], self._near)
        first = np.concatenate([first, places[np.minimum(name, other)]])
        last = np.concatenate([last, places[np.maximum(name, other)]])
        return np.concatenate([keys, near]), first, last, (is_capital[first] | is_capital[last]) > 0
