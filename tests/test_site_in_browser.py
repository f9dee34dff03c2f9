"""The site as a reader uses it, in Chromium."""

import io
import re
import shutil
from dataclasses import replace
from datetime import timedelta

import pytest
from browsing import PHONE, faults
from fiction import PASSING, WITHHELD
from playwright.sync_api import expect
from pypdf import PdfReader
from reading_pages import HOSTILE, add_release, made_hostile
from releasing import serving

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.about import Correction
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.pipeline.standing import standing_period
from tiltmeter_dagster.site.building import build_site

pytestmark = pytest.mark.browser

WIDTHS = pytest.mark.parametrize("width", [375, 1280])
LATEST, HOSTILE_WINDOW = (Window.ending(PASSING.end + timedelta(weeks=weeks), 14) for weeks in (7, -4))
GULL = "fictional-iron-gull"


def with_standing_scores(contents):
    """Half the window's own, so that a page shows which of the two it gives."""
    halved = [
        replace(each, score=each.score / 2, ci_low=each.ci_low / 2, ci_high=each.ci_high / 2) if each.score else each
        for each in contents.ratings.outlets
    ]
    pooled = replace(contents.ratings, snapshot_id=standing_period(LATEST).snapshot_id, outlets=halved)
    standing = replace(contents.standing, reason=None, ratings=pooled, validation=contents.validation)
    return replace(contents, standing=standing)


def corrected(contents):
    correction = Correction(contents.release.name, "", "A feed had been filed under the wrong outlet.")
    return replace(contents, release=replace(contents.release, revision=2, corrects=correction))


@pytest.fixture(scope="module")
def home(published_once, tmp_path_factory):
    """Eight windows, one of them corrected, and one more withheld."""
    home = Home.at(shutil.copytree(published_once.root, tmp_path_factory.mktemp("site") / "home"))
    add_release(home, HOSTILE_WINDOW, made_hostile, method_hash="an earlier one")
    for weeks in (1, 3, 4, 5, 6):
        add_release(home, Window.ending(PASSING.end + timedelta(weeks=weeks), 14))
    add_release(home, PASSING, corrected)
    add_release(home, LATEST, with_standing_scores)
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
    assert page.locator("#outlets circle").count() == 12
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
def test_the_standing_scores_are_on_the_first_screen_and_their_axis_stays_in_view(visit, home, width):
    page = visit((home.site / "index.html").as_uri(), width, 667).page
    rows = page.locator("#outlets tr[data-outlet]")
    assert sum(row.bounding_box()["y"] + row.bounding_box()["height"] < 667 for row in rows.all()) >= 5
    own = next(each for each in read_contents(home.release(LATEST)).standing.ratings.outlets if each.outlet == GULL)
    expect(page.locator(f"#outlets [data-outlet={GULL}]")).to_contain_text(f"{own.score:+.2f}")
    expect(page.locator(".intro")).to_contain_text("over 90 days, 6 February to 5 May 2024")
    rows.nth(6).evaluate("row => row.scrollIntoView()")
    assert page.evaluate("scrollY") > 300
    expect(page.locator("#outlets .axis")).to_be_in_viewport(ratio=1)


def test_the_front_page_explains_a_term_before_it_uses_it(visit, home):
    page = visit((home.site / "index.html").as_uri()).page
    before, explanation, after = page.locator("body").text_content().partition("We call that test the gate, and")
    assert explanation
    assert re.findall(r"(?i)\b(gate|window|cadence)", before) == []
    assert after.index("cadence") == after.index("cadence, which is")


def test_an_outlet_is_looked_up_by_its_name_or_initials(visit, address):
    page = visit(f"{address}/index.html", PHONE).page
    box, listed = page.get_by_label("Look up an outlet"), page.locator("#outlets [data-outlet]:visible a")
    for words, found in (("the IRÓN g", ["The Iron Gull"]), ("lpr", ["Lantern Public Radio"]), ("ull", [])):
        box.fill(words)
        expect(listed).to_have_text(found)
    expect(page.get_by_role("status")).to_have_text("None of the 13 outlets that we read has that name.")
    box.fill("puffin")  # which was not measured
    box.press("Enter")
    expect(page.locator(".lead")).to_contain_text("not measured")


def test_an_outlets_page_has_its_history_and_every_part_of_its_score_opens(visit, home):
    page = visit((home.site / "outlet" / f"{GULL}.html").as_uri()).page
    expect(page.locator(".lead")).to_contain_text("From 6 February to 5 May 2024")
    expect(page.locator(".trend circle")).to_have_count(8)
    expect(page.locator(".parts tbody tr:not(:has(a))")).to_have_count(0)
    page.get_by_role("link", name="Its other shared stories that pulled it right").click()
    expect(page.locator("#covered_rightward td a").first).to_be_in_viewport()
    page.get_by_role("link", name="its page").click()
    page.get_by_role("link", name="This outlet now, and over time").click()
    page.wait_for_url(re.compile(f"/outlet/{GULL}"))


def test_a_corrected_release_keeps_its_address_and_leads_to_the_correction(visit, address):
    page = visit(f"{address}/releases.html", PHONE).page
    expect(page.get_by_role("link", name="Zip file")).to_have_count(9)
    page.get_by_role("listitem").filter(has_text="Replaced by a correction").get_by_role("link").first.click()
    expect(page.get_by_text("Do not quote it")).to_be_in_viewport()
    page.get_by_role("link", name="See the correction").click()
    page.wait_for_url(re.compile(f"{PASSING.snapshot_id}-r2/"))
    expect(page.get_by_text("filed under the wrong outlet")).to_be_in_viewport()


def test_the_skip_link_comes_first_also_on_the_pages_of_an_earlier_version(visit, home, home_of_0_3):
    build_site(Home.at(home_of_0_3.root))
    own = [home.site / "index.html", home.site / "releases" / PASSING.snapshot_id / "events" / "0.html"]
    for path in (*own, home.draft(WITHHELD) / "index.html", next(home_of_0_3.site.glob("releases/*/index.html"))):
        page = visit(path.as_uri()).page
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_text("Skip to the content")
        expect(page.locator(":focus")).to_be_in_viewport()
        page.keyboard.press("Enter")
        page.keyboard.press("Tab")
        expect(page.locator("main :focus")).to_have_count(1)


@pytest.mark.parametrize("name", ["index.html", f"outlet/{GULL}.html"])
def test_a_dark_scheme_gives_dark_pages_and_light_charts(visit, home, name):
    def brightness(selector, style):
        colour = page.locator(selector).first.evaluate(f"each => getComputedStyle(each).{style}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    page = visit((home.site / name).as_uri()).page
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert (brightness("body", "backgroundColor") < 50) == (theme == "dark")
        marks = (("svg.right circle", "fill"), ("svg.right .interval", "stroke"), (".axis > text", "fill"))
        assert [brightness(*mark) > 140 for mark in marks] == [theme == "dark"] * 3


@pytest.mark.parametrize("name", ["data.html", f"releases/{LATEST.snapshot_id}/data.html"])
def test_without_a_site_url_the_embedding_code_works_once_its_steps_are_followed(visit, home, tmp_path, name):
    with serving(home) as url:
        page = visit(f"{url}/{name}").page
        expect(page.locator("main")).to_contain_text("set site_url")
        with page.expect_download() as saved:
            page.get_by_role("link", name="Save the chart").click()
        saved.value.save_as(tmp_path / saved.value.suggested_filename)
        (tmp_path / "blog.html").write_text(page.locator("#embed").inner_text())
    assert visit((tmp_path / "blog.html").as_uri()).page.locator("img").evaluate("image => image.naturalWidth") == 800


def test_every_kind_of_page_fits_and_has_no_serious_finding_in_either_theme_at_either_width(visit, home, empty):
    build_site(empty)
    release = home.site / "releases" / LATEST.snapshot_id
    pages = [*home.site.glob("*.html"), *release.glob("*.html"), home.site / "outlet" / f"{GULL}.html"]
    pages += [release / name for name in ("stories/0.html", "events/0.html", f"parts/{GULL}.html")]
    pages += [home.site / "releases" / PASSING.snapshot_id / "index.html"]
    pages += [empty.site / "index.html", home.draft(WITHHELD) / "index.html"]
    reader, findings = visit("about:blank"), []
    for path in pages:
        reader.page.goto(path.as_uri())
        findings += faults(reader.page)
    assert (findings, reader.outside) == ([], [])


def test_it_reads_without_javascript(visit, home):
    page = visit((home.site / "index.html").as_uri(), java_script_enabled=False).page
    expect(page.locator("#outlets [data-outlet]:visible")).to_have_count(13)
    expect(page.get_by_role("searchbox")).to_have_count(0)
    page.get_by_role("link", name="Events", exact=True).click()
    assert page.locator(".stories li:visible").count() > 10
    page.get_by_role("link", name="Trends").click()
    expect(page.locator(".trend:visible")).to_have_count(13)


def test_hostile_headlines_stay_harmless_even_without_the_security_policy(visit, home):
    release = home.site / "releases" / HOSTILE_WINDOW.snapshot_id
    reader = visit("about:blank", 375, bypass_csp=True)
    for name in (
        "index.html",
        "stories.html",
        "stories/0.html",
        "events/0.html",
        "outlets/fictional-iron-gull.html",
        f"parts/{GULL}.html",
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
    assert all(words in front[0] for words in ("6 February to 5 May 2024", "The Iron Gull", "Lean is not"))
    assert len(front) <= 2
    assert "Trends" not in "".join(front)
    draft = sheets(home.draft(WITHHELD) / "outlets" / "fictional-iron-gull.html")
    assert len(draft) > 1
    assert all("DRAFT" in sheet for sheet in draft)
