"""Rounds of collection against servers on loopback."""

import json
import threading
from datetime import timedelta

import pytest
from feeds import BODY, articles, client, collect, item, numbered, one_outlet, page, polls, rss, sitemap
from fiction import NOW, store
from loopback import serve, wait_until

from tiltmeter_dagster.ingest.collect import pacing, rounds


def minutes(count):
    return NOW + timedelta(minutes=count)


def test_a_round_stores_articles_once_and_one_dead_feed_costs_no_other(cli, empty, server):
    links = server.answer("/story", page()), server.answer("/blank", "<html><body></body></html>")
    feed = server.answer("/feed", rss(item(links[0]), item(links[1], "Blank")))
    feeds = [server.answer("/old", status=301, headers={"Location": feed}), server.answer("/map", sitemap(links[0]))]
    store(empty, "outlets", [{"outlet": "gull", "feed": feeds}, {"outlet": "tern", "feed": server.url("/dead")}])
    for _ in range(2):
        assert "HTTP 404" in cli(empty, "collect", "feeds", "--allow-private").out
    blank, story = articles(empty)
    assert (blank["title"], blank["summary"], blank["body"]) == ("Blank", "In short.", "")
    assert BODY in story["body"]
    assert server.requested.count("/story") == 1
    gull, tern = json.loads(cli(empty, "status", "--json").out)["outlets"]
    assert (gull["unread_pages"], tern["feeds"][0]["state"]) == (1, "down")
    cli(empty, "audit")


def test_private_addresses_need_the_flag(cli, empty, server):
    assert "--allow-private" in cli(one_outlet(empty, server), "collect", "feeds", code=1).err
    assert server.requested == []


def test_healthy_outlets_are_stored_while_another_hangs(empty, server):
    let_go = threading.Event()
    with serve() as hanging:
        hanging.answer("/feed", lambda request: (let_go.wait(), (500, {}, ""))[1])
        feeds = {"a": hanging.url("/feed"), "b": server.answer("/feed", numbered([1]))}
        home = store(empty, "outlets", [{"outlet": name, "feed": feed} for name, feed in feeds.items()])
        (collector := threading.Thread(target=collect, args=[home])).start()
        try:
            wait_until(lambda: articles(home))
            assert [poll.outlet for poll in polls(home)] == ["b"]
        finally:
            let_go.set()
            collector.join()


def test_entries_survive_a_crash_between_poll_and_fetch(empty, server, monkeypatch):
    home = one_outlet(empty, server)
    server.answer("/feed", numbered([1]))
    with monkeypatch.context() as crash, client(home) as web:
        crash.delattr(rounds, "store_spooled")
        with pytest.raises(NameError):
            rounds.collect_feeds(home, web, lambda: NOW)
    server.answer("/feed", numbered([]))
    collect(home, minutes(500))
    assert [each["observed_at"] for each in articles(home)] == ["2024-04-02T12:00:00Z"]


@pytest.mark.parametrize("validator", [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")])
def test_a_feed_that_says_unchanged_for_ever_is_asked_outright_now_and_then(empty, server, validator):
    def stuck(request):
        unchanged = request[validator[1]] == "Tue, 01 Jan 2041 00:00:00 GMT"
        return 304 if unchanged else 200, {validator[0]: "Tue, 01 Jan 2041 00:00:00 GMT"}, numbered(range(published))

    home = one_outlet(empty, server)
    server.answer("/feed", stuck)
    for published in range(1, 5):
        collect(home, minutes(published))
    assert [poll.outcome for poll in polls(home)] == ["read", "unchanged", "unchanged", "read"]
    assert len(articles(home)) == 4


@pytest.mark.parametrize("answer", [{"body": "<!DOCTYPE html><html><p>Are you a robot?</p></html>"}, {"status": 403}])
def test_a_bot_check_is_recorded_as_blocked(empty, server, answer):
    server.answer("/feed", **answer)
    collect(one_outlet(empty, server))
    assert [poll.outcome for poll in polls(empty)] == ["blocked"]


def test_a_quiet_feed_is_polled_less_often_and_a_gap_brings_the_next_poll_sooner(empty, server):
    home = one_outlet(empty, server)
    for minute in range(0, 70, 5):
        server.answer("/feed", numbered(range(10) if minute < 60 else range(20, 30)))
        collect(home, minutes(minute), only_due=True)
    assert [(poll.polled_at[11:16], poll.outcome) for poll in polls(home)] == [
        ("12:00", "read"),
        ("12:10", "read"),
        ("12:30", "read"),
        ("13:00", "gap"),
        ("13:05", "read"),
    ]
    assert pacing.wait_after(polls(home)[2], minutes(60), entries=20, fresh=15) < pacing.LONGEST_WAIT / 2


def test_retry_after_outlasts_the_round(empty, server):
    home = one_outlet(empty, server)
    server.answer("/feed", status=429, headers={"Retry-After": "3600"})
    for minute in (0, 30, 61):
        collect(home, minutes(minute))
    assert server.requested.count("/feed") == 2


def test_one_text_on_many_pages_gives_way_to_the_summary(empty, server):
    wall = page("Diesen Artikel gibt es nur mit Abo. Jetzt vier Wochen lang kostenlos testen, jederzeit beenden.")
    for number in range(3):
        server.answer(f"/politics/{number}", wall)
    server.answer("/feed", numbered(range(3)))
    collect(one_outlet(empty, server))
    assert [(each["summary"], each["body"]) for each in articles(empty)] == [("In short.", "")] * 3


def test_an_aggregators_link_keeps_its_headline_and_counts_for_each_outlet_that_listed_it(empty, server):
    with serve() as aggregator:
        link = aggregator.answer("/rss/articles/CBMiOpaque", "<html><script>go()</script></html>")
        feed = server.answer("/feed", rss(item(link)))
        collect(store(empty, "outlets", [{"outlet": name, "feed": feed} for name in ("gull", "tern")]))
    assert [(each["outlet"], each["title"]) for each in articles(empty)] == [("gull", "Dredging"), ("tern", "Dredging")]


def test_a_sitemap_used_as_a_feed_is_kept_to_its_section(empty, server):
    server.answer("/feed", sitemap(server.url("/2024/politics/a"), server.url("/2024/sport/b")))
    collect(one_outlet(empty, server, section="politics"))
    assert [each["url"] for each in articles(empty)] == [server.url("/2024/politics/a")]
