"""The words of a text, for comparing a page with what a feed said of it."""

import re
from functools import cache

import Stemmer

from tiltmeter_dagster.text.phrases import english_stop_words

# Chinese and Japanese have no spaces, so each character stands for a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
# So many letters of a stem join "Israel" with "Israeli", and most endings in other languages.
_STEM_LETTERS = 6
_LEAST_STOP_WORDS_IN_ENGLISH = 0.1
_FEWEST_WORDS_TO_TELL_LANGUAGE = 5
_IN_OTHER_LANGUAGES_TOO = frozenset(
    ["a", "also", "am", "an", "con", "de", "do", "i", "in", "me", "no", "so", "un", "was"]
)

_stop_words = cache(english_stop_words)


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def topic_words(text: str) -> set[str]:
    kept = [word for word in words(text) if word not in _stop_words() and (len(word) > 1 or not word.isascii())]
    return {stem[:_STEM_LETTERS] for stem in Stemmer.Stemmer("english", 0).stemWords(kept)}


def share_found(wanted: set[str], among: set[str]) -> float:
    return len(wanted & among) / len(wanted) if wanted else 0


def is_other_language(text: str) -> bool:
    """Whether it is running text with next to none of the small words of English."""
    running = [word for word in _WORD.findall(text) if word.isalpha() and not word[0].isupper()]  # names tell nothing
    small = sum(word in _stop_words() and word not in _IN_OTHER_LANGUAGES_TOO for word in running)
    enough = _FEWEST_WORDS_TO_TELL_LANGUAGE if "".join(running).isascii() else 2
    return len(running) >= enough and small < _LEAST_STOP_WORDS_IN_ENGLISH * len(running)
