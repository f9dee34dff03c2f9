"""The pages of topics and people, the map, and an outlet's sections on them."""

from dataclasses import replace

import pytest
from browsing import faults
from fiction import PASSING
from invented_readings import BLAME, PRAISE, annotated, cast, outlet_sections, with_tables, written
from reading_pages import HOSTILE, broken_links, edition_in, made_hostile, text, tree

from tiltmeter_dagster.analyses.atlas.states import STATES
from tiltmeter_dagster.analyses.measures.findings import Quote
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.site.edition import edition_of
from tiltmeter_dagster.site.links import WindowLinks, page_path
from tiltmeter_dagster.site.pages import page_values
from tiltmeter_dagster.site.readings.lookup import page_paths
from tiltmeter_dagster.site.readings.pages import reading_pages, reading_values
from tiltmeter_dagster.site.rendering import render

QUILL, MARROW = "people/odile-maren-quill.html", "people/bram-marrow.html"
SINCE_0_9 = {
    "topic and event",
    "person and event",
    "person and sentence",
    "person, wherever named",
    "person and outlet",
    "state, in headlines",
}
DETAILS_SINCE_0_9 = {"is_a_person", "written_as"}


@pytest.fixture(scope="module")
def edition(published_once):
    return annotated(edition_in(published_once))


@pytest.fixture(scope="module")
def pages(edition):
    return pages_of(edition)


@pytest.fixture(scope="module")
def hostile_folder(published_once, tmp_path_factory):
    plain = edition_of(made_hostile(read_contents(published_once.release(PASSING))))
    nasty = " ".join(HOSTILE)

    def quoting(table):  # the hostile headlines are too long for a measure to quote
        findings = [replace(each, quotes=[Quote(nasty, "javascript:window.ran=1", nasty)]) for each in table.findings]
        return replace(table, findings=findings) if table.by == "state, in headlines" else table

    return written(with_tables(annotated(plain, f"../Bram {nasty}"), quoting), tmp_path_factory.mktemp("hostile"))


def pages_of(edition):
    found, shared = list(reading_pages(edition)), page_values(edition)
    paths = {page.path for page in found}
    return {path: tree(render(name, links=WindowLinks(path, paths), **shared, **own)) for path, name, own in found}


def sections(edition, outlet, files=()):
    return tree(b"<meta charset=utf-8>" + outlet_sections(edition, outlet, files))


def after(page, heading):
    return page.xpath("//*[self::h2 or self::h3 or self::dt][.=$heading]/following-sibling::*[1]", heading=heading)


def events_on(page):
    return [
        int(link.rpartition("/")[2].removesuffix(".html")) for link in page.xpath("//ul[@class='stories']/li/a/@href")
    ]


def changed_details(edition, change):
    def of_table(table):
        return replace(table, findings=[replace(each, details=change(each.details)) for each in table.findings])

    return with_tables(edition, of_table)


def test_without_annotations_there_are_no_pages_and_an_outlet_says_so(published_once):
    plain = edition_in(published_once)
    assert (list(reading_pages(plain)), reading_values(plain)["has_readings"]) == ([], False)
    said = sections(plain, cast(plain)[0])
    assert "were not measured" in text(said)
    assert not said.xpath("//h2")


def test_a_rare_topic_and_an_institution_get_no_page(pages):
    topics = {f"topics/{name}.html" for name in ("health", "energy", "housing")}
    assert set(pages) == {"topics.html", *topics, "people.html", QUILL, MARROW, "map.html"}
    assert "Defense" in text(pages["topics.html"])
    assert "Harbour Board" not in text(pages["people.html"])


def test_a_topic_lists_only_events_whose_articles_agree(edition, pages):
    agreed, split, _ = cast(edition)[2]
    assert events_on(pages["topics/health.html"]) == [agreed]
    assert edition.shared_events[agreed].typical.title in text(pages["topics/health.html"])
    on_it = len(edition.events.events[agreed].articles) + len(edition.events.events[split].articles) * 2 // 3
    every = len(edition.manifest.articles)
    assert f"About {on_it / every:.0%} of the {every} articles" in text(pages["topics/health.html"])


def test_only_an_outlet_that_is_clearly_apart_writes_most_or_least(edition, pages):
    name = edition.rating_of[cast(edition)[1]].name
    assert after(pages["topics/energy.html"], "Clearly more than the rest")[0].xpath(".//a/bdi/text()") == [name]
    assert after(pages["topics/housing.html"], "Clearly less than the rest")[0].xpath(".//a/bdi/text()") == [name]
    assert "No outlet gave it clearly more or less" in text(pages["topics/health.html"])


def test_a_lean_takes_a_side_only_if_its_whole_range_does_and_its_outlet_has_a_score(edition, pages):
    fond, energetic, _ = cast(edition)
    assert pages["topics/housing.html"].xpath("//main//svg[circle]/@class") == ["left"]
    assert "Housing Left −0.80 to −0.20" in text(sections(edition, fond))
    assert "Housing Unclear −0.10 to +0.70" in text(sections(edition, energetic))
    ratings = [replace(each, score=None) if each.outlet == energetic else each for each in edition.ratings.outlets]
    unscored = replace(edition, ratings=replace(edition.ratings, outlets=ratings))
    assert "Not measured on any topic" in text(sections(unscored, energetic))


def test_a_person_is_counted_and_has_the_events_whose_headlines_name_them(edition, pages):
    assert f"Odile Quill named in {len(edition.manifest.articles)} articles" in text(pages[QUILL])
    assert (events_on(pages[QUILL]), events_on(pages[MARROW])) == ([], cast(edition)[2][2:])
    assert after(pages[QUILL], "Who quotes Odile Quill")
    assert "Who quotes" not in text(pages[MARROW])
    quotes = {text(each).partition("”")[0][1:]: text(each).split()[-1] for each in pages[QUILL].xpath("//blockquote")}
    assert quotes == {BLAME: "negative", PRAISE: "positive"}


def test_someone_with_too_little_for_a_tone_has_a_page_that_says_so(edition):
    toneless = with_tables(edition, lambda table: None if table.by in ("person", "person, in headlines") else table)
    [said] = after(pages_of(toneless)[QUILL], "How Odile Quill comes off")
    assert text(said).startswith("Not measured: too few headlines")


def test_someone_without_an_event_of_their_own_has_headlines_that_name_them(edition):
    page = pages_of(with_tables(edition, lambda table: None if table.by == "person and event" else table))[MARROW]
    [quote] = after(page, "In the headlines")
    naming = [edition.manifest.articles[each] for each in edition.events.events[cast(edition)[2][2]].articles]
    assert (text(quote.find("bdi")), *quote.xpath(".//a/@href")) in [(each.title, each.url) for each in naming]


def test_an_outlet_differs_in_tone_only_where_the_measures_test_says_so(edition, pages):
    fond = cast(edition)[0]
    assert text(after(pages[QUILL], "Better than elsewhere")[0]) == edition.rating_of[fond].name
    assert text(after(sections(edition, fond), "Better than elsewhere")[0]) == "Democrats, Odile Quill"
    by_chance = changed_details(edition, lambda details: details | {"beyond_chance": False})
    assert "than elsewhere" not in text(pages_of(by_chance)[QUILL]) + text(sections(by_chance, fond))


def test_an_outlet_quotes_people_and_links_only_to_pages_that_exist(edition):
    own = sections(edition, cast(edition)[0], {QUILL})
    assert after(own, "Among the people it quotes most")[0].xpath(".//bdi/text()") == ["Odile Quill", "Ada Vane"]
    assert {link for link in own.xpath("//a/@href") if "//" not in link} == {QUILL}


def test_every_outlet_has_the_three_sections_however_little_was_read(edition):
    for outlet in edition.rating_of:
        assert sections(edition, outlet).xpath("//h2/@id") == ["topics", "profile", "voices"]
    smallest = min(edition.ratings.outlets, key=lambda rating: rating.articles)
    assert "%" not in text(sections(edition, smallest.outlet))


def test_headlines_are_set_beside_headlines_and_the_page_says_so(edition):
    def as_headlines(table):
        return replace(table, by=f"{table.by}, in headlines") if table.by in ("outlet", "official sources") else None

    assert "whose text we have, beside the typical outlet’s articles" in text(sections(edition, cast(edition)[0]))
    said = text(sections(with_tables(edition, as_headlines), cast(edition)[0]))
    assert "From its headlines alone, beside the typical outlet’s headlines" in said


def test_the_map_shades_what_was_measured_and_hatches_the_rest(edition, pages):
    page = pages["map.html"]
    shades = {text(path).partition(":")[0]: path.get("class") for path in page.xpath("//figure//path")}
    assert shades == {state.name: "unmeasured" for state in STATES} | {"Maine": "shade-4", "Texas": "shade-4"}
    assert page.xpath("//tbody/tr/@id") == ["ME", "TX"]
    event = edition.shared_events[cast(edition)[2][0]]
    [headline] = page.xpath("//tr[@id='ME']//p/bdi/text()")
    assert headline in {entry.title for entry in event.entries}
    assert not page.xpath("//tr[@id='TX']//p")  # one name alone may be a song's


def test_the_measures_of_version_0_9_are_drawn_and_claim_no_more_than_they_hold(edition):
    old = with_tables(edition, lambda table: None if table.by in SINCE_0_9 else table)
    old = changed_details(old, lambda details: {key: details[key] for key in details.keys() - DETAILS_SINCE_0_9})
    pages = pages_of(old)
    assert "Odile Maren Quill named in at least" in text(pages[QUILL])
    assert not any(map(events_on, pages.values()))
    own = sections(old, cast(edition)[0])
    assert not own.xpath("//blockquote")
    assert "Ada Vane" not in text(own)


def test_a_measure_that_is_off_the_site_gives_no_page(edition):
    measures = [replace(each, measure=replace(each.measure, on_site=False)) for each in edition.measures.measures]
    assert not pages_of(replace(edition, measures=replace(edition.measures, measures=measures)))


def test_names_that_differ_only_in_punctuation_or_case_keep_pages_of_their_own():
    names = ["Ada Vane-Quill", "Ada Vane Quill", "ADA VANE QUILL", "../..", "Ádá Vane", "Àdà Vane", "x " * 500]
    paths = page_paths("people", names)
    assert len({path.lower() for path in paths.values()}) == len(names)
    assert all(path.count("/") == 1 and path.isascii() and len(path) < 120 for path in paths.values())


def own_pages(folder):
    return [
        each
        for pattern in ("topics*", "topics/*", "people*", "people/*", "map*", "outlets/*")
        for each in folder.glob(f"{pattern}.html")
    ]


def test_hostile_text_stays_text_and_no_link_is_broken(hostile_folder, edition):
    pages = own_pages(hostile_folder)
    assert len(pages) == 8 + len(edition.ratings.outlets)
    for page in map(tree, pages):
        assert not page.xpath("//main//script | //main//img | //*[@onerror] | //a[starts-with(@href, 'javascript')]")
    assert [each.name for each in pages if HOSTILE[0] not in text(each)] == ["topics.html"]
    names = {each.name for each in pages}
    assert [each for each in broken_links(hostile_folder) if each[0] in names] == []
    assert tree(hostile_folder / page_path(cast(edition)[0])).xpath(f"//main//a[@href='../{QUILL}']")


@pytest.mark.browser
@pytest.mark.parametrize("name", ["topics.html", "topics/housing.html", "people.html", QUILL, "map.html", "an outlet"])
def test_each_kind_of_page_is_accessible_in_both_themes_at_both_widths(hostile_folder, edition, visit, name):
    name = page_path(cast(edition)[0]) if name == "an outlet" else name
    visited = visit((hostile_folder / name).as_uri())
    assert faults(visited.page) == []
    assert (visited.page.evaluate("window.ran"), visited.outside) == (None, [])


@pytest.mark.browser
def test_a_state_on_the_map_leads_to_its_row_and_all_of_them_fit(hostile_folder, visit):
    page = visit((hostile_folder / "map.html").as_uri()).page
    box = page.locator(".atlas svg").evaluate(
        "svg => [svg.getBBox(), svg.viewBox.baseVal].map(b => [b.x, b.y, b.x + b.width, b.y + b.height])"
    )
    assert min(box[0][:2]) >= 0
    assert all(0.95 * frame < drawn <= frame for drawn, frame in zip(box[0][2:], box[1][2:], strict=True))
    page.locator("a[href='#TX'] path").click()
    assert page.locator("tr:target strong").inner_text() == "Texas"
