"""Finding what an outlet repeats from article to article: notices, credits, sign-offs and slogans."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tiltmeter_dagster.core.arrays import Ints, Mask
from tiltmeter_dagster.core.configuration.method import Method

_BREAK = "\n"
_MARKS = "\"'“”‘’()[].,!?;:*#|•·-–—"
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint64]


def without_repeated_paragraphs(headlines: Sequence[str], texts: Sequence[str], method: Method) -> list[str]:
    uses = {(headline, part) for headline, text in zip(headlines, texts, strict=True) for part in text.split(_BREAK)}
    repeats = Counter(paragraph for _, paragraph in uses)
    limit = method.boilerplate_paragraph_repeats
    return [_BREAK.join(part for part in text.split(_BREAK) if repeats[part] < limit) for text in texts]


def without_repeated_words(headlines: Sequence[str], texts: Sequence[str], method: Method) -> list[str]:
    """Cuts recurring clauses and runs of words. A cut leaves a line break, so that no phrase forms across it."""
    words = [[*filter(None, text.replace(_BREAK, f" {_BREAK} ").split(" ")), _BREAK] for text in texts]
    every_word = list(chain.from_iterable(words))
    ends = np.cumsum([len(each) for each in words])
    headline_of_word = np.repeat(_numbered(headlines), np.diff(ends, prepend=0))
    for at in np.flatnonzero(_repeated(every_word, headline_of_word, method)).tolist():
        every_word[at] = _BREAK
    return [tidy(" ".join(every_word[end - len(each) : end])) for each, end in zip(words, ends, strict=True)]


def tidy(text: str) -> str:
    """Single spaces, and no line without a word."""
    return _BREAK.join(" ".join(line.split()) for line in text.split(_BREAK) if any(map(str.isalnum, line)))


def _numbered(values: Sequence[str], distinct: Sequence[str] = ()) -> Ints:
    numbers = {value: number for number, value in enumerate(distinct or sorted(set(values)))}
    return np.fromiter(map(numbers.__getitem__, values), np.int64, len(values))


def _repeated(words: list[str], headline_of_word: Ints, method: Method) -> Mask:
    spellings = sorted(set(words))
    spelling = _numbered(words, spellings)
    bare = [each.strip(_MARKS + _BREAK).lower() for each in spellings]
    hashes = _mixed(_numbered(bare).astype(np.uint64))[spelling]
    is_gap = np.array([not each for each in bare])[spelling]
    ends_clause = is_gap | np.array([each.rstrip("\"'”’)")[-1:] in ".!?;:" for each in spellings])[spelling]
    headline_count = int(headline_of_word.max()) + 1
    with_text = len(np.unique(headline_of_word[~is_gap]))  # an empty text could not have shown the piece

    def recurring(pieces: Hashes, at: Ints, share: float) -> Mask:
        _, piece = np.unique(pieces, return_inverse=True)
        uses = np.sort(piece * headline_count + headline_of_word[at])  # np.unique hashes, which is far slower
        under = np.bincount(uses[np.diff(uses, prepend=-1) > 0] // headline_count)
        enough: Mask = under[piece] >= max(method.boilerplate_repeats, share * with_text)
        return enough

    starts = np.flatnonzero(np.roll(ends_clause, 1) | is_gap)
    sizes = np.diff(starts, append=len(words))
    in_order = _mixed(hashes + (np.arange(len(words)) - np.repeat(starts, sizes)).astype(np.uint64))
    clauses = recurring(np.add.reduceat(in_order, starts), starts, method.boilerplate_share)
    repeated = np.repeat(clauses & (sizes > 1), sizes)

    gaps_before = np.concatenate([[0], np.cumsum(is_gap)])
    for length, share in ((method.boilerplate_run_words, method.boilerplate_share), (2, method.slogan_share)):
        starts = np.flatnonzero(gaps_before[length:] == gaps_before[:-length])
        runs = hashes[starts]
        for offset in range(1, length):
            runs = _mixed(runs) + hashes[starts + offset]
        repeated[starts[recurring(runs, starts, share), None] + np.arange(length)] = True
    return repeated


def _mixed(values: Hashes) -> Hashes:
    values = (values + np.uint64(1)) * _MIXER
    return (values ^ values >> np.uint64(29)) * _MIXER
