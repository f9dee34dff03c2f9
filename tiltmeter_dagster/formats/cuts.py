"""What the blind read kept of each article, as positions in its text.

Boilerplate shows only across all of an outlet's articles. With these, whoever fetches one can read it as we did.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.store.corpus.records import Payload
from tiltmeter_dagster.text.reading import Reading

TITLE, SUMMARY, BODY = range(3)


def kept_spans(texts: Iterable[Payload], readings: Sequence[Reading]) -> Ints:
    """A row for each line of each reading: article, field, start and end, in the field with its spaces evened."""
    rows = []
    for article, (text, reading) in enumerate(zip(texts, readings, strict=True)):
        fields = _fields(text)
        found = _locate(reading.headline, fields, TITLE)
        found += _locate(reading.text, fields, BODY) or _locate(reading.text, fields, SUMMARY)
        rows += [(article, *span) for span in found]
    return np.array(rows, np.int64).reshape(-1, 4)


def reading_from(text: Payload, spans: Ints) -> Reading:
    """From one article's rows."""
    fields = _fields(text)
    lines = [(field == TITLE, fields[field][start:end]) for _, field, start, end in spans.tolist()]
    return Reading(*("\n".join(line for in_title, line in lines if in_title == wanted) for wanted in (True, False)))


def _fields(text: Payload) -> list[str]:
    return [" ".join(field.split()) for field in (text.title, text.summary, text.body)]


def _locate(lines: str, fields: list[str], field: int) -> list[tuple[int, int, int]]:
    spans, end = [], 0
    for line in filter(None, lines.split("\n")):
        if (start := fields[field].find(line, end)) < 0:
            return []
        spans.append((field, start, end := start + len(line)))
    return spans
