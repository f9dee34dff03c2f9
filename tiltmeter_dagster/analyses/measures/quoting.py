"""Quoting an article. Findings are published, so a quote is exact and short."""

import re

from tiltmeter_dagster.analyses.measures.findings import Quote
from tiltmeter_dagster.core.manifest import Entry
from tiltmeter_dagster.store.corpus.records import Payload

MOST_WORDS = 20
_MOST_CHARACTERS = 200  # not every script puts spaces between its words
_WORD = re.compile(r"\S+")


def whole_text(payload: Payload) -> str:
    """The headline, and on the next line the body, else the feed's summary."""
    return f"{payload.title}\n{(payload.body or payload.summary).removeprefix(payload.title)}"


def excerpt(text: str, start: int, end: int, context: int = 0) -> str:
    """The span with up to `context` words on either side. It stays on its line, so never joins headline and body."""
    first = max(text.rfind("\n", 0, start) + 1, start - _MOST_CHARACTERS)
    line = text[first : end + _MOST_CHARACTERS].partition("\n")[0]
    words = [(first + word.start(), first + word.end()) for word in _WORD.finditer(line)]
    inside = [at for at, (opens, closes) in enumerate(words) if closes > start and opens < end]
    if not inside:
        return ""
    context = max(0, min(context, (MOST_WORDS - len(inside)) // 2))
    if context:
        start, end = words[max(inside[0] - context, 0)][0], words[min(inside[-1] + context, len(words) - 1)][1]
    else:
        end = min(end, words[inside[:MOST_WORDS][-1]][1])
    return text[start:end][:_MOST_CHARACTERS]


def quote(entry: Entry, text: str, start: int, end: int, context: int = 0) -> Quote:
    return Quote(entry.outlet, entry.url, excerpt(text, start, end, context))
