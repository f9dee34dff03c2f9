"""Telling "published nothing" from "we could not look"."""

import json
from dataclasses import replace
from datetime import date, timedelta

import dagster as dg
import pytest
from feeds import collect, numbered, one_outlet, sitemap
from fiction import NOW, PASSING, article_rows, dates, import_fiction, outlet_rows, store
from graph import materialise
from releasing import released

from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.completeness.health import outlet_health
from tiltmeter_dagster.ingest.completeness.report import Capture, outlet_days
from tiltmeter_dagster.ingest.completeness.spells import feed_spells, span
from tiltmeter_dagster.ingest.completeness.watch import watch_of
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus.records import Article, Payload, Poll
from tiltmeter_dagster.store.corpus.store import append, open_corpus

START = span(PASSING)[0]
HOUR = timedelta(hours=1)
OUTCOMES = {"n": ("read", 2), "q": ("read", 0), "g": ("gap", 20), "d": ("down", 0), "b": ("blocked", 0)}


def hourly(script, outlet="gull", feed="feed"):
    """A poll an hour: news, quiet, gap, down, blocked, or a space for none."""
    return [
        Poll(outlet, feed, timestamp(START + hour * HOUR), "feed", outcome, 600, "HTTP" * (letter in "db"), 20, fresh)
        for hour, letter in enumerate(script)
        if letter != " "
        for outcome, fresh in [OUTCOMES[letter]]
    ]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("nn" + "q" * 60 + "n", []),
        ("nng", [(1, 2, "probable gap", True)]),
        ("nddn", [(0, 3, "down", False)]),
        ("nbbg", [(0, 3, "blocked", True)]),
        ("n   g", [(0, 4, "not polled", True)]),
        ("nndd", [(1, 4, "down", True)]),
        ("nn" + "q" * 80, [(1, 82, "frozen", True)]),
        ("nn" + "q" * 80 + "g", [(1, 82, "frozen", True)]),
        ("nn" + "q" * 80 + "n", [(1, 82, "frozen", False)]),
    ],
)
def test_spells(script, expected):
    spells = feed_spells(hourly(script))
    assert [((s.start - START) / HOUR, (s.end - START) / HOUR, s.cause, s.lost) for s in spells] == expected


def with_polls(home, polls):
    with open_corpus(home.corpus_file) as corpus:
        append(corpus, polls, NOW)


def test_each_day_says_whether_we_could_look(empty):
    home = store(empty, "outlets", [{"outlet": "gull"}, {"outlet": "archive"}])
    with_polls(home, hourly("n" * 25 + "q" * 24 + "d" * 23 + "g"))
    with_polls(home, [Article("gull", "u", timestamp(START), Payload("t"), "feed:")])
    with open_corpus(home.corpus_file) as corpus:
        days = outlet_days(corpus, home.panel, Window.ending(date(2024, 3, 6), 3), NOW)
        assert [(day.outlet, day.state, day.hours_unseen, day.causes) for day in days][2:] == [
            ("archive", "not measured", None, ""),
            ("gull", "seen", 0, ""),
            ("gull", "published nothing", 0, ""),
            ("gull", "could not look", 24, "down"),
        ]


def test_a_swapped_feed_leaves_no_spell_and_later_polls_change_nothing(empty):
    with_polls(empty, hourly("n" * 100) + hourly(" " * 100 + "n" * 236, feed="new"))
    with open_corpus(empty.corpus_file) as corpus:
        before = watch_of(corpus, ["gull"], PASSING)
        append(corpus, hourly(" " * 336 + "ddg", feed="new"), NOW)
        assert watch_of(corpus, ["gull"], PASSING) == before
    assert (before.watched_share, before.outlets["gull"].unseen) == (1, [])


def collected(scored_once, root, scripts, usual="n" * 336):
    """The fictional articles, as if they had come from feeds that were polled like this."""
    home = import_fiction(root, articles=[])
    home.vectors_file.write_bytes(scored_once.vectors_file.read_bytes())
    for outlet in (row["outlet"] for row in outlet_rows()):
        with_polls(home, hourly(scripts.get(outlet, usual), outlet))
    texts = ((row, Payload(row["title"], row["summary"], row["body"])) for row in article_rows())
    with_polls(home, [Article(row["outlet"], row["url"], row["observed_at"], text, "feed:") for row, text in texts])
    return home


def test_an_outlet_unseen_for_too_long_is_not_measured_and_a_shorter_outage_is_no_skip(cli, scored_once, tmp_path):
    scripts = {"fictional-freeholder": "n" * 168 + "b" * 168, "fictional-iron-gull": "n" + "d" * 72 + "g" + "n" * 262}
    home = collected(scored_once, tmp_path / "home", scripts)
    ratings = {
        each["outlet"]: each for each in json.loads(cli(home, "score", *dates(PASSING), "--json").out)["outlets"]
    }
    assert ratings["fictional-freeholder"]["score"] is None
    assert "unseen for 50% of the window (blocked)" in ratings["fictional-freeholder"]["reason"]
    assert ratings["fictional-iron-gull"]["unseen_share"] == pytest.approx(73 / 336, abs=1e-4)
    matrix = evaluate(home, PASSING)[steps.coverage_matrix]
    unseen = {outlet for outlet, row in zip(home.panel.ids, matrix.blind, strict=True) if row.any()}
    assert unseen == set(scripts)


def test_a_window_that_was_mostly_unwatched_is_scored_but_not_released(cli, scored_once, tmp_path):
    home = collected(scored_once, tmp_path / "home", {}, usual=" " * 200 + "n" * 136)
    assert "Feeds were watched for 40% of the window" in cli(home, "publish", *dates(PASSING), code=3).err
    assert released(home) == []


def test_dead_and_frozen_feeds_and_sudden_drops_show_in_the_checks(empty):
    scripts = {"dead": "n" * 200 + "d" * 40, "frozen": "n" * 100 + "q" * 140, "well": "n" * 240}
    home = store(empty, "outlets", [{"outlet": name, "feed": "https://fictional.example/"} for name in scripts])
    usual = Article("well", "", "", Payload("t"), "feed:")
    for name, script in scripts.items():
        with_polls(home, hourly(script, name, "https://fictional.example/"))
    with_polls(home, [replace(usual, url=str(n), observed_at=timestamp(START + n * HOUR)) for n in range(216)])
    now = START + 240 * HOUR
    assert [outlet.feed_states for outlet in outlet_health(home, now)] == ["dead", "frozen", "ok"]
    assert outlet_health(home, now - 24 * HOUR)[2].sudden_drop is None
    past_day = Window.ending(START.date(), 1)
    result = materialise(home, past_day, dg.AssetSelection.assets("raw_feeds", "payloads"), now=now)
    troubles = {
        check.check_name: len(check.metadata["troubles"].records) for check in result.get_asset_check_evaluations()
    }
    assert troubles == {"feeds_are_alive": 2, "no_sudden_drop": 1}


def test_capture_is_the_share_of_the_sitemaps_section_that_the_feed_showed(empty, server):
    server.answer("/feed", numbered(range(3)))
    links = [server.url(f"/politics/{number}/") for number in range(4)] + [server.url("/sport/1")]
    home = one_outlet(empty, server, sitemap=server.answer("/map", sitemap(*links)))
    collect(home)
    (health,) = outlet_health(home, NOW)
    assert (health.sitemap_capture, health.articles) == (Capture("/politics/", listed=4, captured=3), 3)
