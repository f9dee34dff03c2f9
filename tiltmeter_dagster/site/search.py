"""The index of a window's headlines, which search.js reads. A script, since a page in a folder can fetch no data."""

import json
import logging
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import bm25s
import numpy as np
import regex

from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.urls import is_web_address
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.links import Page, page_path
from tiltmeter_dagster.site.rendering import spelled, static_file

# "U.S." and "O'Brien's" are one word each. The browser gets this pattern, so it must mean the same there.
_WORD = regex.compile(r"(?:\p{L}(?:\.\p{L}(?![\p{L}\p{N}]))+\.?|[\p{L}\p{N}\p{M}]+)(?:['’]\p{L}+)*")
_SILENT = regex.compile(r"['’]s$|[^\p{L}\p{N}]")
_STEPS_PER_POINT = 20  # weights are whole numbers, so that a CPU's last digit does not show
_LENGTH_COUNTS = 0.3  # BM25's b. At the usual 0.75 a stub such as "The Report" beats every headline that says something

logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets itself to DEBUG


def search_files(edition: Edition, pages: Iterable[Page]) -> dict[str, bytes]:
    script = f"window.searchIndex = {json.dumps(search_index(edition, pages), separators=(',', ':'))};\n"
    return {"search.js": static_file("search.js"), "search-index.js": script.encode()}


def search_index(edition: Edition, pages: Iterable[Page]) -> dict[str, object]:
    entries, events = edition.manifest.articles, edition.shared_events
    outlets = {rating.outlet: place for place, rating in enumerate(edition.ratings.outlets)}
    days = {day: place for place, day in enumerate(sorted({entry.observed_at[:10] for entry in entries}))}
    # An article leads to its event's page, or else to its publisher.
    targets = [
        event if event in events else entry.url if is_web_address(entry.url) else ""
        for entry, event in zip(entries, edition.events.event_of_article().tolist(), strict=True)
    ]
    return {
        "format_version": 1,
        "notice": NOTICE,
        "word": _WORD.pattern,
        "silent": _SILENT.pattern,
        "outlets": [rating.name for rating in edition.ratings.outlets],
        "days": [spelled(day) for day in days],
        "pages": [
            *((rating.name, "Outlet", page_path(rating.outlet)) for rating in edition.ratings.outlets),
            *named_pages(pages),
        ],
        "events": {number: [len(each.articles), _one_line(each.typical.title)] for number, each in events.items()},
        "articles": _table(
            (entry.title, outlets[entry.outlet], days[entry.observed_at[:10]], target)
            for entry, target in zip(entries, targets, strict=True)
        ),
        "postings": _table(postings([words_of(entry.title) for entry in entries]).items()),
    }


def _table(rows: Iterable[Iterable[object]]) -> str:
    """A line for each row, with tabs. One long string loads faster than many, and few rows are ever read."""
    return "".join("\n" + "\t".join(_one_line(str(cell)) for cell in row) for row in rows)


def _one_line(text: str) -> str:
    return text.replace("\t", " ").replace("\n", " ")


def named_pages(pages: Iterable[Page]) -> Iterator[tuple[str, str, str]]:
    """The name, the kind and the path of each that is about one topic or one person."""
    for page in pages:
        for kind in ("topic", "person"):
            if name := getattr(page.values.get(kind), "name", None):
                yield name, kind.capitalize(), page.path


def words_of(text: str) -> list[str]:
    return [word for word in map(_folded, _WORD.findall(text)) if word]


@lru_cache(maxsize=2**15)
def _folded(word: str) -> str:
    return str(_SILENT.sub("", unicodedata.normalize("NFKD", word).lower()))


def postings(headlines: list[list[str]]) -> dict[str, str]:
    """For each word, pairs of numbers: how far on the next headline with it is, and its BM25 weight there."""
    column = {word: place for place, word in enumerate(sorted({word for words in headlines for word in words}))}
    if not column:
        return {}
    ranker = bm25s.BM25(b=_LENGTH_COUNTS, dtype="float64", csc_backend="scipy")
    numbered = [[column[word] for word in words] for words in headlines]
    ranker.index((numbered, column), create_empty_token=False, show_progress=False)
    rows, weights = ranker.scores["indices"], np.ceil(ranker.scores["data"] * _STEPS_PER_POINT).astype(int)
    found = {}
    for word, (start, end) in zip(column, pairwise(ranker.scores["indptr"]), strict=True):
        pairs = zip(pairwise([0, *rows[start:end].tolist()]), weights[start:end].tolist(), strict=True)
        found[word] = " ".join(f"{row - before} {weight}" for (before, row), weight in pairs)
    return found
