"""Events on fictional news, with the real model: grouping, politics, lasting ids, and the tables of them."""

import csv
import io
import json
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from fastapi.testclient import TestClient
from fiction import PASSING
from hypothesis import given
from hypothesis import strategies as st
from newsroom import Piece, window_of
from reading_pages import edition_in, text, tree
from scipy import sparse

from tiltmeter_dagster import api
from tiltmeter_dagster.core.versions import METHOD_VERSION
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.events.finding import find_events
from tiltmeter_dagster.events.grouping import group_into_events
from tiltmeter_dagster.events.terms import unit_rows
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.graph import Graph
from tiltmeter_dagster.pipeline.history import keep_record, link_events, record_of
from tiltmeter_dagster.pipeline.lasting_ids import named_events
from tiltmeter_dagster.site.pages import render_pages
from tiltmeter_dagster.site.server.app import build_app
from tiltmeter_dagster.store.listing import ScoredWindow, named
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters

# By day. Everything here is invented.
ARREST = [
    (4, "Leaks publisher Corvin Dravencott arrested at the Orrowick embassy"),
    (4, "Police drag Corvin Dravencott from embassy after asylum ends"),
    (5, "Why the Orrowick embassy gave up Dravencott"),
    (5, "Dravencott faces extradition after embassy arrest"),
]
PRESIDENT = [
    (4, "President Marrowgate vetoes the ferry subsidy bill"),
    (4, "President Marrowgate fires her defence minister"),
    (5, "President Marrowgate to meet foreign leaders at trade summit"),
]
OTHER = [
    (4, "Snowstorm closes schools across the northern isles"),
    (4, "A harbor restaurant wins a prize for its oysters"),
    (5, "The dragon television series returns for a final season"),
    (5, "Tidewick beats Saltmarsh in the football cup final"),
]


@pytest.fixture(scope="module")
def found(scored_once):
    """Each headline begins in a cluster of its own, among the fictional fortnight's."""
    whole, news = evaluate(scored_once, PASSING), [*ARREST, *PRESIDENT, *OTHER]
    readings = [*(Reading(title, "") for _, title in news), *whole[steps.blind_read].articles[::5]]
    meanings = whole.texts.vectors.vectors(whole.method.embedding_model, [each.passage(40) for each in readings])
    days = [day for day, _ in news] + [0] * (len(readings) - len(news))
    manifest = window_of([], alone=[Piece("abc"[at % 3], 24 * day) for at, day in enumerate(days)]).manifest
    return find_events(manifest, readings, meanings, Clusters(np.arange(len(readings))), whole.method)


def test_angles_on_one_arrest_are_one_event_and_a_president_is_none(found):
    event_of = found.event_of_article()
    assert len(set(event_of[:4])) == 1
    assert len(set(event_of[:11])) == 1 + len(PRESIDENT) + len(OTHER)


def test_weather_food_television_and_sport_are_not_politics(found):
    assert [found.events[event].political for event in found.event_of_article()[4:11]] == [True] * 3 + [False] * 4


@pytest.mark.parametrize(
    ("size", "cosine", "days", "one"), [(1, 0.6, 0, True), (1, 0.6, 9, False), (11, 0.5, 0, False), (12, 0.5, 0, True)]
)
def test_groups_merge_on_the_same_days_and_large_ones_sooner(size, cosine, days, one):
    vectors = np.array([[1, 0], [cosine, (1 - cosine**2) ** 0.5]]).repeat(size, axis=0)
    clusters = np.arange(2).repeat(size)
    assert (group_into_events(clusters, sparse.csr_array(vectors), vectors, clusters * days).max() == 0) == one


@given(st.integers(1, 40), st.integers(0, 2**32))
def test_no_cluster_is_split_and_the_order_of_the_articles_does_not_matter(count, seed):
    dice = np.random.default_rng(seed)
    vectors, days = unit_rows(dice.random((count, 6)) ** 4), dice.integers(14, size=count)
    clusters, order = np.unique(dice.integers(count, size=count), return_inverse=True)[1], dice.permutation(count)
    events = group_into_events(clusters, sparse.csr_array(vectors), vectors, days)
    assert len(set(zip(clusters, events, strict=True))) == clusters.max() + 1
    assert (np.diff(np.bincount(events)) <= 0).all()
    again = group_into_events(clusters[order], sparse.csr_array(vectors[order]), vectors[order], days[order])
    assert (again == events[order]).all()


def test_with_another_embedding_model_nothing_is_called_political_or_absent(published_once):
    whole, base = evaluate(published_once, PASSING), edition_in(published_once)
    other = whole.method.embedding_model.model_copy(update={"weights_sha256": "0" * 64})
    method = whole.method.model_copy(update={"embedding_model": other})
    changed = whole.variant(method, meaning_vectors=whole[steps.meaning_vectors])
    events = changed[steps.news_events]
    assert {(event.political, event.search) for event in events.events} == {(None, None)}
    pages = render_pages(replace(base, events=events, evidence=changed[steps.outlet_evidence]))
    assert "Not measured: politics and absences" in text(pages["blindspots.html"])
    assert len(tree(pages["stories.html"]).xpath("//*[@id='events']//li")) == len(events.shared())


def test_an_event_keeps_its_id_in_a_later_window(cli, scored):
    cli(scored, "score", "--end", PASSING.end + timedelta(days=3))
    first, later = (api.load(folder).events() for folder in sorted(scored.drafts.iterdir())[:2])
    both = first.merge(later, on=["outlet", "url"])
    assert len(both) > 300
    assert (both.event_x == both.event_y).mean() > 0.9


def test_an_event_that_outlasts_a_window_keeps_its_id_whatever_the_order_and_past_an_earlier_versions_record(scored):
    record = record_of(scored, named(scored, PASSING.snapshot_id))
    windows = [Window.ending(date(2020, 1, day), 14) for day in (14, 20, 21, 28)]
    for window, articles in zip(windows, ("abcdef", "", "fghijk", "klmnop"), strict=True):
        events = named_events([[*articles]], []) if articles else {}  # as if each had finished first
        keep_record(
            scored, replace(record, ratings=replace(record.ratings, snapshot_id=window.snapshot_id), events=events)
        )

    def ids():
        return [
            name
            for each in windows
            for name in record_of(scored, ScoredWindow(each, 1, scored.draft(each), False)).events
        ]

    first, *later = ids()
    assert first not in later
    link_events(scored, windows[1:])
    assert ids() == [first] * 3


@pytest.mark.parametrize(("table", "key"), [("events", "articles"), ("absences", "absences")])
def test_the_command_and_both_apis_give_the_same_rows_for_a_release_and_its_draft(cli, published_once, table, key):
    home, name = published_once, PASSING.snapshot_id
    lines = cli(home, "export", table, "--snapshot", name, "--format", "jsonl").out.splitlines()
    rows, frame = list(map(json.loads, lines)), getattr(api.load(home.release(PASSING)), table)()
    assert rows and [*zip(frame.event, frame.outlet, strict=True)] == [(row["event"], row["outlet"]) for row in rows]
    assert frame.equals(getattr(api.load(home.draft(PASSING)), table)())
    assert TestClient(build_app(home.root)).get(f"/{table}/{name}?limit=5000").json()[key] == rows


def test_every_article_has_a_row_and_every_story_one_event(cli, published_once):
    printed = cli(published_once, "export", "events", "--snapshot", PASSING.snapshot_id).out
    rows, edition = list(csv.DictReader(io.StringIO(printed))), edition_in(published_once)
    assert sorted(row["url"] for row in rows) == sorted(entry.url for entry in edition.manifest.articles)
    assert len({(row["story"], row["event"]) for row in rows if row["story"]}) == len(edition.stories)
    assert {row["political"] for row in rows if "comet" in row["title"].lower()} == {"false"}
    assert {row["political"] for row in rows if "voter suppression" in row["title"].lower()} == {"true"}


def test_the_table_of_absences_has_just_those_that_the_pages_and_the_evidence_state(published_once):
    release, edition = published_once.release(PASSING), edition_in(published_once)
    ids = json.loads((release / "event_ids.json").read_text())["ids"]
    stated = {
        (ids[int(page.stem)], link.removeprefix("../outlets/").removesuffix(".html"))
        for page in (release / "events").iterdir()
        for link in tree(page).xpath("//h2[starts-with(@id, 'absent')]/following-sibling::dl[1]/dt/a/@href")
    }
    absences = api.load(release).absences()
    assert stated == set(zip(absences.event, absences.outlet, strict=True))
    assert set(absences.claim) == {"not in this archive"}
    skipped = {
        (ids[edition.event_of_story[each.story].number], outlet)
        for outlet, own in edition.evidence.outlets.items()
        for each in own.skipped
    }
    assert skipped and skipped <= stated


def test_no_score_follows_from_events():
    assert steps.news_events.name not in Graph(METHOD_VERSION).behind(steps.ratings.name)
