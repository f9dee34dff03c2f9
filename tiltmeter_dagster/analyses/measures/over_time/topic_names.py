"""Naming a topic by the words that mark it out, spelled as its articles spell them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from tiltmeter_dagster.analyses.measures.over_time.topics import Articles, Grouping
from tiltmeter_dagster.core.arrays import Ints, ratio
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.text.phrases import Lexicon

_WORDS_IN_A_NAME = 4
# A country and its adjective have different stems, but say the same.
_LETTERS_COMPARED = 4
_WORD = re.compile(r"[^\W\d_]{2,}")


def topic_names(articles: Articles, grouping: Grouping, outlets: Sequence[Outlet]) -> list[str]:
    everywhere, names = grouping.words.sum(axis=0), []
    for topic in range(grouping.topic.max() + 1):
        rows = np.flatnonzero(grouping.topic == topic)
        here, spellings = grouping.words[rows].sum(axis=0), _spellings(articles, rows)
        # Common in the topic, and rare outside it.
        marking = np.argsort(-ratio(here * here, everywhere), kind="stable")[: np.count_nonzero(here)]
        words = (spellings[grouping.stems[stem]] for stem in marking[:50])
        distinct: dict[str, str] = {}
        for word in words:
            if len(distinct) < _WORDS_IN_A_NAME and not names_an_outlet(word, outlets):
                distinct.setdefault(word.lower()[:_LETTERS_COMPARED], word)
        name = ", ".join(distinct.values())
        names.append(name if name and name not in names else f"{name} (topic {topic + 1})".strip())
    return names


def names_an_outlet(word: str, outlets: Iterable[Outlet]) -> bool:
    """Outlets write about each other, so the blind read is not enough. "Gull" is part of gullnews.example."""
    word = word.lower()
    for outlet in outlets:
        if word in _WORD.findall(f"{outlet.outlet} {outlet.name or ''}".lower()):
            return True
        labels = (outlet.domain or "").lower().removeprefix("www.").split(".")[:-1]
        if any(word == label or (len(word) > 2 and label.removeprefix("the").startswith(word)) for label in labels):
            return True
    return False


def _spellings(articles: Articles, rows: Ints) -> dict[str, str]:
    """Each stem's commonest spelling. A headline may capitalise every word, so the text is asked first."""
    lexicon, readings, spellings = Lexicon(shipped_method().anchor), [articles.readings[row] for row in rows], {}
    for texts in ((each.headline for each in readings), (each.text for each in readings)):
        counts = Counter(word for text in texts for word in _WORD.findall(text))
        for word in sorted(counts, key=lambda word: (counts[word], word)):
            spellings.update(dict.fromkeys(lexicon.stems_in(word), word))
    return spellings
