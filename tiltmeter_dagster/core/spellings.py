"""Values as people write them, for the imported files and the YAML alike. Each raises ValueError."""

import math
import re
from collections.abc import Mapping
from typing import TypeVar

Value = TypeVar("Value")

# The numbers are Voteview's party codes.
_PARTIES = dict.fromkeys(["d", "dem", "democrat", "democrats", "democratic", "democraticparty", "100"], "D")
_PARTIES |= dict.fromkeys(["r", "rep", "republican", "republicans", "republicanparty", "gop", "200"], "R")
_PARTIES |= dict.fromkeys(["i", "id", "ind", "independent", "328"], "I")
_PARTIES |= dict.fromkeys(["l", "libertarian"], "L")
_YES_OR_NO = dict.fromkeys(["true", "yes", "y", "1", "wahr", "vrai"], True)
_YES_OR_NO |= dict.fromkeys(["false", "no", "n", "0", "falsch", "faux"], False)
_RATERS = {"allsides": "allsides", "adfontes": "adfontes", "adfontesmedia": "adfontes"}
_ALLSIDES_LABELS = {"left": -2, "leanleft": -1, "center": 0, "centre": 0, "leanright": 1, "right": 2}
_ALLSIDES_LABELS |= {"leftcenter": -1, "rightcenter": 1}


def party(text: str) -> str:
    text = re.sub(r"[.,]0+$", "", text)  # as pandas and Voteview write whole numbers
    return text if text.isdigit() and text not in _PARTIES else _one_of(_PARTIES, text)


def yes_or_no(text: str) -> bool:
    return _one_of(_YES_OR_NO, text)


def rater(text: str) -> str:
    return _one_of(_RATERS, text)


def rating(text: str, rater: str) -> float:
    label = _ALLSIDES_LABELS.get(_squashed(text)) if rater == "allsides" else None
    return number(text) if label is None else label


def number(text: str) -> float:
    """No column holds thousands, so a comma is a decimal mark."""
    try:
        value = float(re.sub("[−–]", "-", text).replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{text[:80]!r} is not a number")
    return value


def _squashed(text: str) -> str:
    return re.sub(r"(?<=[a-z])[\s_.-]+", "", text.lower())


def _one_of(meanings: Mapping[str, Value], text: str) -> Value:
    if _squashed(text) not in meanings:
        raise ValueError(f"{text[:80]!r} is not one of {', '.join(meanings)}")
    return meanings[_squashed(text)]
