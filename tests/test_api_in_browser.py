"""Looking for the API, and mistyping an address, in Chromium."""

import pytest
from browsing import PHONE, faults
from playwright.sync_api import expect
from releasing import serving

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site(published_once):
    with serving(published_once) as url:
        yield url


def background(page, theme):
    page.emulate_media(color_scheme=theme)
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_api_can_be_browsed_and_tried_also_behind_a_prefix(visit, site):
    opened = visit("about:blank")
    page, asked = opened.page, []

    def proxy(route):
        asked.append(route.request.url)
        route.fulfill(response=route.fetch(url=route.request.url.replace("/prefix/", "/")))

    page.route(f"{site}/**", proxy)
    page.goto(f"{site}/prefix/docs")
    page.get_by_role("button", name="/ratings/{id} A release's scores").click()
    expect(page.get_by_text("A rating for each outlet of the panel.")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"name": "The Iron Gull"', timeout=30_000)
    expect(page.locator("#addresses")).to_be_hidden()
    assert faults(page) == []
    page.get_by_role("link", name="Front page").click()
    page.wait_for_url(f"{site}/prefix/index.html")
    assert f"{site}/prefix/ratings/latest" in asked
    assert ([url for url in asked if "/prefix/" not in url], opened.outside) == ([], [])


def test_without_scripts_the_addresses_are_listed(visit, site):
    page = visit(f"{site}/docs/", PHONE, java_script_enabled=False).page
    with page.expect_response(f"{site}/validation/latest") as reply:
        page.get_by_role("link", name="/validation/{id}").click()
    assert reply.value.json()["passed"]


def test_a_site_of_plain_files_says_where_the_data_is(visit, published_once):
    page = visit((published_once.site / "docs" / "index.html").as_uri()).page
    assert faults(page) == []
    page.get_by_role("main").get_by_role("link", name="All releases").click()
    expect(page.locator("a[href='scores.json']")).to_be_visible()


def test_a_mistyped_address_gives_a_page_that_leads_on(visit, site):
    opened = visit("about:blank")
    page = opened.page
    assert page.goto(f"{site}/releases/last-week//outlets/gul.html").status == 404
    expect(page.get_by_role("heading", level=1)).to_have_text("Page not found")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the content")
    assert background(page, "light") != background(page, "dark")
    assert faults(page) == []
    [logged] = opened.errors  # the page's own status, and no missing file
    assert "404" in logged
    opened.errors.clear()
    page.get_by_role("main").get_by_role("link", name="All releases").click()
    page.wait_for_url(f"{site}/releases.html")
