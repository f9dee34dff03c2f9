"""The search of a window's headlines: its index, and its page in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from browsing import faults
from fiction import PASSING, WITHHELD
from playwright.sync_api import expect
from reading_pages import HOSTILE, add_release, edition_in, made_hostile
from releasing import serving

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.events.document import Event
from tiltmeter_dagster.site.building import build_site
from tiltmeter_dagster.site.links import Page
from tiltmeter_dagster.site.search import named_pages, postings, search_index, words_of

PLANTED, NASTY = (Window.ending(PASSING.end - timedelta(weeks=weeks), 14) for weeks in (2, 4))
# By event. The biggest has the words once, in the shortest headline.
IN_EVENTS = {
    0: ["Zorvath report looms"],
    1: ["Police notice a price rise for rice"],
    5: [f"The Zorvath report is out, says clerk {number}, {'and so on ' * 9}etc" for number in range(8)],
}
ALONE = [
    "Report on Zorvath",
    "Long wait ends for the Zorvath report",
    "Zorvath retires",
    "Ice melts",
    "THIN ICE AHEAD",
    "Harbour agents of ICE board a skiff at dawn",
    "Señora Quíll’s two ferries",
    "U.Z. raises gull taxes",
    "Zebra news",
]


def planted(contents):
    entries, events = list(contents.manifest.articles), contents.events
    for number, titles in IN_EVENTS.items():
        for article, title in zip(events.events[number].articles, titles, strict=False):
            entries[article] = replace(entries[article], title=title)
    return with_lone_articles(contents, entries, {f"https://lone.example/{at}": each for at, each in enumerate(ALONE)})


def nasty(contents):
    contents, markup = made_hostile(contents), " ".join(HOSTILE)
    lone = {
        "javascript:window.ran=1": f"Zorvath\t0\t0\tjavascript:1\n{markup}",
        'https://lone.example/"><b>': f"{markup} Zorvath too",
    }
    return with_lone_articles(contents, contents.manifest.articles, lone)


def with_lone_articles(contents, entries, titles):
    events, numbers = contents.events, range(len(entries), len(entries) + len(titles))
    entries = [*entries, *(replace(entries[0], url=url, title=title) for url, title in titles.items())]
    events = replace(
        events,
        articles=[*events.articles, *(replace(events.articles[0], url=url, story=None) for url in titles)],
        events=[*events.events, *(Event([number], political=True) for number in numbers)],
    )
    return replace(contents, manifest=replace(contents.manifest, articles=entries), events=events)


@pytest.fixture(scope="module")
def home(published_once, tmp_path_factory):
    home = Home.at(shutil.copytree(published_once.root, tmp_path_factory.mktemp("search") / "home"))
    add_release(home, PLANTED, planted)
    add_release(home, NASTY, nasty)
    build_site(home)
    return home


def stories(home, window=PLANTED, **query):
    return (home.site / "releases" / window.snapshot_id / "stories.html").as_uri() + f"?{urlencode(query)}"


def headlines(page):
    return page.locator("#hits > li > :first-child")


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(f"“{query}”")
    return headlines(page).all_inner_texts()


def test_words_lose_their_case_accents_stops_and_possessives():
    assert words_of("U.Z.'s Señor O’Quill’s ex-ally: 9/11.A.Gull") == [
        *("uz", "senor", "oquill", "ex", "ally", "9", "11", "a", "gull")
    ]


def test_a_rare_word_and_a_short_headline_weigh_more():
    found = postings([["gull", "tern"], [], ["gull", "wins", "a", "prize"], *[["calm", "seas"]] * 20])
    first, short, step, long = map(int, found["gull"].split())
    assert (first, step) == (0, 2)
    assert int(found["tern"].split()[1]) > short > long > 0
    assert postings([[], []]) == postings([]) == {}


def test_every_article_is_in_the_index(published_once):
    edition = edition_in(published_once)
    lines = search_index(edition, [])["articles"].split("\n")[1:]
    assert [line.split("\t")[0] for line in lines] == [each.title for each in edition.manifest.articles]


def test_a_person_is_found_by_name_and_the_list_of_people_is_not():
    person = Page("people/zorvath.html", "", {"person": SimpleNamespace(name="Ada Zorvath")})
    assert list(named_pages([Page("people.html", "", {}), person])) == [("Ada Zorvath", "Person", person.path)]


def test_the_weights_are_the_same_whatever_the_order_of_hashing():
    headlines = [words_of(each) for each in ALONE]
    code = f"from tiltmeter_dagster.site.search import postings; print(postings({headlines}))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"}, text=True)
    assert printed == f"{postings(headlines)}\n"


@pytest.mark.browser
@pytest.mark.parametrize("served", [False, True], ids=["folder", "serve"])
def test_the_best_comes_first_and_the_query_stays_in_the_address(visit, home, served):
    def walk(address):
        reader = visit(f"{address}/releases/{PLANTED.snapshot_id}/stories.html")
        page = reader.page
        assert page.evaluate("window.searchIndex") is None
        found = search(page, "Zorvath report")
        assert found[0] in IN_EVENTS[5]
        assert found[1:] == ["Zorvath report looms", "Long wait ends for the Zorvath report", "Report on Zorvath"]
        assert page.url.endswith("stories.html?q=Zorvath+report")
        first = page.locator("#hits > li").first
        expect(first.locator("mark")).to_have_text(["Zorvath", "report"])
        expect(first.locator("small")).to_have_text(re.compile(r"\w · \d+ March 2024 · \d+ outlets on this event"))
        page.reload()
        expect(headlines(page)).to_have_text(found)
        headlines(page).first.click()
        page.wait_for_url(re.compile("events/5.html"))
        page.go_back()
        expect(headlines(page)).to_have_text(found)

        assert search(page, "ICE") == ["Harbour agents of ICE board a skiff at dawn", "Ice melts", "THIN ICE AHEAD"]
        page.go_back()
        expect(page.get_by_role("searchbox")).to_have_value("Zorvath report")
        expect(headlines(page)).to_have_text(found)
        expect(page.get_by_role("heading", name="Politics")).to_be_hidden()
        page.go_back()
        expect(page.get_by_role("heading", name="Politics")).to_be_visible()
        assert reader.outside == []

    if served:
        with serving(home) as address:
            walk(address)
    else:
        walk(home.site.as_uri())


@pytest.mark.browser
def test_only_whole_words_count_in_any_of_their_forms(visit, home):
    page = visit(stories(home)).page
    for query in ("SENORA quill", "Quill's ferry", "quíll’s FERRIES"):
        assert search(page, query) == ["Señora Quíll’s two ferries"]
    for query in ("UZ tax", "u.z. gulls"):
        assert search(page, query) == ["U.Z. raises gull taxes"]
    assert headlines(page).get_attribute("href") == "https://lone.example/7"
    for query in ("Zorv", "Zorvath melts", "zebra new", "constructor", "?!"):
        assert search(page, query) == []
        expect(page.get_by_role("status")).to_contain_text("No headline was found")
    search(page, "iron gull")
    page.get_by_role("link", name="The Iron Gull Outlet").click()
    page.wait_for_url(re.compile("outlets/fictional-iron-gull.html"))
    page.goto(stories(home, q="ice " * 51))
    expect(page.get_by_role("status")).to_contain_text("too long")


@pytest.mark.browser
def test_hostile_headlines_and_queries_stay_text_even_without_the_security_policy(visit, home):
    page = visit(stories(home, NASTY, q="Zorvath"), bypass_csp=True).page
    expect(headlines(page)).to_have_count(2)
    assert [link.get_attribute("href") for link in page.locator("#hits a").all()] == ['https://lone.example/"><b>']
    for query in HOSTILE:
        assert all(" ".join(HOSTILE) in each for each in search(page, query))
        assert page.locator("main img, main script:not([src='search.js']), main b").count() == 0
    expect(headlines(page)).to_have_count(20)
    page.get_by_role("button", name="Show more").click()
    expect(headlines(page).nth(20)).to_be_focused()
    page.reload()
    expect(headlines(page).nth(20)).to_be_visible()
    assert page.evaluate("window.ran") is None


@pytest.mark.browser
def test_the_list_and_the_results_have_no_serious_fault(visit, home):
    page = visit(stories(home, q="gull")).page
    expect(headlines(page).first).to_be_visible()
    page.evaluate("document.getElementById('events').hidden = false")
    assert faults(page) == []


@pytest.mark.browser
def test_a_draft_is_searched_too_and_a_lost_index_is_reported(visit, home, tmp_path):
    draft = shutil.copytree(home.draft(WITHHELD), tmp_path / "draft")
    index = (draft / "search-index.js").rename(tmp_path / "away.js")
    reader = visit(f"{(draft / 'stories.html').as_uri()}?q=the")
    expect(reader.page.get_by_role("status")).to_contain_text("could not be loaded")
    reader.errors.clear()
    index.rename(draft / "search-index.js")
    assert search(reader.page, "the")


@pytest.mark.browser
def test_without_scripts_the_biggest_events_are_listed_and_the_rest_unfold(visit, home):
    page = visit(stories(home, PASSING, q="ice"), java_script_enabled=False).page
    expect(page.get_by_role("searchbox")).to_be_hidden()
    listed, events = page.locator("#events .stories > li > a:visible"), edition_in(home).widest_first
    assert 15 <= listed.count() < len(events)
    for fold in page.locator("summary").all():
        fold.click()
    assert [link.get_attribute("href") for link in listed.all()] == [f"events/{each.number}.html" for each in events]
