"""`refetch` against a fictional publisher on loopback, and `compare` between two collectors."""

import json
from dataclasses import replace

import numpy as np
import pytest
from feeds import client
from ferry_story import PARAGRAPHS, SUMMARY, TEXT, TITLE, WALLS, html
from fiction import NOW, PASSING, article_rows, dates, import_fiction
from loopback import NO_WAITING
from releasing import forge_array

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.field_hashes import hash_fields
from tiltmeter_dagster.ingest.collect.pages import visit
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import append, open_corpus

NAMES = ("same", "retitled", "new-lede", "new-end", "deleted", "moved", "down", "walled-1", "walled-2", "walled-3")
OPENING = "The fictional harbour board met to discuss the dredging of the channel at length. " * 4


def page(name, title=None, opening=OPENING, end="It will meet again."):
    head = f"<title>{title or name} | The Gull</title><meta name='description' content='About {name}'>"
    return f"<html><head>{head}</head><body><article><p>On {name}: {opening}</p><p>{end}</p></article></body></html>"


def listed(home, articles, outlets=("gull",), window=PASSING):
    """Stores the articles, and writes the two files of a release that list them."""
    with open_corpus(home.corpus_file) as corpus:
        append(corpus, articles, NOW)
        manifest = manifest_for(corpus, Panel(outlets=[Outlet(outlet=each) for each in outlets]), window)
        fields = hash_fields(corpus, (entry.sha256 for entry in manifest.articles))
    (home.root / "manifest.json").write_bytes(documents.readable(manifest))
    (home.root / "fields.json").write_bytes(documents.readable(fields))
    return home.root


def article(url, title, summary="", body="", outlet="gull", day=10):
    return Article(outlet, url, f"2024-03-{day:02}T10:00:00Z", Payload(title, summary, body), "test")


@pytest.fixture
def collected(empty, server):
    with client(empty) as web:
        found = (article(server.answer(f"/{name}", page(name)), name, f"About {name}") for name in NAMES)
        return listed(empty, [visit(web, each).article for each in found])


def outcomes(printed):
    return {
        each["url"].rpartition("/")[2]: (
            each["status"],
            [name for name, state in each["fields"].items() if state == "edited"],
        )
        for each in json.loads(printed)["articles"]
    }


def test_each_article_is_reported_field_by_field(cli, empty, server, collected):
    server.answer("/retitled", page("retitled", title="A new headline"))
    server.answer("/new-lede", page("new-lede", opening=OPENING.replace("met", "quarrelled")))
    server.answer("/new-end", page("new-end", end="A correction was added."))
    server.answer("/deleted", status=410)
    server.answer("/moved", status=301, headers={"Location": server.answer("/", page("home"))})
    server.answer("/down", status=500)
    for name in NAMES[-3:]:
        server.answer(f"/{name}", page("members only", title=name))
    printed = cli(empty, "refetch", collected, "--allow-private", "--json").out
    assert outcomes(printed) == {
        "same": ("same", []),
        "retitled": ("edited", ["title"]),
        "new-lede": ("edited", ["lede", "body"]),
        "new-end": ("edited", ["body"]),
        **dict.fromkeys(["deleted", "moved"], ("gone", [])),
        **dict.fromkeys(["down", *NAMES[-3:]], ("unreachable", [])),
    }
    assert [set(each["fields"].values()) for each in json.loads(printed)["articles"] if each["status"] == "same"] == [
        {"same"}
    ]
    assert f"edited {server.url('/new-lede')}: lede, body" in cli(empty, "refetch", collected, "--allow-private").out


def verdict(cli, home, server, stored, markup, **details):
    url = server.answer("/1", markup)
    release = listed(home, [replace(article(url, TITLE, SUMMARY, stored), **details)])
    return outcomes(cli(home, "refetch", release, "--allow-private", "--json").out)["1"]


@pytest.mark.parametrize("wall", ["members, after the opening", "long consent, alone", "another article"])
def test_one_wall_alone_is_no_edit(cli, empty, server, wall):
    assert verdict(cli, empty, server, TEXT, WALLS[wall]) == ("unreachable", [])


def test_a_paragraph_that_earlier_versions_cut_is_no_edit(cli, empty, server):
    markup = html(["Register of Wills Petra Oxenbarrow certified the count.", *PARAGRAPHS])
    assert verdict(cli, empty, server, TEXT, markup) == ("same", [])


@pytest.mark.parametrize(("read_at", "expected"), [("/feed", ("same", [])), ("/1", ("edited", ["lede", "body"]))])
def test_a_page_that_differs_from_the_feeds_text_is_no_edit(cli, empty, server, read_at, expected):
    markup = html([SUMMARY, *PARAGRAPHS])
    assert verdict(cli, empty, server, TEXT, markup, provenance="feed:/feed", page_url=read_at) == expected


def test_without_field_hashes_it_claims_no_more_than_it_can_tell(cli, empty, server, collected):
    (collected / "fields.json").unlink()
    server.answer("/new-end", page("new-end", end="A correction was added."))
    report = json.loads(cli(empty, "refetch", collected / "manifest.json", "--allow-private", "--json").out)
    bodies = {each["url"]: each["fields"]["body"] for each in report["articles"]}
    assert (bodies[server.url("/same")], bodies[server.url("/new-end")]) == ("same", "unchecked")


def test_a_sample_can_be_drawn_again_and_private_addresses_need_leave(cli, empty, server, collected):
    server.requested.clear()
    first = cli(empty, "refetch", collected, "--sample", 3, "--json").out
    assert (list(outcomes(first).values()), server.requested) == ([("unreachable", [])] * 3, [])
    again = cli(
        empty, "refetch", collected, "--sample", 3, "--seed", json.loads(first)["seed"], "--allow-private", "--json"
    )
    assert outcomes(again.out) == dict.fromkeys(outcomes(first), ("same", []))
    assert len(server.requested) == 1 + 3


def test_unchanged_articles_give_their_published_vectors_and_counts_or_the_forgery_is_named(cli, tmp_path, server):
    rows = [row for row in article_rows() if row["observed_at"] <= f"{PASSING.end}T24"]
    for number, row in enumerate(rows):
        head = f"<title>{row['title']}</title><meta name='description' content=\"{row['summary']}\">"
        row.update(url=server.answer(f"/{number}", f"<html><head>{head}</head><body></body></html>"), body="")
    home = import_fiction(tmp_path / "served", articles=rows)
    home.settings_file.write_text(NO_WAITING)
    cli(home, "publish", *dates(PASSING))
    release = home.release(PASSING)
    command = ("refetch", release, "--allow-private", "--sample", 30, "--seed", 0)
    assert "30 of 30 recomputed are as published" in cli(home, *command).out

    forge_array(release / "inputs" / "vectors.npz", "meanings", np.negative)
    forge_array(release / "inputs" / "vectors.npz", "words", np.ones_like)
    forge_array(release / "inputs" / "article_phrases.npz", "opening_pairs", lambda it: it + 1)
    outcome = cli(home, *command, "--json", code=1)
    assert "inputs of 30 unchanged articles do not follow" in outcome.err
    assert json.loads(outcome.out)["articles"][0]["inputs_that_differ"] == ["vector", "words", "phrases"]


def test_two_collectors_are_compared_on_the_days_and_outlets_that_they_share(cli, empty, tmp_path):
    url, other = "https://gull.example/{}".format, Home.at(tmp_path / "other")
    ours = [article(url(name), name, "Summary", OPENING) for name in ("same", "retitled", "longer", "ours")]
    first = listed(empty, [*ours, article(url("earlier"), "earlier", day=4)])
    theirs = [
        article(url("same?utm_source=rss"), "same", "Summary", OPENING, day=11),
        article(url("retitled"), "Another", "Summary", OPENING),
        article(url("longer"), "longer", "Summary", OPENING + "More."),
        article(url("theirs"), "theirs"),
        article("https://tern.example/1", "outside", outlet="tern"),
    ]
    second = listed(other, theirs, ("gull", "tern"), Window(PASSING.days[1], PASSING.end))
    report = json.loads(cli(empty, "compare", first, second, "--json").out)
    assert report["outlets_in_one_panel"] == ["tern"]
    assert [(each["url"], each["status"], each["fields"]) for each in report["articles"]] == [
        (url("longer"), "different", ["body"]),
        (url("ours"), "only_first", []),
        (url("retitled"), "different", ["title"]),
        (url("same"), "same", []),
        (url("theirs"), "only_second", []),
    ]
    assert f"only_first {url('earlier')}\n" in cli(other, "compare", first).out
    (second / "fields.json").unlink()
    assert f"different {url('longer')}: text\n" in cli(empty, "compare", first, second).out


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "Invalid JSON"), ("[]", "damaged"), ('{"snapshot_id": "2024-03-09_2024-03-01"}', "at snapshot_id: ")],
)
def test_a_file_that_is_no_manifest_is_named_with_the_cause(cli, empty, tmp_path, content, message):
    (file := tmp_path / "other.json").write_text(content)
    printed = cli(empty, "compare", file, code=1).err
    assert ("other.json" in printed, message in printed) == (True, True)
