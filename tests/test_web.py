"""The web client's manners and limits. Every address here is this test's own server on loopback."""

import gzip
import time
from contextlib import closing
from itertools import pairwise

import pytest
from feeds import client
from loopback import serve

from tiltmeter_dagster.ingest.collect import fetching
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.web import WebClient


def refusal(web, url):
    with pytest.raises(FetchFailed) as failure:
        web.get(url)
    return failure.value


def in_turn(*answers):
    remaining = iter(answers)
    return lambda request: next(remaining)


def test_a_redirect_to_a_private_address_is_refused(empty, server, monkeypatch):
    monkeypatch.setattr(fetching, "is_public", lambda address: address == "127.0.0.1")
    with serve("127.0.0.2") as inside, closing(WebClient(empty.settings)) as web:
        start = server.answer("/start", status=302, headers={"Location": inside.answer("/x", "secret")})
        assert "private" in str(refusal(web, start))
    assert ("/start" in server.requested, inside.requested) == (True, [])


def test_a_name_that_turns_private_after_it_was_checked_is_refused(empty, server, monkeypatch):
    monkeypatch.setattr(fetching, "resolve", lambda host: ["looks public"])
    monkeypatch.setattr(fetching, "is_public", lambda address: address == "looks public")
    with closing(WebClient(empty.settings)) as web:
        assert "private" in str(refusal(web, server.answer("/x", "secret")))
    assert server.requested == []


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1", "10.1.2.3", "100.64.0.1", "fe80::1"])
def test_what_counts_as_private(address):
    assert not fetching.is_public(address)


def trickle():
    for _ in range(200):
        time.sleep(0.05)
        yield b" "


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"body": gzip.compress(b" " * 2_000_000), "headers": {"Content-Encoding": "gzip"}}, "larger than"),
        ({"body": b" " * 2_000_000}, "larger than"),
        ({"body": trickle()}, "slower than"),
        ({"status": 302, "headers": {"Location": "/x"}}, "redirects"),
        ({"status": 302, "headers": {"Location": "ftp://127.0.0.1/x"}}, "only http"),
    ],
)
def test_limits(empty, server, answer, message):
    with client(empty, max_response_megabytes=1, request_seconds=2) as web:
        assert message in str(refusal(web, server.answer("/x", **answer)))


def test_it_says_who_it_is_and_reads_gzip_at_an_accented_address(empty, server):
    def echo(request):
        return 200, {"Content-Encoding": "gzip"}, gzip.compress(request["User-Agent"].encode())

    server.answer("/h%C3%B4tel", echo)
    with client(empty, contact="desk@gull.example") as web:
        agent = web.get(server.url("/hôtel")).content.decode()
    assert agent.startswith("tiltmeter/")
    assert "desk@gull.example" in agent


def test_robots_rules_go_by_longest_match_and_hold_after_a_redirect(empty, server):
    server.answer("/robots.txt", "User-agent: *\nDisallow: /news\nAllow: /news/*/open\n")
    closed = server.answer("/news/1", "no")
    with client(empty) as web:
        assert web.get(server.answer("/news/1/open", "yes")).content == b"yes"
        assert refusal(web, server.answer("/go", status=301, headers={"Location": closed})).outcome == "blocked"
    assert server.requested == ["/robots.txt", "/news/1/open", "/go"]


@pytest.mark.parametrize(("status", "fetched"), [(403, True), (500, False)])
def test_a_missing_robots_file_allows_and_a_broken_one_forbids(empty, server, status, fetched):
    server.answer("/robots.txt", status=status)
    with client(empty) as web:
        refusal(web, server.url("/x"))
    assert ("/x" in server.requested) == fetched


def test_passing_failures_are_retried_and_lasting_ones_are_not(empty, server):
    with client(empty) as web:
        assert web.get(server.answer("/x", in_turn((503, {}, ""), (500, {}, ""), (200, {}, "ok")))).content == b"ok"
        refusal(web, server.answer("/gone", status=410))
        refusal(web, server.answer("/broken", status=500))
    assert (server.requested.count("/gone"), server.requested.count("/broken")) == (1, 3)


def test_the_pace_and_a_short_retry_after_are_kept(empty, server):
    arrivals = []

    def busy_once(request):
        arrivals.append(time.monotonic())
        return (429, {"Retry-After": "1"}, "") if len(arrivals) == 1 else (200, {}, "ok")

    with client(empty, host_pause_seconds=0.2) as web:
        for _ in range(2):
            web.get(server.answer("/x", busy_once))
    after_refusal, after_answer = (later - earlier for earlier, later in pairwise(arrivals))
    assert after_refusal >= 1
    assert after_answer >= 0.2


@pytest.mark.parametrize("retry_after", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_quiets_the_whole_host(empty, server, retry_after):
    with client(empty) as web:
        assert refusal(web, server.answer("/x", status=429, headers={"Retry-After": retry_after})).retry_after >= 3600
        assert "asked us to wait" in str(refusal(web, server.answer("/y", "ok")))
    assert server.requested == ["/robots.txt", "/x"]
