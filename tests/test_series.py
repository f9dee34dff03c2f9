"""The series measures on a home: seen days, topics, and the entry point."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from fiction import store
from timelines import DAYS, OUTLETS, PERIOD, SUBJECTS, last_days, measured, outcomes, stories_on

from tiltmeter_dagster.analyses.measures.over_time import topic_counts
from tiltmeter_dagster.analyses.measures.over_time.seen_days import archive_gaps, seen_days
from tiltmeter_dagster.analyses.measures.over_time.topic_names import names_an_outlet
from tiltmeter_dagster.analyses.measures.series import series_data, series_measures
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.store.corpus.records import Poll
from tiltmeter_dagster.store.corpus.store import append, open_corpus

WINDOW = Window.ending(PERIOD.end, 14)
NOW = datetime(2024, 7, 1, tzinfo=UTC)
BURST = last_days(21)[:7]


def measure_series(home, window):
    return series_measures.compute(home, window).measures


def home_with(root, rows):
    return store(store(Home.at(root), "outlets", OUTLETS), "articles", rows)


def news(days=63):
    """Ferries burst for a week, orchards are steady, and the glacier is over in a few days."""
    dice, rows = np.random.default_rng(0), []
    for day in last_days(days):
        rows += stories_on("ferry", day, 8 if day in BURST else 1, OUTLETS, dice)
        rows += stories_on("orchard", day, 3, OUTLETS, dice)
        rows += stories_on("glacier", day, 4 * (day in last_days(5)), OUTLETS, dice)
    # Everyone credits one outlet.
    return [row | {"title": row["title"] + " Puffin" * ("/orchard/" in row["url"])} for row in rows]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return home_with(tmp_path_factory.mktemp("series"), news())


@pytest.fixture(scope="module")
def results(home):
    return {each.measure.name: each for each in measure_series(home, WINDOW)}


def test_topics_are_lasting_subjects_named_by_their_own_words(results):
    orchard, ferry = results["bursts"].tables[1].findings
    for topic, subject in ((orchard, "orchard"), (ferry, "ferry")):
        own = [row for row in news() if f"/{subject}/" in row["url"]]
        assert len(set(topic.subject.split(", ")) & set(SUBJECTS[subject])) == 4
        assert topic.details["typical_headline"] in {row["title"] for row in own}
        assert 0.9 * len(own) <= topic.n <= len(own)


def test_a_busy_outlets_habit_is_no_part_of_a_name(tmp_path):
    dice, days = np.random.default_rng(0), last_days(42)
    shared = [row for day in days for row in stories_on("orchard", day, 1, OUTLETS, dice)]
    own = [row for day in days for row in stories_on("orchard", day, 12, OUTLETS[:1], dice)]
    # One word beside ever new ones is not cut as boilerplate.
    own = [row | {"url": f"{row['url']}/own", "summary": f"scrumptious {at}"} for at, row in enumerate(own)]
    topics = series_data(home_with(tmp_path, shared + own), WINDOW).topics
    assert topics
    assert not any("scrumptious" in topic.name for topic in topics)


def test_a_burst_is_found_from_the_articles(results):
    (burst,) = measured(results["bursts"].tables[0])
    assert (burst.details["first_day"], burst.details["last_day"]) == (str(BURST[0]), str(BURST[-1]))
    assert outcomes(results["lead_lag"].tables[0]) == [("not measured", 9)]
    assert outcomes(results["precedence"].tables[0]) == [("none found", 12)]


def test_the_order_of_import_changes_no_byte(results, tmp_path):
    random.Random(1).shuffle(rows := news())
    again = measure_series(home_with(tmp_path, rows), WINDOW)
    assert list(map(documents.compact, again)) == list(map(documents.compact, results.values()))


@pytest.mark.parametrize(
    ("word", "is_named"), [("Gull", True), ("GullNews", True), ("Tern", True), ("Skua", True), ("Ferry", False)]
)
def test_an_outlet_is_known_by_its_name_its_id_and_its_domain(word, is_named):
    outlets = [Outlet(outlet="fictional-skua", name="Daily Tern", domain="www.thegullnews.example")]
    assert names_an_outlet(word, outlets) == is_named


def test_a_young_corpus_gives_its_counts_without_looking_for_topics(tmp_path, monkeypatch):
    monkeypatch.delattr(topic_counts, "topics_of")
    found = {
        each.measure.name: outcomes(each.tables[0]) for each in measure_series(home_with(tmp_path, news(49)), WINDOW)
    }
    assert found == {
        "bursts": [("not measured", 7)],
        "drift": [("not measured", 0)] * 3,
        "lead_lag": [("not measured", 7)],
        "precedence": [("not measured", 49)],
    }


def test_an_empty_home_measures_nothing(empty):
    found = measure_series(empty, WINDOW)
    assert {(each.first_day, each.last_day) for each in found} == {(str(PERIOD.start), str(PERIOD.end))}
    assert {outcome for each in found for outcome in outcomes(each.tables[0])} == {("not measured", 0)}


def test_a_window_longer_than_half_a_year_is_the_period(empty):
    data = series_data(empty, longer := Window.ending(PERIOD.end, 200))
    assert (data.period, len(data.weeks), data.weeks[-1]) == (longer, 28, Window.ending(PERIOD.end, 7))


@pytest.mark.parametrize("title", ["", "The same headline"])
def test_articles_without_words_of_their_own_make_no_fault(tmp_path, title):
    rows = [row | {"title": title or "1", "summary": ""} for row in news()[::3]]
    found = {each.measure.name: each for each in measure_series(home_with(tmp_path, rows), WINDOW)}
    assert outcomes(found["bursts"].tables[0]) == [("not measured", 9)]


def test_an_archive_is_unseen_before_its_first_article_after_its_last_and_in_a_hole(tmp_path):
    days = last_days(40)[:15] + last_days(40)[17:30]
    rows = [row for day in days for row in stories_on("ferry", day, 12, OUTLETS[:1], np.random.default_rng(0))]
    seen = series_data(home_with(tmp_path, rows), WINDOW).seen
    assert [day for day, was_seen in zip(PERIOD.days, seen[0], strict=True) if was_seen] == days
    assert not seen[1:].any()


@pytest.mark.parametrize(
    ("rate", "gap", "share_kept"),
    [(40, range(50, 51), 0), (40, range(50, 51), 0.2), (5, range(50, 60), 0), (60, range(60, DAYS), 0.15)],
)
def test_a_hole_or_a_trickle_in_an_archive_is_a_gap(rate, gap, share_kept):
    rates = np.where(np.isin(np.arange(DAYS), gap), rate * share_kept, rate)
    found = set(np.flatnonzero(archive_gaps(np.random.default_rng(0).poisson(rates))))
    assert set(gap) <= found
    assert len(found) <= len(gap) + 7


@pytest.mark.parametrize("week", [[0.3] * 7, [2] * 7, [40, 40, 40, 40, 40, 0, 0]])
def test_a_small_outlets_empty_days_and_a_free_weekend_are_quiet(week):
    assert not archive_gaps(np.random.default_rng(0).poisson(np.resize(week, DAYS))).any()


def test_a_flood_does_not_make_gaps_of_the_other_weeks():
    rates = np.where(np.arange(DAYS) // 28 == 3, 200, 20)
    assert not archive_gaps(np.random.default_rng(0).poisson(rates)).any()


@pytest.mark.parametrize("days_alike", [1, 7])
def test_an_erratic_outlets_thin_days_are_quiet(days_alike):
    dice = np.random.default_rng(0)
    assert not archive_gaps(dice.poisson(np.repeat(dice.uniform(5, 60, DAYS // days_alike), days_alike))).any()


def test_polls_tell_a_quiet_day_from_an_unseen_one(empty):
    start = datetime(2024, 6, 17, tzinfo=UTC)
    polls = []
    for hour in range(14 * 24):
        day, moment = hour // 24, timestamp(start + timedelta(hours=hour))
        poll = Poll("fictional-a", "https://a.example/", moment, "feed", "read", 3600, entries=20, fresh=1)
        if day == 2:  # nothing new
            poll = replace(poll, outcome="unchanged", fresh=0)
        elif (day == 4 and 2 < hour % 24 < 12) or (day == 6 and 2 < hour % 24 < 12) or 9 * 24 + 5 < hour < 11 * 24 + 5:
            poll = replace(poll, outcome="down", problem="HTTP 503")
        elif hour == 4 * 24 + 12:  # the feed has moved on, so articles were lost. After the other outages it has not
            poll = replace(poll, fresh=20)
        polls.append(poll)
    with open_corpus(empty.corpus_file) as corpus:
        append(corpus, polls, NOW)
        _, seen = seen_days(corpus, ["fictional-a", "fictional-b"], PERIOD)
    assert np.flatnonzero(~seen[0, -14:]).tolist() == [4, 9, 10, 11]
    assert not seen[0, :-14].any()
    assert not seen[1].any()
