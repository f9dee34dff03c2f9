"""Telling the announced article from whatever else its address may show."""

import io

import pytest
from feeds import client
from ferry_story import NOT_FREE, NOTICES, OFFERS, PARAGRAPHS, SUMMARY, TEXT, TITLE, WALLS, html

from tiltmeter_dagster.analyses.explaining.reading import read_text_or_page
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.ingest.collect.extraction import read_page
from tiltmeter_dagster.ingest.collect.fetching import Fetched
from tiltmeter_dagster.ingest.collect.pages import visit
from tiltmeter_dagster.ingest.collect.recognition import Announced, why_not_the_article
from tiltmeter_dagster.store.corpus.records import Article, Payload

URL = "https://gull.example/politics/1"


def body_of(markup, title=TITLE, summary=SUMMARY):
    page = read_page(Fetched(URL, markup.encode()), title)
    return "" if why_not_the_article(page, Announced(URL, title, summary)) else page.body


@pytest.mark.parametrize("summary", [SUMMARY, ""], ids=["feed", "sitemap"])
def test_no_wall_is_a_body(summary):
    assert [name for name, markup in WALLS.items() if body_of(markup, summary=summary)] == []


def test_a_text_shorter_than_the_summary_gives_way_to_it():
    assert body_of(html(PARAGRAPHS[:1]), summary=" ".join(PARAGRAPHS[:3])) == ""


ARTICLES = {
    "whole": (html(), TEXT),
    "a brief": (html(PARAGRAPHS[:1]), PARAGRAPHS[0]),
    "another headline": (html(title="A long night ends well for the outer isles"), TEXT),
    "no headline": (f"<html><body><article><p>{PARAGRAPHS[0]}</p></article></body></html>", PARAGRAPHS[0]),
    "metered, but whole": (html(head=NOT_FREE), TEXT),
    "a prompt after it": (html([*PARAGRAPHS, OFFERS["plain"]]), TEXT),
    "an appeal after it": (html([*PARAGRAPHS, OFFERS["meter"] + " Get unlimited access."]), TEXT),
    "prompts around it": (html(["We use cookies on our site.", PARAGRAPHS[0], "Advertisement", *PARAGRAPHS[1:]]), TEXT),
}


@pytest.mark.parametrize("summary", [SUMMARY, ""], ids=["feed", "sitemap"])
def test_the_article_is_recognised(summary):
    found = {name: body_of(markup, summary=summary) for name, (markup, _) in ARTICLES.items()}
    assert found == {name: text for name, (_, text) in ARTICLES.items()}


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("So it goes", "Bram Fennimoor retired on Friday after forty years at the Tidewick lighthouse."),
        ("Court limits cookies and consent forms", "Sites must ask consent before they set cookies, a court ruled."),
        ("Gull raises subscription price", "A subscription to the Gull will cost $4 a week, and subscribers object."),
        ("You should vote", "You have one vote, and we have one Assembly. Use it, or your neighbours will choose."),
        ("Fähre bleibt im Hafen", "Die Fähre nach Skerry bleibt wegen des Sturms bis zum Freitag noch im Hafen."),
    ],
)
def test_short_news_that_looks_like_a_notice_is_news(title, text):
    assert body_of(html([text], title), title, "") == text


@pytest.mark.parametrize(
    "paragraph",
    [
        "Register of Wills Petra Oxenbarrow certified the count on Monday.",
        "Register by Friday if you want your vote to count.",
        "The clerk was ordered to keep reading the amendment until midnight.",
        "Sign up sheets for the protest filled within an hour.",
        "Log in records show that the file was opened twice.",
        "“We use cookies to follow our readers,” the publisher said.",
        "“Subscribe to continue reading our stories.”",
        "Please subscribe to our site, the mayor wrote.",
        "Few voters accept all cookies, a survey of the islands found last spring.",
    ],
)
def test_a_paragraph_that_resembles_a_prompt_stays(paragraph):
    for paragraphs in ([paragraph, *PARAGRAPHS], [*PARAGRAPHS, paragraph]):
        assert body_of(html(paragraphs)) == "\n".join(paragraphs)


LIKE_IT = html(
    ["The Assembly approved a rail subsidy on Monday, and passes will be cheaper."], "Assembly passes rail subsidy"
)


@pytest.mark.parametrize(
    ("path", "markup", "body"),
    [
        ("/2024/ferry", html(), TEXT),
        ("/2024/ferry", html(title="A long night ends well for the outer isles"), TEXT),
        ("/2024/rail", LIKE_IT, ""),
        ("/?from=404", WALLS["front page with its teaser"], ""),
        ("/", html(), ""),
    ],
)
def test_a_redirect_must_lead_to_the_article(empty, server, path, markup, body):
    url = server.answer("/1", status=302, headers={"Location": server.answer(path, markup)})
    with client(empty) as web:
        article = visit(web, Article("gull", url, "", Payload(TITLE, SUMMARY), "test")).article
    assert (article.payload.body, bool(article.page_problem)) == (body, not body)


@pytest.mark.parametrize("markup", [html(NOTICES["bot check"] + NOTICES["scripts"]), WALLS["marked not free"]])
def test_a_saved_wall_is_not_explained_as_an_article(markup):
    with pytest.raises(TiltmeterError, match="no article was found: the page shows"):
        read_text_or_page("saved.html", io.BytesIO(markup.encode()))
