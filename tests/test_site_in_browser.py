"""The site as a reader uses it, in Chromium."""

import io
import re
import shutil
from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from fiction import PASSING, WITHHELD
from playwright.sync_api import expect
from pypdf import PdfReader
from reading_pages import HOSTILE, add_release, made_hostile
from releasing import serving

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.site.building import build_site

pytestmark = pytest.mark.browser

WIDTHS = pytest.mark.parametrize("width", [375, 1280])
LATEST, HOSTILE_WINDOW = (Window.ending(PASSING.end + timedelta(weeks=weeks), 14) for weeks in (3, -4))


@pytest.fixture(scope="module")
def home(published_once, tmp_path_factory):
    home = Home.at(shutil.copytree(published_once.root, tmp_path_factory.mktemp("site") / "home"))
    add_release(home, HOSTILE_WINDOW, made_hostile, method_hash="an earlier one")
    add_release(home, Window.ending(PASSING.end + timedelta(weeks=1), 14))
    add_release(home, LATEST)
    build_site(home)
    return home


@pytest.fixture(scope="module", params=["folder", "serve"])
def address(request, home):
    if request.param == "folder":
        yield home.site.as_uri()
    else:
        with serving(home) as url:
            yield url


def by_keyboard(page, link):
    target = link.element_handle()
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("link => link === document.activeElement"):
            assert target.evaluate("link => getComputedStyle(link).outlineStyle") == "solid"
            return page.keyboard.press("Enter")
    pytest.fail("The Tab key does not get there.")


@WIDTHS
@pytest.mark.parametrize("follow", [lambda page, link: link.click(), by_keyboard], ids=["mouse", "keyboard"])
def test_a_reader_walks_from_the_chart_to_an_outlet_a_story_and_its_source(visit, address, width, follow):
    reader = visit(f"{address}/index.html", width)
    page = reader.page
    assert page.locator(".chart circle").count() == 12
    follow(page, page.get_by_role("link", name="The Iron Gull"))
    page.wait_for_url(re.compile("fictional-iron-gull"))
    follow(page, page.get_by_role("link", name=re.compile("outlets on this story")).first)
    page.wait_for_url(re.compile(r"stories/\d+\.html"))
    source = page.locator("a.source[href*='iron-gull']").first
    wanted = source.get_attribute("href")
    assert reader.outside == []
    follow(page, source)
    page.wait_for_url(wanted)


@WIDTHS
def test_every_kind_of_page_fits_and_has_no_serious_finding(visit, home, empty, width):
    build_site(empty)
    release = home.site / "releases" / LATEST.snapshot_id
    pages = [*home.site.glob("*.html"), *release.glob("*.html"), *release.glob("measures/*.html")]
    pages += [
        release / "stories" / "0.html",
        release / "events" / "0.html",
        home.site / "outlet" / "fictional-iron-gull.html",
    ]
    pages += [empty.site / "index.html", home.draft(WITHHELD) / "index.html"]
    reader, findings = visit("about:blank", width), []
    for path in pages:
        reader.page.goto(path.as_uri())
        reader.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= width, path
        violations = Axe().run(reader.page, options={"preload": False}).response["violations"]
        serious = (each for each in violations if each["impact"] in ("serious", "critical"))
        findings += [(path.name, each["id"], each["nodes"][0]["html"]) for each in serious]
    assert (findings, reader.outside) == ([], [])


def test_stories_can_be_searched_by_any_of_their_headlines(visit, address):
    page = visit(f"{address}/releases/{LATEST.snapshot_id}/stories.html").page
    listed = page.locator(".stories li:visible")
    total = listed.count()
    page.get_by_role("searchbox").fill("HÉRRING recovery")
    expect(listed).to_have_count(1)
    expect(page.get_by_role("status")).to_have_text(f"1 of {total} events")
    page.get_by_role("searchbox").fill("")
    expect(listed).to_have_count(total)


def test_it_reads_and_compares_without_javascript(visit, home):
    page = visit((home.site / "index.html").as_uri(), java_script_enabled=False).page
    page.get_by_role("link", name="Events", exact=True).click()
    assert page.locator(".stories li:visible").count() > 20
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.get_by_role("link", name="Trends").click()
    page.get_by_role("link", name="two outlets side by side").click()
    page.get_by_label("One outlet").select_option(label="The Iron Gull")
    page.get_by_label("Another outlet").select_option(label="The Dockside Worker")
    shown = {each.inner_text(): each.bounding_box() for each in page.locator(".pair h2:visible").all()}
    assert shown.keys() == {"The Iron Gull", "The Dockside Worker"}
    assert shown["The Iron Gull"]["x"] < shown["The Dockside Worker"]["x"]
    assert shown["The Iron Gull"]["y"] == shown["The Dockside Worker"]["y"]


def test_hostile_headlines_stay_harmless_even_without_the_security_policy(visit, home):
    release = home.site / "releases" / HOSTILE_WINDOW.snapshot_id
    reader = visit("about:blank", 375, bypass_csp=True)
    for name in (
        "index.html",
        "stories.html",
        "stories/0.html",
        "events/0.html",
        "outlets/fictional-iron-gull.html",
        "challenge.html",
    ):
        reader.page.goto((release / name).as_uri())
        expect(reader.page.locator("main")).to_contain_text(" ".join(HOSTILE))
        assert reader.page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 375]
        assert set(reader.page.evaluate("[...document.links].map(link => link.protocol)")) <= {"file:", "https:"}
    # The override of direction must end with the headline, or it would turn the next words around.
    reader.page.goto((release / "index.html").as_uri())
    left, right = (reader.page.locator(f".tally .{side}").first.bounding_box() for side in ("left", "right"))
    assert (left["y"], left["x"]) < (right["y"], right["x"])


def test_a_page_prints_as_a_clean_pdf_and_a_draft_is_marked_on_every_sheet(visit, home):
    def sheets(path):
        return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(visit(path.as_uri()).page.pdf())).pages]

    front = sheets(home.site / "index.html")
    assert all(words in front[0] for words in ("25 March to 7 April 2024", "The Iron Gull", "Lean is not"))
    assert len(front) <= 2
    assert "Trends" not in "".join(front)
    draft = sheets(home.draft(WITHHELD) / "outlets" / "fictional-iron-gull.html")
    assert len(draft) > 1
    assert all("DRAFT" in sheet for sheet in draft)
