"""Stories by side, and blindspots, on panels of fictional outlets with chosen scores."""

from dataclasses import replace

import pytest
from reading_pages import edition_in, text, tree

from tiltmeter_dagster.core.manifest import Entry, OutletWatch, Unseen, Watch
from tiltmeter_dagster.pipeline.evidence import Evidence, Headline, Story
from tiltmeter_dagster.pipeline.story_facts import most_typical
from tiltmeter_dagster.site.blindspots import find_blindspots
from tiltmeter_dagster.site.pages import render_pages

NOON = "2024-03-10T12:00:00Z"
# Mostly left, as real panels are.
PANEL = {f"left{n}": -0.4 for n in range(9)} | {"mid0": 0.0, "mid1": 0.0} | {f"right{n}": 0.4 for n in range(3)}
LEFT, RIGHT = ([outlet for outlet in PANEL if outlet.startswith(side)] for side in ("left", "right"))


@pytest.fixture(scope="module")
def base(published_once):
    return edition_in(published_once)


def rated(base, outlet, score, reach=0.1):
    return replace(
        base.ratings.outlets[0], outlet=outlet, name=outlet, score=score, ci_low=score - reach, ci_high=score + reach
    )


def window_with(base, *stories, down=(), silent=(), political=True):
    """Each story is the outlets that ran it. Feeds that are `down` were polled; `silent` outlets were imported."""
    entries = [
        [Entry(outlet, f"https://{outlet}.example/{n}", f"Fictional {n}", "", NOON, "0" * 64) for outlet in outlets]
        for n, outlets in enumerate(stories)
    ]
    spell = [Unseen("2024-03-10T00:00:00Z", "2024-03-11T00:00:00Z", "down")]
    watch = {outlet: OutletWatch(0, spell * (outlet in down)) for outlet in PANEL if outlet not in silent}
    lines = [[Headline(entry.outlet, entry.title, entry.url) for entry in story] for story in entries]
    articles = [entry for story in entries for entry in story]
    return replace(
        base,
        ratings=replace(base.ratings, outlets=[rated(base, *each) for each in PANEL.items()]),
        manifest=replace(base.manifest, outlets=list(PANEL), articles=articles, completeness=Watch(1, watch)),
        evidence=Evidence(snapshot_id="", stories=[Story(*each, political) for each in enumerate(lines)], outlets={}),
    )


def blindspots(edition, share=0.7):
    return {each.story.story: each.ran_by for each in find_blindspots(edition.stories, share)}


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


def test_the_bands_are_settings(base):
    wider = replace(base.presentation, centre_within=0.2, leaning_up_to=0.5)
    assert [wider.band_of(rated(base, "one", score)) for score in (0.15, 0.45)] == ["centre", "leans right"]


def test_a_mostly_left_panel_does_not_make_blindspots_by_itself(base):
    in_proportion = [*LEFT[:6], *RIGHT[:2]]  # three quarters of it is from the left
    assert blindspots(window_with(base, in_proportion, LEFT[:6], [*RIGHT, *LEFT[:3]])) == {1: "left", 2: "right"}


def test_the_share_is_a_setting_and_is_met_exactly(base):
    edition = window_with(base, [*LEFT[:7], RIGHT[0]])  # 7/9 against 1/3
    assert (blindspots(edition, 0.7), blindspots(edition, 0.71)) == ({0: "left"}, {})


def test_no_blindspot_rests_on_outlets_that_we_could_not_see_or_on_too_little(base):
    assert blindspots(window_with(base, LEFT[:3])) == {0: "left"}
    assert blindspots(window_with(base, LEFT[:3], down=RIGHT[:2])) == {}
    assert blindspots(window_with(base, LEFT[:3], silent=RIGHT[:2])) == {}
    assert blindspots(window_with(base, LEFT[:3], political=False)) == {}
    assert blindspots(window_with(base, LEFT[:2], [RIGHT[0], *LEFT[:2]]), 0.55) == {}


def test_not_covering_is_kept_apart_from_not_being_seen(base):
    (story,) = window_with(base, ["left0", "right0"], down=["right0", "right1"], silent=["mid0"]).stories
    outlets = {side: [[each.outlet for each in kind] for kind in vars(g).values()] for side, g in story.sides.items()}
    assert outlets["right"] == [["right0"], ["right2"], ["right1"]]
    assert outlets["centre"] == [[], ["mid1"], ["mid0"]]


def test_a_storys_page_has_its_strip_columns_absentees_and_two_links_for_each_headline(base):
    story = next(story for story in base.stories if story.sides["right"].skipped and not story.unscored)
    blind, day = story.sides["right"].skipped[0], story.first_day
    watch = Watch(1, {blind.outlet: OutletWatch(0.1, [Unseen(f"{day}T00:00:00Z", f"{day}T23:00:00Z", "down")])})
    page = tree(
        render_pages(replace(base, manifest=replace(base.manifest, completeness=watch)))[f"stories/{story.story}.html"]
    )
    entries = [entry for own in story.articles.values() for entry in own]
    assert text(page.find(".//h1")) in [entry.title for entry in entries]
    assert sorted(page.xpath("//a[@class='source']/@href")) == sorted(entry.url for entry in entries)
    assert sorted(page.xpath("//a[@class='archived']/@href")) == sorted(
        f"https://web.archive.org/web/{entry.observed_at[:10].replace('-', '')}120000/{entry.url}" for entry in entries
    )
    assert text(page.find_class("strip")[0]).count("●") == len(story.articles)
    skipped, unseen = text(page).split("Who did not cover it")[1].split("Whom we could not see")
    assert (blind.name in skipped, blind.name in unseen) == (False, True)


def test_without_two_outlets_a_side_blindspots_are_not_measured(base):
    assert "Not measured." not in text(render_pages(base)["blindspots.html"])
    all_centre = replace(base, presentation=replace(base.presentation, centre_within=1, leaning_up_to=1))
    assert "Not measured." in text(render_pages(all_centre)["blindspots.html"])


def test_the_typical_headline_is_not_won_by_one_outlets_repeats():
    shrill = [("gull", "Outrage over ferry scheme grows")] * 5
    plain = [("wire", "Council approves ferry fares"), ("ledger", "Ferry fares approved by council vote")]
    assert most_typical([*shrill, *plain]) == 5
