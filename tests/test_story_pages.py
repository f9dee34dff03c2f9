"""The pages of stories, events and blindspots, and the sides by which they lay out the outlets."""

import re
from dataclasses import replace

import pytest
from reading_pages import edition_in, text, tree

from tiltmeter_dagster.events.blindspots import Blindspot
from tiltmeter_dagster.events.document import Search
from tiltmeter_dagster.pipeline.story_facts import most_typical
from tiltmeter_dagster.site.headlines import Headlines
from tiltmeter_dagster.site.pages import render_pages


@pytest.fixture(scope="module")
def base(published_once):
    return edition_in(published_once)


def rated(base, outlet, score, reach=0.1):
    return replace(
        base.ratings.outlets[0], outlet=outlet, name=outlet, score=score, ci_low=score - reach, ci_high=score + reach
    )


@pytest.mark.parametrize(
    ("score", "reach", "band"),
    [
        (0.10, 0.01, "centre"),
        (0.11, 0.01, "leans right"),
        (-0.33, 0.1, "leans left"),
        (-0.34, 0.1, "left"),
        (0.5, 0.49, "right"),
        (0.5, 0.497, "centre"),
        (-0.5, 0.6, "centre"),
    ],
)
def test_an_outlet_takes_a_side_only_outside_the_centre_and_with_its_whole_interval(base, score, reach, band):
    assert base.presentation.band_of(rated(base, "one", score, reach)) == band


@pytest.mark.parametrize(
    ("score", "reach", "group", "words"),
    [
        (0.05, 0.1, "near the centre", "was near the centre"),
        (-0.08, 0.11, "too uncertain", "too uncertain to place"),
        (0.0, 0.16, "too uncertain", "too uncertain to place"),
        (0.6, 0.62, "too uncertain", "too uncertain to place"),
        (0.15, 0.05, "leans right", "leaned right"),
    ],
)
def test_only_a_narrow_range_puts_an_outlet_near_the_centre(base, score, reach, group, words):
    first, *others = base.ratings.outlets
    rating = rated(base, first.outlet, score, reach)
    assert base.presentation.group_of(rating) == group
    pages = render_pages(replace(base, ratings=replace(base.ratings, outlets=[rating, *others])))
    assert words in text(tree(pages[f"outlets/{first.outlet}.html"]).find_class("lead")[0])
    (heading,) = tree(pages["index.html"]).xpath("//tr[@data-outlet=$id]/../tr[1]", id=first.outlet)
    assert text(heading).lower().startswith(group)


def test_the_bands_are_settings(base):
    wider = replace(base.presentation, centre_within=0.2, leaning_up_to=0.5)
    assert [wider.band_of(rated(base, "one", score)) for score in (0.15, 0.45)] == ["centre", "leans right"]


@pytest.mark.parametrize("folder", ["stories", "events"])
def test_a_page_has_two_links_for_each_headline(base, folder):
    news = base.stories[0] if folder == "stories" else base.widest_first[0]
    page = tree(render_pages(base)[f"{folder}/{news.number}.html"])
    assert text(page.find(".//h1")) in [entry.title for entry in news.entries]
    assert sorted(page.xpath("//h4/..//p/a[@class='source']/@href")) == sorted(entry.url for entry in news.entries)
    assert sorted(page.xpath("//h4/..//p/a[@class='archived']/@href")) == sorted(
        f"https://web.archive.org/web/{entry.observed_at[:10].replace('-', '')}120000/{entry.url}"
        for entry in news.entries
    )


def test_an_events_page_keeps_the_four_answers_apart_and_an_archive_apart_from_feeds(base):
    news = next(each for each in base.widest_first if len(each.articles) < 8)
    near, polled, archived, hidden, quiet, *_ = (each for each in base.ratings.scores() if each not in news.articles)
    first = {entry.outlet: place for place, entry in enumerate(base.manifest.articles)}
    search = Search(
        [polled, archived], {near: first[near]}, {each: first[each] for each in (polled, archived)}, [hidden]
    )
    events = [
        replace(each, search=search if at == news.number else each.search) for at, each in enumerate(base.events.events)
    ]
    evidence = replace(base.evidence, outlets={k: replace(v, skipped=[]) for k, v in base.evidence.outlets.items()})
    edition = replace(base, events=replace(base.events, events=events, imported=[archived]), evidence=evidence)
    page = tree(render_pages(edition)[f"events/{news.number}.html"])

    def under(heading):
        return text(
            page.xpath("//*[self::h2 or self::dt][.=$h]/following-sibling::*[self::dl or self::dd]", h=heading)[0]
        )

    places = {
        "Who ran something that may be related": near,
        "Not in the feeds that we read": polled,
        "Not in this archive": archived,
        "Not seen throughout": hidden,
        "Too little such news to tell": quiet,
    }
    for heading, outlet in places.items():
        assert [each for each in places.values() if base.rating_of[each].name in under(heading)] == [outlet]
    assert base.manifest.articles[first[polled]].title in under("Not in the feeds that we read")
    assert [text(page.find_class("strip")[0]).count(mark) for mark in "●◐○"] == [
        len(news.sides["left"] + news.sides["centre"] + news.sides["right"]),
        1,
        2,
    ]


def test_no_page_calls_an_outlet_centre_or_counts_it_among_those_that_lack_a_story(base):
    pages = {name: text(page) for name, page in render_pages(base).items() if name.endswith(".html")}
    assert [
        name for name, page in pages.items() if re.search(r"Centre|\d of \d+ (left|right|centre)|[Ss]kipped", page)
    ] == []


def test_blindspots_are_listed_or_not_found_or_not_measured(base):
    event = base.widest_first[0]
    for found, words in (
        ({}, "None found among"),
        (
            {event.number: Blindspot(event.number, "left", 1, 0.4, 0.01)},
            "The left gave 100% of the two sides' coverage, and 40%",
        ),
    ):
        vars(edition := replace(base))["blindspots"] = found
        pages = render_pages(edition)
        assert words in text(pages["blindspots.html"])
        assert ("This is a blindspot" in text(pages[f"events/{event.number}.html"])) == bool(found)
    no_sides = replace(base, presentation=replace(base.presentation, centre_within=1, leaning_up_to=1))
    assert "Not measured." in text(render_pages(no_sides)["blindspots.html"])


def test_the_typical_headline_is_not_won_by_one_outlets_repeats():
    shrill = [("gull", "Outrage over ferry scheme grows")] * 5
    plain = [("wire", "Council approves ferry fares"), ("ledger", "Ferry fares approved by council vote")]
    assert most_typical([*shrill, *plain]) == 5


@pytest.mark.parametrize("written", ["FARE GOUGING", "fare-gouging", "fare gouges"])
def test_news_goes_by_a_headline_with_a_partys_phrase_only_if_half_of_the_outlets_used_it(base, written):
    found = next(iter(base.evidence.outlets.values()))
    shown = replace(found, phrases=[replace(found.phrases[0], quote="fare gouging")])
    evidence = replace(base.evidence, outlets={"any": shown})
    loaded, plain = f"Council approves {written} on the ferry", "Ferry fares go up after the vote"

    def chosen(*titles):
        entries = [replace(base.manifest.articles[0], outlet=str(at), title=each) for at, each in enumerate(titles)]
        return Headlines(evidence).choose(entries, plain=entries[0]).title

    assert chosen(loaded, plain, plain) == plain
    assert chosen(loaded, loaded, plain) == loaded
