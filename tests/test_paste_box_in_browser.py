"""The public paste box as a reader meets it, with the real models and the ready scale. The events are fictional."""

import re

import pytest
from browsing import PHONE, faults
from ferry_story import PARAGRAPHS
from releasing import serving

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.site.building import build_site

pytestmark = pytest.mark.browser

LEADERS = (
    "An invented debate\n"
    "In this fiction, Mitch McConnell met Minority Leader Chuck Schumer on a ferry in Los Angeles. "
    "“We spoke of gun violence and of illegal aliens,” said Odile Quillfeather, the wonderful captain."
)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    (home := Home.at(tmp_path_factory.mktemp("public"))).settings_file.write_text("public_paste_box: true\n")
    build_site(Home(home.root))
    with serving(home) as url:
        yield url


def press(page, button):
    with page.expect_navigation(timeout=300_000) as answered:  # the models may have to be downloaded
        page.get_by_role("button", name=button).click(no_wait_after=True)
    return answered.value.status


def paste(page, text):
    page.get_by_label("The article").fill(text)
    return press(page, "Check this text")


def test_a_pages_source_gives_its_article(visit, url):
    menu = "<script>var tracker = 'gun violence'</script><nav><a href='/'>Subscribe to the Gull</a></nav>"
    article = "".join(f"<p>{each}</p>" for each in PARAGRAPHS)
    page = visit(f"{url}/explain", java_script_enabled=False).page
    paste(page, f"<!doctype html><html><body>{menu}<article>{article}</article></body></html>")
    assert [line for line in page.inner_text(".text").splitlines() if line] == list(PARAGRAPHS)
    assert not re.search("gun violence|Subscribe|tracker", page.inner_text("main"))


def test_spanish_and_chinese_are_told_that_only_english_is_read(visit, url):
    page = (seen := visit(f"{url}/explain")).page
    for text in ("El alcalde de Los Angeles anunció un plan para los barcos.", "市议会昨天通过了一项渡轮计划。"):
        assert paste(page, text) == 422 and "Only English is read" in page.get_by_role("alert").inner_text()
        assert page.input_value("textarea") == text and not page.query_selector("mark")
    seen.errors[:] = [each for each in seen.errors if "status of 422" not in str(each)]
    assert faults(page) == []


def test_leaders_get_no_partys_letter_or_colour_and_no_bare_weight(visit, url):
    page = visit(f"{url}/explain").page
    paste(page, LEADERS)
    assert page.locator(".text mark").all_inner_texts() == ["gun violence", "illegal aliens"]
    after = page.eval_on_selector_all("mark", "all => all.map(each => getComputedStyle(each, '::after').content)")
    wording, names = page.locator(".uses").all_inner_texts()
    assert set(after) == {"none"} and not re.search("McConnell|Schumer|Leader|Angeles", wording)
    assert re.search(r"Mitch McConnell\s+Democrats bring this name up more\.\s+\d+% of Democrats", names)
    assert not re.search(r"\b[DR]\b|[+−]\d", wording + names)
    assert "One article cannot be given a lean score" in page.inner_text(".status")


def test_a_reader_finds_the_box_from_the_site_and_shares_a_link(visit, url):
    page = (seen := visit(url, PHONE)).page
    page.get_by_role("link", name="Check a text").first.click()
    page.wait_for_url(f"{url}/explain")
    page.keyboard.press("Tab")
    assert page.inner_text(":focus") == "Skip to the content"
    paste(page, LEADERS)
    report = page.inner_text(".report")
    assert "Who is quoted" in report and "kept for 7 days" in page.inner_text("form") and faults(page) == []
    press(page, "Make a link")

    other = visit(page.url, PHONE).page
    assert other.inner_text(".report") == report and "visitor" in other.title()
    other.get_by_role("heading", name="How this was made").scroll_into_view_if_needed()
    assert other.get_by_text("These are not tiltmeter's words").bounding_box()["y"] == 0
    assert faults(other) == [] and seen.outside == []
    other.get_by_role("link", name="tiltmeter", exact=True).click()
    assert other.url == f"{url}/"
