"""The recorded cases of faulty pages, and the real bodies of the benchmark windows served as pages."""

import gzip
import json
import re
from collections import Counter
from html import escape

import pytest
from common import DATA
from feeds import client, collect, one_outlet, scored_articles, unread_pages
from ferry_story import html

from tiltmeter_dagster.ingest.collect.pages import visit, without_walls
from tiltmeter_dagster.store.corpus.records import Article, Payload

pytestmark = pytest.mark.skipif(
    not (DATA / "cases").is_dir(), reason=f"no real data at {DATA}; set TILTMETER_TEST_DATA"
)

# For each article, how its body begins and how its summary does; then the count of unread pages.
RIGHT = {
    "aggregator-consent": ([("", "")], 1),
    "amp-and-params": ([("Senators approved", "Island towns")], 0),
    "consent-wall-trickle": ([("", "Island towns")] * 4, 4),
    "front-page-redirect": ([("", "Island towns")], 1),
    "paywall-teaser": ([("", "Senators approved")], 1),
    "prompt-like-news": ([("Register of", "Island towns")], 0),
}


@pytest.mark.real_data
def test_every_page_case_has_a_right_value():
    assert {path.parent.name for path in DATA.glob("cases/*/routes.json")} == set(RIGHT)


@pytest.mark.real_data
@pytest.mark.parametrize("name", RIGHT)
def test_a_page_case_gives_its_right_value(empty, server, name):
    case = json.loads(
        (DATA / "cases" / name / "routes.json").read_text().replace("http://127.0.0.1:8430", server.url(""))
    )
    home = one_outlet(empty, server, feed=server.url(case["feed"]))
    queries = set(re.findall(r"\?[\w=]+", json.dumps(case)))
    for poll in range(case["rounds"]):
        for path, answers in case["routes"].items():
            for query in ("", *queries):
                server.answer(path + query, **answers[min(poll, len(answers) - 1)])
        collect(home)
    stored = scored_articles(home)
    openings = [tuple(" ".join(each[part].split()[:2]) for part in ("body", "summary")) for each in stored]
    assert (openings, unread_pages(home)) == RIGHT[name]
    if name == "amp-and-params":
        assert stored[0]["url"] == server.url("/amp-and-params/1")
    if name == "prompt-like-news":
        assert "vowed to keep reading" in stored[0]["body"]


def in_paragraphs(body):
    """The windows hold bodies without line breaks."""
    sentences = re.split(r'(?<=[.!?”]) (?=[A-Z“"])', body)
    return [escape(" ".join(sentences[first : first + 2])) for first in range(0, len(sentences), 2)]


@pytest.mark.parametrize(
    "every", [pytest.param(4, marks=pytest.mark.real_data), pytest.param(1, marks=pytest.mark.replay)]
)
def test_real_bodies_served_as_pages_are_accepted(empty, server, every):
    def served(row):
        markup = html(in_paragraphs(row["body"]), escape(row["title"]))
        url = server.answer("/story", markup, headers={"Content-Type": "text/html; charset=utf-8"})
        return visit(web, Article(row["outlet"], url, "", Payload(row["title"], row["summary"]), "test"))

    problems = Counter()
    with client(empty) as web:
        for window in sorted(DATA.glob("benchmark*/*/articles.jsonl.gz")):
            rows = (row for row in map(json.loads, gzip.decompress(window.read_bytes()).splitlines()) if row["body"])
            pages = without_walls(map(served, list(rows)[::every]))
            found = Counter(each.article.page_problem for each in pages)
            print(f"{window.parent.name}: {found['']} of {found.total()}")
            problems += found
    print(problems)
    assert problems.total() > 14_000 / every
    assert problems[""] >= 0.99 * problems.total()
