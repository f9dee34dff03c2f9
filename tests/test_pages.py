from dataclasses import replace

import lxml.html
import pytest
from fiction import PASSING, SMALL_OUTLET, WITHHELD, article_rows

from tiltmeter_dagster import documents
from tiltmeter_dagster.release.drafts import read_draft
from tiltmeter_dagster.scoring.evidence import Evidence
from tiltmeter_dagster.site.pages import page_path, render_pages
from tiltmeter_dagster.validation.sweep import Sweep


@pytest.fixture
def draft(scored_once):
    return scored_once.draft(PASSING)


def text(path):
    return " ".join(lxml.html.fromstring(path.read_bytes()).body.text_content().split())


@pytest.mark.parametrize("window", [PASSING, WITHHELD])
def test_every_draft_page_is_marked_and_dated_and_its_links_work(scored_once, window):
    pages = list(scored_once.draft(window).rglob("*.html"))
    assert len(pages) == 15
    for page in pages:
        for needed in ("DRAFT", "Lean is not reliability", window.snapshot_id, "pipeline version"):
            assert needed in text(page)
        for link in lxml.html.parse(page).xpath("//a/@href"):
            assert link.startswith("https://") or (page.parent / link).is_file()


def test_an_outlets_page_explains_its_score_with_headlines(draft):
    page = text(draft / page_path("fictional-iron-gull"))
    for needed in (
        "to the right of",
        "95% interval",
        "Nearest outlets",
        "The Freeholder",
        "Outlets to its left",
    ):
        assert needed in page
    assert sum(row["title"] in page for row in article_rows() if row["outlet"] == "fictional-iron-gull") >= 4


def test_an_outlet_that_was_not_measured_says_why(draft):
    assert "too few articles" in text(draft / "index.html")
    assert "Not measured in this window: too few articles" in text(draft / page_path(SMALL_OUTLET))


def test_quoted_phrases_are_in_their_articles_and_on_their_partys_side(draft):
    articles = {row["url"]: row for row in article_rows()}
    outlets = documents.read(Evidence, draft / "evidence.json").outlets
    for outlet, found in outlets.items():
        for phrase in found.phrases:
            article = articles[phrase.example.url]
            assert article["outlet"] == outlet
            assert phrase.quote in f"{article['title']}\n{' '.join(article['body'].split())}"
            assert phrase.rightward == (phrase.republicans > phrase.democrats)
    assert all(len(found.phrases) >= 6 for found in outlets.values())


def test_outside_text_stays_text(scored_once, draft):
    ratings, verdict = read_draft(scored_once, PASSING)
    markup = "<script>alert(1)</script>"
    ratings = replace(ratings, outlets=[replace(rating, name=markup) for rating in ratings.outlets])
    evidence = (draft / "evidence.json").read_text().replace('"title": "', f'"title": "{markup}')
    evidence = documents.parse(Evidence, evidence.replace("https://", "javascript://").encode())
    for path, page in render_pages(ratings, verdict, evidence).items():
        tree = lxml.html.fromstring(page)
        assert markup in tree.text_content() or path == "checks.html"
        assert tree.xpath("//script | //a[starts-with(@href, 'javascript')]") == []


def test_any_outlet_id_gets_a_safe_page_of_its_own():
    ids = ["gull", "Gull", "../gull", "gull/", "海鸥", "x" * 200]
    paths = {page_path(outlet).lower() for outlet in ids}
    assert len(paths) == len(ids)
    assert all(path.count("/") == 1 and len(path) < 120 for path in paths)


def test_the_checks_page_charts_every_swept_score_and_a_release_says_that_it_is_custom(published_once, draft):
    page = published_once.release(PASSING) / "checks.html"
    swept = documents.read(Sweep, page.with_name("sweep.json"))
    ticks = lxml.html.parse(page).xpath("//line[@class='tick']")
    assert len(ticks) == 2 * sum(len(variant.scores) for variant in swept.variants) >= 24
    for needed in ("story distance: 0.4", "Language, against Ad Fontes", "60 members", "A custom release"):
        assert needed in text(page)
    assert "custom" not in text(draft / "checks.html")
