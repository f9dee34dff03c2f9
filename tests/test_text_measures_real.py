"""The text measures on real articles: whatever they quote is in its article, and is short."""

import gzip
import json
from collections import defaultdict
from dataclasses import replace

import pytest
from common import DATA
from invented_articles import Piece, one_story

from tiltmeter_dagster.analyses.measures.catalogue import (
    number_discrepancy,
    shared_copy,
    sourcing,
    who_is_named,
    wording_by_side,
)
from tiltmeter_dagster.analyses.measures.quoting import MOST_WORDS

ARTICLES = DATA / "benchmark" / "curated-2019-h2" / "articles.jsonl.gz"

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not ARTICLES.exists(), reason="set TILTMETER_TEST_DATA to the folder of real data"),
]


@pytest.fixture(scope="module")
def news():
    """Each day is a story, and the sides are dealt out in turn: quoting depends on neither."""
    with gzip.open(ARTICLES, "rt", encoding="utf-8") as lines:
        rows = sorted(map(json.loads, lines), key=lambda row: row["observed_at"])[:600]
    outlets, days = sorted({row["outlet"] for row in rows}), defaultdict(list)
    for number, row in enumerate(rows):
        days[row["observed_at"][:10]].append(number)
    sides = {outlet: ("left", "right")[number % 2] for number, outlet in enumerate(outlets)}
    data = one_story([Piece(row["outlet"], row["body"], row["title"]) for row in rows], sides=sides)
    return replace(data, stories=list(days.values()))


@pytest.mark.parametrize("measure", [number_discrepancy, shared_copy, sourcing, who_is_named, wording_by_side])
def test_every_quote_is_a_few_exact_words_of_its_article(news, measure):
    stored = {(entry.outlet, entry.url): text for entry, text in zip(news.manifest.articles, news.texts, strict=True)}
    quotes = [quote for table in measure.of_window(news) for finding in table.findings for quote in finding.quotes]
    assert quotes
    for quote in quotes:
        text = stored[quote.outlet, quote.url]
        assert quote.text in text.title or quote.text in text.body
        assert 0 < len(quote.text.split()) <= MOST_WORDS
