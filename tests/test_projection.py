"""`doctor` projects each outlet's window from fictional feeds, and says whether the gate can be met."""

from datetime import timedelta

import pytest
from feeds import BODY, client, item, page, poll_for_days, rss
from fiction import NOW, store

from tiltmeter_dagster.orchestration.doctor import examine_outlets

GATE = "The gate's count of outlets"


def feed(server, name, hours_old, with_pages=0):
    """`hours_old` gives each item's age, or None for no date."""
    items = []
    for n, hours in enumerate(hours_old):
        dated = "" if hours is None else f"<pubDate>{(NOW - timedelta(hours=hours)).isoformat()}</pubDate>"
        items.append(item(f"/story/{name}/{n}", "Dredging", dated, BODY[:60]))
        if n < with_pages:
            server.answer(f"/story/{name}/{n}", page(f"{BODY} This is report {n}."))
    return server.answer(f"/{name}", rss(*items))


def findings(home):
    with client(home) as web:
        return {finding.subject: finding for finding in examine_outlets(home, web, NOW)}


@pytest.mark.parametrize(
    ("hours_old", "expected", "is_note"),
    [
        (range(1, 21), "about 336 articles in 14 days", False),
        ([*range(1, 19), 2000, 9000], "about 336 articles", False),  # two pinned items
        (range(30, 601, 30), "about 11 articles", True),
        ([None] * 20, "no dates", True),
        (range(100, 120), "no feed that works", True),  # frozen
    ],
)
def test_the_pace_is_read_from_the_items_dates(empty, server, hours_old, expected, is_note):
    home = store(empty, "outlets", [{"outlet": "gull", "feed": feed(server, "gull", hours_old, with_pages=1)}])
    found = findings(home)["gull"]
    assert expected in found.detail and found.is_note == is_note


def test_the_share_with_bodies_is_tried_and_an_item_in_two_feeds_counts_once(empty, server):
    first = feed(server, "gull", range(1, 6), with_pages=2)
    second = server.answer("/again", server.answers["/gull"][2])
    home = store(empty, "outlets", [{"outlet": "gull", "feed": address} for address in (first, second)])
    detail = findings(home)["gull"].detail
    assert "about 336 articles" in detail and "40% with bodies (2 of 5 tried; HTTP 404)" in detail


def test_what_was_collected_counts_for_more_than_the_dates(empty, server):
    home = store(empty, "outlets", [{"outlet": "gull", "feed": feed(server, "gull", range(1, 21))}])
    poll_for_days(home, {"gull": 1}, NOW, days=10)
    assert "about 14 articles in 14 days, by what was collected" in findings(home)["gull"].detail


@pytest.mark.parametrize(
    ("thin", "undated", "unverified", "verdict"),
    [
        (2, 0, [0], "it can be met, with 0 to spare. 18 of 20"),
        (
            3,
            0,
            [],
            "it cannot be met. 17 of 20 outlets are projected to reach 20 articles, and it needs 18. Short: o00",
        ),
        (2, 1, [], "it is too early to tell"),
        (2, 0, [19], "it can be met once more values are verified"),
    ],
)
def test_the_gate_needs_18_of_20_with_both_articles_and_values(empty, server, thin, undated, unverified, verdict):
    ages = [[48, 200]] * thin + [[None]] * undated + [[1]] * (20 - thin - undated)
    outlets = [{"outlet": f"o{n:02}", "feed": feed(server, n, own)} for n, own in enumerate(ages)]
    values = [
        {"outlet": f"o{n:02}", "rater": rater, "value": 0, "source": "fictional", "retrieved": "2024-01-01"}
        | {"verified": n not in unverified}
        for n in range(20)
        for rater in ("allsides", "adfontes")
    ]
    found = findings(store(store(empty, "outlets", outlets), "ratings", values))[GATE]
    assert found.detail.startswith(verdict) and found.ok == ("spare" in verdict)
