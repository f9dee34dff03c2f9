"""The page that compares two outlets, in Chromium."""

import re
import shutil
from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from browsing import faults
from fiction import PASSING, SMALL_OUTLET
from playwright.sync_api import expect
from reading_pages import HOSTILE, add_release, edition_in, made_hostile
from releasing import serving

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.basis import Days
from tiltmeter_dagster.site.building import build_site

pytestmark = pytest.mark.browser

GULL, WORKER, WIRE, LEDGER, VOICE, HERALD = (
    f"fictional-{name}"
    for name in (
        *("iron-gull", "dockside-worker", "archipelago-wire"),
        *("isles-ledger", "saltmarsh-voice", "beacon-rock-herald"),
    )
)
GONE = "fictional-gone \"&'<b>"
EARLIEST, SECOND, LATEST = (Window.ending(PASSING.end + timedelta(weeks=weeks), 14) for weeks in (-2, 1, 3))
NEWEST = {GULL: (0.3, 0.5), WORKER: (-0.5, -0.3), WIRE: (-0.1, 0.35), LEDGER: (0, 0.299), VOICE: (-0.4, -0.2)}
STANDING = {GULL: (0.35, 0.45), WIRE: (0, 0.1), HERALD: (0.3, 0.4)}


def placed(ratings, ranges):
    def moved(rating):
        low, high = ranges[rating.outlet]
        return replace(rating, score=(low + high) / 2, ci_low=low, ci_high=high)

    return replace(ratings, outlets=[moved(each) if each.outlet in ranges else each for each in ratings.outlets])


def with_standing_scores(contents):
    newest, pooled = placed(contents.ratings, NEWEST), placed(contents.ratings, STANDING)
    pooled = replace(
        pooled,
        snapshot_id=Window.ending(LATEST.end, 90).snapshot_id,
        outlets=[
            each if each.outlet in STANDING else replace(each, score=None, reason="too few") for each in pooled.outlets
        ],
    )
    partly = {"seen_share": 0.2, "seen": [Days(LATEST.start, LATEST.start + timedelta(days=2))]}
    outlets = [
        replace(each, basis=replace(each.basis, **partly)) if each.outlet == VOICE else each for each in newest.outlets
    ]
    standing = replace(contents.standing, ratings=pooled, validation=contents.validation, reason=None)
    return replace(contents, ratings=replace(newest, outlets=outlets), standing=standing)


def with_one_that_left(contents):
    gone = replace(contents.ratings.outlets[0], outlet=GONE, name=" ".join(HOSTILE))
    outlets, evidence = [*contents.ratings.outlets, gone], contents.evidence
    borrowed = replace(evidence.outlets[outlets[0].outlet], every_part=None)
    evidence = replace(evidence, outlets=evidence.outlets | {GONE: borrowed})
    manifest = replace(contents.manifest, outlets=[*contents.manifest.outlets, GONE])
    panel = contents.release.panel["outlets"]
    about = replace(contents.release, panel={"outlets": [*panel, panel[0] | {"outlet": GONE}]})
    ratings = replace(contents.ratings, outlets=outlets)
    return replace(contents, ratings=ratings, evidence=evidence, manifest=manifest, release=about)


@pytest.fixture(scope="module")
def home(published_once, tmp_path_factory):
    """A change of method, two releases that join, a withheld window, and the newest."""
    home = Home.at(shutil.copytree(published_once.root, tmp_path_factory.mktemp("compare") / "home"))
    add_release(home, EARLIEST, with_one_that_left, method_hash="an earlier one")
    add_release(home, SECOND)
    add_release(home, LATEST, with_standing_scores)
    build_site(home)
    return home


def compare(home, **chosen):
    return f"{(home.site / 'compare.html').as_uri()}?{urlencode(chosen)}"


def bars(page):
    """The names beside them, from the top."""
    shown = page.locator(":is(#standing, #newest) .one a:visible").all()
    return [each.inner_text() for each in sorted(shown, key=lambda each: each.bounding_box()["y"])]


@pytest.mark.parametrize("served", [False, True], ids=["folder", "serve"])
def test_two_outlets_share_one_chart_at_an_address_that_lasts(visit, home, served):
    with serving(home) if served else nullcontext(home.site.as_uri()) as address:
        page = visit(f"{address}/index.html").page
        page.get_by_role("navigation").get_by_role("link", name="Compare", exact=True).click()
        page.get_by_label("One outlet").select_option(label="The Iron Gull")
        page.get_by_label("Another outlet").select_option(label="The Dockside Worker")
        assert page.url == f"{address}/compare.html?a={GULL}&b={WORKER}"
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("The Iron Gull scored to the right of The Dockside Worker.")
    assert bars(page) == ["The Iron Gull", "The Dockside Worker"]
    courses = page.get_by_role("img").locator(".one:visible").all()
    look = "line => ['stroke', 'strokeDasharray', 'strokeLinecap'].map(name => getComputedStyle(line)[name])"
    for part, differing in ((".line", (0, 1)), (".dot >> nth=0", (0, 2))):
        one, other = (course.locator(part).evaluate(look) for course in courses)
        assert all(one[at] != other[at] for at in differing)
    assert [[course.locator(part).count() for part in (".band", ".lone")] for course in courses] == [[1, 2], [1, 2]]
    events = page.locator("#same-news li:visible").all()
    assert 0 < len(events) <= 5
    assert all(event.locator(".source:visible").count() == 2 for event in events)
    first = events[0].element_handle()
    events[0].locator(".one:visible").first.evaluate("line => line.dataset.day = '2024-01-01'")
    page.get_by_label("One outlet").dispatch_event("change")
    assert first.is_hidden(), "headlines of different days are not set side by side"


def test_the_first_sentence_says_only_what_the_ranges_show(visit, home):
    page = visit("about:blank").page
    ninety, fortnight = "From 9 January to 7 April 2024", "From 25 March to 7 April 2024"
    for a, b, said, chart in (
        (WIRE, GULL, f"{ninety}, Archipelago Wire scored to the left of The Iron Gull.", "90 days"),
        (GULL, HERALD, f"{ninety}, The Iron Gull and Beacon Rock Herald cannot be told apart", "90 days"),
        (LEDGER, WIRE, f"{fortnight}, The Isles Ledger and Archipelago Wire cannot be told apart", "latest"),
        (LEDGER, GULL, "cannot be told apart", "latest"),  # as printed, their ranges touch
        (VOICE, GULL, "which cover only part of 25 March to 7 April 2024, The Saltmarsh Voice scored", "latest"),
        (GULL, SMALL_OUTLET, "Puffin Point Newsletter was not measured from 25 March", "latest"),
        (GONE, GULL, f"{' '.join(HOSTILE)} is no longer among the outlets", "latest"),
        (GULL, GULL, "That is The Iron Gull twice", "90 days"),
        (GULL, "", "Choose an outlet to compare with The Iron Gull", "90 days"),
        (WORKER, HOSTILE[1], "an outlet that we do not have", "latest"),
    ):
        page.goto(compare(home, a=a, b=b))
        expect(page.get_by_role("status")).to_contain_text(said)
        expect(page.locator(":is(#standing, #newest) h2:visible")).to_contain_text(chart)
        assert len(bars(page)) == len({a, b} - {"", HOSTILE[1]})


def test_it_compares_without_scripts(visit, home):
    page = visit(compare(home), java_script_enabled=False).page
    assert len(bars(page)) == 2
    page.get_by_label("One outlet").select_option(label="The Iron Gull")
    page.get_by_label("Another outlet").select_option(label="Archipelago Wire")
    assert bars(page) == ["The Iron Gull", "Archipelago Wire"]
    expect(page.locator("#standing")).to_be_visible()
    expect(page.get_by_role("img").locator(".one:visible")).to_have_count(2)


def test_it_has_no_serious_fault(visit, home):
    assert faults(visit(compare(home, a=GULL, b=VOICE)).page) == []


def test_one_release_gives_two_bars_and_hostile_text_stays_text(visit, published):
    hostile = add_release(published, LATEST, made_hostile)
    names = {rating.outlet: rating.name for rating in edition_in(published).ratings.outlets}
    shutil.rmtree(published.release(PASSING))
    build_site(published)
    assert [each.name for each in (published.site / "releases").glob("2*")] == [hostile.name]
    page = visit(compare(published, a=GULL, b=WORKER), bypass_csp=True).page
    expect(page.get_by_role("status")).to_contain_text(re.compile(f"{names[GULL]}.{re.escape(HOSTILE[0])}"))
    expect(page.locator("#newest .one:visible .range")).to_have_count(2)
    expect(page.locator("#over-time")).to_have_count(0)
    expect(page.locator("#same-news .source:visible").first).to_contain_text(" ".join(HOSTILE))
    assert (page.evaluate("window.ran"), page.locator("main img, main script, main b").count()) == (None, 0)
