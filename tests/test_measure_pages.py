"""The measures' pages: the answer first, and what is left off the site."""

import re
from dataclasses import replace

import pytest
from browsing import faults
from reading_pages import HOSTILE, edition_in, text, tree

from tiltmeter_dagster.analyses.measures.catalogue import declarations, reasons_off_site
from tiltmeter_dagster.analyses.measures.findings import Finding, Measures, Quote, Table
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.site.links import WindowLinks
from tiltmeter_dagster.site.measures.answers import OWN_ANSWERS, answer_of
from tiltmeter_dagster.site.measures.pages import measure_pages
from tiltmeter_dagster.site.pages import page_values
from tiltmeter_dagster.site.rendering import render, style_sheet

LEFT_OUT = {"lead_lag", "number_discrepancy", "polarisation", "precedence", "wording_by_side"}
JARGON = re.compile(r"\b(gate|windows?|n =|Q =|Not measured:|Measured:)|[a-z]_[a-z]|`")


@pytest.fixture(scope="module")
def edition(published_once):
    return edition_in(published_once)


def drawn(edition, measures=None, files=()):
    if measures is not None:
        edition = replace(edition, measures=replace(edition.measures, measures=measures))
    shared = page_values(edition)
    return {
        path: render(template, links=WindowLinks(path, files), **shared | own)
        for path, template, own in measure_pages(edition)
    }


def stored(edition, name):
    return next(each for each in edition.measures.measures if each.measure.name == name)


def invented(edition):
    """A new measure, with markup wherever outside text can be."""
    nasty, first = " ".join(HOSTILE), stored(edition, "lifespan")
    quoted = Finding(subject=nasty, outcome="measured", n=30, value=0.992, quotes=[Quote(nasty, "javascript:x", nasty)])
    lacking = Finding(subject=f"2 {nasty}", outcome="not measured", n=2, reason=nasty)
    scores = [
        Finding(subject=f"{nasty}: Row {at}", outcome="measured", n=30, value=0.4, low=-0.1, high=0.6)
        for at in range(99)
    ]
    tables = [
        Table(by="outlet", unit="share of sentences", findings=[quoted, lacking], note=nasty),
        Table(by="outlet and row", unit="score", findings=scores),
    ]
    return replace(first, measure=replace(first.measure, name="invented", question="What is new?"), tables=tables)


def test_each_page_gives_its_question_then_its_answer_and_the_list_gives_both(edition):
    pages = drawn(edition)
    listed = {
        text(each[0]): text(each[1]) for each in tree(pages["measures.html"]).xpath("//ul[@class='questions']/li")
    }
    assert listed.keys() == {each.question for each in declarations() if each.on_site}
    for name in OWN_ANSWERS:
        page = tree(pages[f"measures/{name}.html"])
        question, sentence = map(text, page.find_class("measure")[0][:2])
        assert listed[question] == sentence
        assert JARGON.search(text(page.find_class("measure")[0]).partition("Every figure")[0]) is None
    page = tree(pages["measures/concentration.html"])
    assert page.xpath("//ul[@class='measure-bars']")[0].sourceline < page.get_element_by_id("about").sourceline
    assert page.xpath("//ul[@class='measure-bars']//a/@href")[0].startswith("../events/")


def test_a_measure_left_out_has_its_own_reason_and_its_address_says_where_it_went(edition):
    as_once_stored = [replace(each, measure=replace(each.measure, on_site=True)) for each in edition.measures.measures]
    pages, reasons = drawn(edition, as_once_stored), reasons_off_site()
    assert reasons.keys() == LEFT_OUT == {each.name for each in declarations() if not each.on_site}
    listed = [text(each) for each in tree(pages["measures.html"]).find_class("left-out")[0]]
    assert listed == [f"{stored(edition, name).measure.question} {reasons[name]}" for name in sorted(LEFT_OUT)]
    for name in LEFT_OUT:
        page = tree(pages[f"measures/{name}.html"])
        assert reasons[name] in text(page)
        assert "../measures.json" in page.xpath("//a/@href")
        assert not page.find_class("measure-bars")


@pytest.mark.parametrize(("name", "blames_a_model"), [("topic_mix", True), ("lifespan", False)])
def test_one_that_was_stored_as_off_the_site_stays_off(edition, name, blames_a_model):
    off = replace(found := stored(edition, name), measure=replace(found.measure, on_site=False))
    page = text(drawn(edition, [off])[f"measures/{name}.html"])
    assert "not answered on the site" in page
    assert ("rests on a model" in page) == blames_a_model


def test_a_page_links_on_only_to_pages_that_are_there(edition):
    atlas = [stored(edition, "atlas")]
    for files in ((), ("map.html",)):
        links = tree(drawn(edition, atlas, files)["measures/atlas.html"]).xpath("//main//a/@href")
        assert ("../map.html" in links) == bool(files)


def test_a_new_measure_gets_a_whole_page_in_which_outside_text_stays_text(edition):
    pages = drawn(edition, [invented(edition)])
    for page in map(tree, pages.values()):
        assert f"99.2% for {HOSTILE[0]}" in text(page)
        assert page.xpath("//main//script | //main//img | //a[contains(@href, 'javascript:')]") == []
    assert text(pages["measures/invented.html"]).count("+0.40 range −0.10 to +0.60") == 99


def test_the_measures_of_version_0_3_get_their_own_answers(edition, home_of_0_3):
    [path] = home_of_0_3.releases.glob("*/measures.json")
    old, watch = documents.read(Measures, path).measures, edition.manifest.completeness
    assert "In none of the 22 big stories" in text(drawn(edition, old)["measures.html"])
    for each in (*old, *edition.measures.measures):
        if each.tables and each.measure.name in OWN_ANSWERS.keys() - {"first_report"}:
            assert answer_of(each, watch) == OWN_ANSWERS[each.measure.name](each)


@pytest.mark.browser
def test_the_pages_have_no_faults_and_the_answer_is_on_a_phones_first_screen(edition, visit, tmp_path):
    (tmp_path / "measures").mkdir()
    (tmp_path / "style.css").write_bytes(style_sheet())
    short = replace(new := invented(edition), tables=[replace(each, findings=each.findings[:3]) for each in new.tables])
    for path, content in drawn(edition, [*edition.measures.measures, short]).items():
        (tmp_path / path).write_bytes(content)
    page = visit((tmp_path / "measures.html").as_uri(), 375).page
    page.get_by_role("link", name="How long did the news last?").click()
    for shown in (".answer", ".measure-bars li"):
        box = page.locator(shown).first.bounding_box()
        assert box["y"] + box["height"] < 800
    for path in ("measures.html", "measures/concentration.html", "measures/invented.html"):
        page.goto((tmp_path / path).as_uri())
        assert faults(page) == []
