"""Finding texts that are nearly the same, and quotations that recur. The work grows with the number of words."""

import re
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

FEWEST_WORDS = 20
QUOTATION_WORDS = 8
_RUN = 4
# Of the runs of words in the shorter text, and in the longer, the share that the other must have too.
_OF_SHORTER, _OF_LONGER = 0.7, 0.5
_CANDIDATES = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ONLY_WORDS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_TYPOGRAPHY = "‘’“”–—…\xa0"
_QUOTATION = re.compile(r"""[“"](?<![\w.,!?].)(?=[\w‘'\[])([^“”"\n]++)""")
_OPENING = re.compile(rf"\W*+(?:\w++\W++){{{QUOTATION_WORDS - 1}}}\w++")

Runs = NDArray[np.uint64]


def near_identical(texts: Sequence[str]) -> list[list[int]]:
    """Groups of texts, which come earliest first. Each resembles its group's first: likeness is not passed on."""
    numbers: dict[bytes, int] = defaultdict(count(1).__next__)
    runs = [_runs(text, numbers) for text in texts]
    sizes = np.array([len(own) for own in runs], dtype=np.int64)
    if not sizes.any():
        return []
    _, first, run = np.unique(np.concatenate(runs), return_index=True, return_inverse=True)
    first_users = np.split(np.repeat(np.arange(len(texts)), sizes)[first][run], sizes.cumsum()[:-1])

    original_of: dict[int, int] = {}
    groups = defaultdict(list)
    for text, users in enumerate(first_users):
        earlier = users[users < text]
        if not len(earlier) or len(earlier) < _OF_LONGER * len(users):
            continue
        sharers, shared = np.unique(earlier, return_counts=True)
        likeliest = sharers[np.argsort(-shared, kind="stable")[:_CANDIDATES]].tolist()
        for original in sorted({original_of.get(each, each) for each in likeliest}):
            if _alike(runs[text], runs[original]):
                original_of[text] = original
                groups[original].append(text)
                break
    return [[original, *copies] for original, copies in sorted(groups.items())]


def quotations(text: str) -> Iterator[tuple[bytes, int, int]]:
    """The opening words of each direct quotation, and their span. Outlets end one quotation at different places."""
    for quotation in _QUOTATION.finditer(text):
        if opening := _OPENING.match(text, *quotation.span(1)):
            yield b" ".join(_words(opening[0])), *opening.span()


def _words(text: str) -> list[bytes]:
    for mark in _TYPOGRAPHY:
        text = text.replace(mark, " ")
    return text.encode().lower().translate(_ONLY_WORDS).split()


def _runs(text: str, numbers: dict[bytes, int]) -> Runs:
    words = np.fromiter(map(numbers.__getitem__, _words(text)), np.uint64)
    if len(words) < FEWEST_WORDS:
        return words[:0]
    hashes = words[: 1 - _RUN]
    for step in range(1, _RUN):
        hashes = hashes * _MIXER + words[step : step + len(hashes)]
    hashes.sort()
    distinct: Runs = hashes[np.append(True, hashes[1:] != hashes[:-1])]
    return distinct


def _alike(one: Runs, other: Runs) -> bool:
    shorter, longer = sorted((len(one), len(other)))
    return len(np.intersect1d(one, other, assume_unique=True)) >= max(_OF_SHORTER * shorter, _OF_LONGER * longer)
