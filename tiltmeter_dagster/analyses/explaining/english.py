"""Whether a text is in English, the only language that the phrases and the models know."""

import re
from functools import cache
from typing import Any

from tiltmeter_dagster.analyses.text.word_classes import FUNCTION_WORDS

# In pieces, so that one quotation in another script does not outweigh the article around it.
_PIECE = re.compile(r"\S.{0,400}(?!\S)|\S{1,400}", re.S)
_MOST_PIECES = 50
_WORD = re.compile(r"[^\W\d_]+")
# The shorter ones, such as "a", "no" and "in", are words of many languages.
_GRAMMAR = frozenset(word for word in FUNCTION_WORDS if len(word) > 2)
_PLAINLY_ENGLISH = 0.1
# How much likelier another language must be. A headline full of names often looks a little foreign.
_ODDS = 100


def is_english(text: str) -> bool:
    """Unless most of it is clearly in another language."""
    pieces = _PIECE.findall(text)
    pieces = pieces[:: len(pieces) // _MOST_PIECES + 1]
    half, doubted = sum(map(len, pieces)) / 2, [piece for piece in pieces if not _has_english_grammar(piece)]
    # The first test spares most articles the two seconds that the model takes to load.
    return sum(map(len, doubted)) <= half or sum(len(piece) for piece in doubted if _is_foreign(piece)) <= half


def _has_english_grammar(piece: str) -> bool:
    words = _WORD.findall(piece.lower())
    in_grammar = sum(len(word) for word in words if word in _GRAMMAR)
    return "the" in words and in_grammar >= _PLAINLY_ENGLISH * len(piece)


def _is_foreign(piece: str) -> bool:
    chances: dict[str, float] = dict(_identifier().rank(piece))
    return max(chances.values()) > _ODDS * chances["en"]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
