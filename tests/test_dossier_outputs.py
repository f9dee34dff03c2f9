"""A ledger on its way out: the release, `verify`, both APIs, `export`, `event` and the page. All of it is fictional."""

import csv
import io
import json
import shutil
from dataclasses import replace

import jsonschema
import pytest
from api_schema import checked_against_the_schema
from fastapi.testclient import TestClient
from fiction import PASSING, WITHHELD, article_rows, dates, import_fiction, outlet_rows, store
from graph import materialise
from reading_pages import HOSTILE, broken_links, text, tree
from releasing import editing, released, sign_again

from tiltmeter_dagster import api
from tiltmeter_dagster.analyses.claims.cards.document import Card, CardFinding, Part
from tiltmeter_dagster.analyses.claims.document import Claim, Dispute, Omission
from tiltmeter_dagster.analyses.claims.passage import Passage
from tiltmeter_dagster.analyses.claims.sides.document import Comparison, LeftOut, Side
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.events.document import Article, Event, Events
from tiltmeter_dagster.formats import window_events
from tiltmeter_dagster.formats.contents import StandingDocuments, read_contents
from tiltmeter_dagster.formats.event_search import matching_events
from tiltmeter_dagster.orchestration.runs import runner
from tiltmeter_dagster.release import ledger as releasing_the_ledger
from tiltmeter_dagster.release.verification.ledger import check_ledger
from tiltmeter_dagster.release.verification.subject import Subject
from tiltmeter_dagster.site.pages import derived_files
from tiltmeter_dagster.site.server.app import build_app
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable

LEFT, MIDDLE, RIGHT = OUTLETS = [outlet_rows()[place]["outlet"] for place in (0, 5, 11)]
SHARED = "The Senate voted on Tuesday to impeach Governor Odile Quillfeather over the sale of the harbor."
SEEN_TWICE = "Prosecutors seized the governor's ledgers from a warehouse in Tidewick last month."
# Each outlet's own, so that none is a copy of another.
_FILLING = {
    LEFT: "Union leaders and tenants told the {} committee that they wanted a public inquiry into the contracts.",
    MIDDLE: "Clerks of the {} chamber spent the afternoon preparing papers for a trial that could last until summer.",
    RIGHT: "Her allies in the {} district called the whole proceeding a partisan stunt aimed at the coming election.",
}
_WORDS = "finance rules budget ethics northern southern eastern western upper lower central"


def impeachment(day):
    return [
        {
            "outlet": outlet,
            "url": f"https://{outlet}.example/impeachment/{day}",
            "title": f"Senate votes to impeach Governor Quillfeather{ending}",
            "body": "\n".join([SHARED, *[SEEN_TWICE] * (outlet != RIGHT), *map(own.format, _WORDS.split())]),
            "observed_at": (at := f"{day}T{8 + 3 * place:02}:17:00Z"),
            "published": at,
        }
        for place, ((outlet, own), ending) in enumerate(zip(_FILLING.items(), ("", " over harbor", " in late sitting")))  # noqa: B905
    ]


def rows_of(outcome):
    return list(csv.DictReader(io.StringIO(outcome.out.removeprefix("\ufeff"))))


@pytest.fixture(scope="module")
def with_a_dossier(scored_once, tmp_path_factory):
    """The other articles have only summaries, so that one event is read."""
    days = set(map(str, PASSING.days))
    others = [row | {"summary": row["body"], "body": ""} for row in article_rows() if row["observed_at"][:10] in days]
    home = import_fiction(tmp_path_factory.mktemp("dossier"), articles=[*others, *impeachment("2024-03-12")])
    shutil.copy(scored_once.vectors_file, home.vectors_file)
    home.method_file.write_text("version: 1\nsweep: {}\n")
    home.settings_file.unlink()
    home = Home.at(home.root)
    with runner(home) as runs:
        runs.score(PASSING)
        assert not home.annotations_file.exists(), "scoring reads no claims"
        runs.publish(PASSING)
    return home


@pytest.fixture(scope="module")
def full(with_a_dossier):
    """The release, with a dossier that has one of everything, whatever the models make of these sentences."""
    contents = read_contents(with_a_dossier.release(PASSING))
    [dossier] = contents.claims.dossiers
    number = {each.outlet: each.article for each in dossier.sources}
    bodies = {row["outlet"]: row["body"] for row in impeachment("2024-03-12")}

    def passage(outlet, line):
        start = bodies[outlet].index(quote := bodies[outlet].splitlines()[line])
        return Passage(number[outlet], "body", start, start + len(quote), quote)

    carriers = [passage(LEFT, 1), passage(MIDDLE, 1)]
    claim = Claim(
        id="seized",
        wording=carriers[0],
        carriers=carriers,
        outlets=[LEFT, MIDDLE],
        independent=2,
        first=[LEFT],
        omitted_by=[Omission(RIGHT, [number[RIGHT]])],
    )
    lacking = LeftOut(claim="seized", carried_by=[LEFT], omitted_by=[RIGHT], untold=0, example=carriers[0])
    sides = [
        Side(name=name, outlets=[outlet], independent=1, left_out=own, voices=[], frames=[], tones=[])
        for name, outlet, own in (("left", LEFT, []), ("right", RIGHT, [lacking]))
    ]
    card = Card(id="stunt", claim="The trial is a stunt.", evidence="contradicts", grade="high", scope="", sources=[])
    rubric = [Part("agrees", False, [], 0)]
    finding = {"card": card, "stance": "asserts", "rubric": rubric, "points": 0, "experimental": False}
    dossier = replace(
        dossier,
        headline=Passage(number[LEFT], "title", 0, len(title := dossier.sources[0].title), title),
        summary=[passage(MIDDLE, 0)],
        claims=[claim],
        disputes=[Dispute("contradiction", passage(LEFT, 2), passage(RIGHT, 1))],
        sides=[Comparison(grouping="lean", sides=sides, shared=[], differences=[])],
        cards=[CardFinding(id="f1", version=1, passage=passage(RIGHT, 2), **finding)],
        sources=[
            replace(each, signals=replace(each.signals, corroborated=[], disputed=[])) for each in dossier.sources
        ],
    )
    return replace(contents, claims=replace(contents.claims, experimental=[], dossiers=[dossier]))


def changed(contents, change):
    """`change` edits the ledger and its one dossier, as JSON."""
    ledger = json.loads(documents.compact(contents.claims))
    change(ledger, ledger["dossiers"][0])
    return replace(contents, claims=documents.parse(type(contents.claims), json.dumps(ledger).encode()))


def page_of(contents):
    return derived_files(contents)[f"events/{contents.claims.dossiers[0].event}.html"]


def test_the_release_holds_the_ledger_and_every_way_in_gives_the_same(cli, with_a_dossier):
    home, release = with_a_dossier, with_a_dossier.release(PASSING)
    ledger = json.loads((release / "claims.json").read_text())
    jsonschema.validate(ledger, json.loads((release / "schemas" / "claims.schema.json").read_text()))
    exported = cli(home, "export", "claims", *dates(PASSING), "--format", "jsonl")
    rows = list(map(json.loads, exported.out.splitlines()))
    bodies = {row["url"]: row for row in impeachment("2024-03-12")}
    assert {row["outlet"] for row in rows if row["wording"] == SHARED and row["released"]} == set(OUTLETS)
    assert {row["outlet"] for row in rows if row["first"]} <= {LEFT, *(r["outlet"] for r in rows if r["outlets"] < 3)}
    assert all(row["quote"] in (None, bodies[row["url"]][row["field"]][row["start"] : row["end"]]) for row in rows)
    events = {row["url"]: row["event"] for row in rows_of(cli(home, "export", "events", *dates(PASSING)))}
    [event] = {row["event"] for row in rows} | {events[url] for url in bodies}

    client, results = TestClient(build_app(home.root)), api.load(release)
    assert client.get("/claims/latest").json()["claims"] == rows
    assert list(results.claims().claim) == [row["claim"] for row in rows]
    report = json.loads(cli(home, "event", "Quillfeather", "impeached", *dates(PASSING), "--json").out)
    assert (report["release"], report["event"], report["dossier"]) == (release.name, event, ledger["dossiers"][0])
    assert client.get(f"/claims/latest/{event}").json() == results.event(event) == report
    assert client.get("/claims/latest/e0").status_code == 404
    assert checked_against_the_schema(client) == set()
    assert broken_links(release) == []


def test_verify_says_what_it_took_on_trust_and_catches_a_forged_quotation(verify, with_a_dossier, tmp_path):
    release = shutil.copytree(with_a_dossier.releases, tmp_path / "copy") / PASSING.snapshot_id
    *_, last = verify(release).splitlines()
    assert "in claims.json, the quotations" in last
    assert "what the models read" in last.partition("operator's word")[2]
    with editing(release / "claims.json") as ledger:
        ledger["dossiers"][0]["sources"][0]["outlet"] = "fictional-freeholder"
    assert "claims.json was changed" in verify(release, code=1)
    sign_again(release, with_a_dossier)
    assert "does not have the articles of that event" in verify(release, code=1)


def reversed_quote(passage):
    passage["quote"] = passage["quote"][::-1]


FORGERIES = {
    "different windows": lambda ledger, _: ledger.update(snapshot_id=WITHHELD.snapshot_id),
    "a dossier twice": lambda ledger, own: ledger["dossiers"].append(own),
    "of no event": lambda _, own: own.update(event=-1),
    "not in that event": lambda _, own: own["disputes"][0]["one"].update(article=0),
    "as long as its offsets": lambda _, own: own["summary"][0].update(quote="She confessed."),
    "misquotes the headline": lambda _, own: reversed_quote(own["headline"]),
    "two claims one id": lambda _, own: own["claims"].extend(own["claims"]),
    "other outlets than": lambda _, own: own["claims"][0].update(first=[RIGHT]),
    "impossible count": lambda _, own: own["claims"][0].update(independent=3),
    "without having read": lambda _, own: own["sources"][2].update(read="part"),
    "left out what it carries": lambda _, own: own["claims"][0]["omitted_by"][0].update(outlet=MIDDLE),
    "that it does not hold": lambda _, own: own["sources"][0]["signals"].update(disputed=[1]),
    "on the side 'left'": lambda _, own: own["sides"][0]["sides"][0].update(outlets=[RIGHT]),
    "what its claims do not": lambda _, own: own["claims"][0].update(omitted_by=[]),
    "two sides share": lambda _, own: own["sides"][0].update(shared=["another"]),
}


@pytest.mark.parametrize("message", FORGERIES)
def test_a_ledger_that_does_not_fit_its_release_fails(with_a_dossier, full, message):
    with pytest.raises(TiltmeterError, match=message):
        check_ledger(Subject(with_a_dossier.release(PASSING), changed(full, FORGERIES[message])))


def test_what_only_the_text_can_show_fails_with_the_corpus(with_a_dossier, full, tmp_path_factory):
    def check(contents):
        release, scratch = with_a_dossier.release(PASSING), tmp_path_factory.mktemp("scratch")
        assert check_ledger(Subject(release, contents)).omitted
        return check_ledger(Subject(release, contents, with_a_dossier.corpus_file, scratch))

    assert check(full).omitted == []
    forgeries = {
        "not at that place": lambda _, own: reversed_quote(own["cards"][0]["passage"]),
        "on every big event": lambda ledger, _: ledger.update(dossiers=[]),
        "how much of article": lambda _, own: own["sources"][0].update(read="part"),
    }
    for message, forge in forgeries.items():
        with pytest.raises(TiltmeterError, match=message):
            check(changed(full, forge))


def test_without_its_models_a_release_says_so_and_a_correction_mends_it(cli, with_a_dossier, tmp_path, monkeypatch):
    def offline(*_):
        raise ModelUnavailable(f"Nothing in {tmp_path}")

    home = Home.at(shutil.copytree(with_a_dossier.root, tmp_path / "home"))
    with monkeypatch.context() as patched:
        patched.setattr(releasing_the_ledger, "ledger_of", offline)
        with pytest.raises(TiltmeterError, match="Nothing was corrected"):
            materialise(home, PASSING, ["published_release"], tags={"tiltmeter/correction": "Loses the dossiers"})
        shutil.rmtree(home.release(PASSING))
        made = materialise(home, PASSING, ["claims_ledger", "published_release"])
    [check] = made.get_asset_check_evaluations()
    assert (check.passed, "no dossiers: a model" in check.description) == (False, True)
    release = home.release(PASSING)
    assert "no dossiers: a model" in text(release / "data.html")
    assert str(tmp_path) not in (release / "claims.json").read_text()
    assert "it failed" in check_ledger(Subject(release, read_contents(release))).omitted[0].why
    assert "no dossiers: a model" in TestClient(build_app(home.root)).get("/claims/latest").json()["detail"]
    assert "no dossiers: a model" in cli(home, "export", "claims", "--snapshot", release, code=1).err
    drafted = cli(home, "event", "impeach", "--all", *dates(PASSING)).out
    assert (drafted.startswith("DRAFT"), SHARED in drafted) == (True, True)
    materialise(home, PASSING, ["published_release"], tags={"tiltmeter/correction": "Adds the dossiers"})
    assert len(read_contents(home.releases / released(home)[-1]).claims.dossiers) == 1


def test_a_draft_that_failed_the_gate_gives_its_sides_and_only_the_event_asked_for(cli, scored, monkeypatch):
    calls, real = [], window_events.ledger_of
    monkeypatch.setattr(window_events, "big_events", lambda data: range(len(data.events.events)))
    monkeypatch.setattr(window_events, "ledger_of", lambda *given: calls.append(given[2:]) or real(*given[:3], []))
    assert cli(scored, "event", "comet").out.startswith(f"DRAFT, not from a release, for {WITHHELD.start}")
    [(sides, events)] = calls
    assert (len(sides), len(events)) == (12, 1)
    store(scored, "articles", [article_rows()[-1] | {"url": "https://late.example/1"}])
    shutil.rmtree(scored.all_artifacts)
    assert "has changed since its draft" in cli(scored, "export", "claims", code=1).err


def test_three_articles_that_cannot_be_scored_still_give_claims(cli, empty, with_a_dossier):
    shutil.copy(with_a_dossier.annotations_file, empty.annotations_file)
    long_before = {"outlet": LEFT, "url": "https://old.example/1", "title": "Comet seen", "published": "2019-01-01"}
    home = store(store(empty, "outlets", outlet_rows()), "articles", [*impeachment("2021-03-12"), long_before])
    cli(home, "score", code=1)
    rows = rows_of(cli(home, "export", "claims"))
    assert {(row["snapshot_id"], row["released"].lower()) for row in rows} == {("2019-01-01_2021-03-12", "false")}
    assert {row["event"] for row in rows} < {row["event"] for row in rows_of(cli(home, "export", "events"))}
    assert json.loads(cli(home, "event", rows[0]["event"], "--json").out)["dossier"]["sides"] == []
    assert "It has no dossier: " in cli(home, "event", "comet").out
    assert "No event from 2019-01-01" in cli(home, "event", "impeach comet", code=1).err
    assert "--start and --end go only" in cli(home, "export", "draws", "--end", "2021-03-12", code=2).err


def test_a_query_finds_whole_words_and_the_best_match_first():
    titles = [["Warren rally", "Warren speaks"], ["War ends", "Talks fail", "Aid"], ["War talks will not resume"]]
    articles = [Article(str(place), "", title, None) for own in titles for place, title in enumerate(own)]
    groups = [Event(own, True) for own in ([0, 1], [2, 3, 4], [5])]
    events = Events(snapshot_id="", imported=[], events=groups, articles=articles)
    queries = {"war": [1, 2], "WAR talk": [2, 1], 'will "not resume': [2], "Warren’s": [0], "arren": []}
    assert {query: matching_events(events, query) for query in queries} == queries
    with pytest.raises(TiltmeterError, match="words of its headlines"):
        matching_events(events, "* ?")


def test_the_page_has_the_dossier_first_and_nothing_experimental(full):
    shown = text(page_of(full))
    parts = ("In short", "accounts agree", "accounts differ", "The left and the right", "Left out", "Evidence cards")
    places = [shown.index(part) for part in (*parts, "Who covered it")]
    assert places == sorted(places)
    said = {
        "claims": ["First found in The Dockside Worker (12 Mar 2024, 08:17 UTC), then in Archipelago Wire", SHARED],
        "omissions": ["Not found in the articles on this event that we have from The Iron Gull", "Carried by The"],
        "disputes": ["a prompt to look", "Union leaders and tenants told the finance", "Listed disputes:"],
    }
    for part, own in said.items():
        hidden = text(page_of(replace(full, claims=replace(full.claims, experimental=[part]))))
        gone = [*own, *said["omissions"] * (part == "claims")]
        assert [each for lines in said.values() for each in lines if each in shown and each not in hidden] == gone
    for change in ({"experimental": True}, {"passage": vars(full.claims.dossiers[0].summary[0]) | {"quote": None}}):
        assert "stunt." not in text(page_of(changed(full, lambda _, own: own["cards"][0].update(change))))  # noqa: B023


def test_what_is_experimental_is_marked_and_outside_text_stays_text(cli, with_a_dossier, full, tmp_path):
    nasty = f"=1+1 {' '.join(HOSTILE)}\x1b[2J\nWHERE THE ACCOUNTS AGREE"

    def spoil(ledger, own):
        for passage in (own["headline"], own["claims"][0]["wording"], own["disputes"][0]["one"]):
            passage.update(quote=nasty, speaker=nasty)
        own["disputes"][0]["other"]["quote"] = None
        own["cards"][0]["card"].update(claim=nasty, grade=nasty, sources=[nasty])
        own["sources"][0].update(url="javascript:window.ran=1")
        own["sources"][0]["signals"].update(linked=[{"kind": "court", "url": "javascript:window.ran=1"}])

    spoiled = changed(full, spoil)
    page = tree(page_of(spoiled))
    assert page.xpath("//script | //img | //a[starts-with(@href, 'javascript')]") == []
    assert all(each in text(page) for each in (*HOSTILE, "Not quoted"))

    release = shutil.copytree(with_a_dossier.release(PASSING), tmp_path / "copy")
    (release / "claims.json").write_bytes(documents.readable(replace(spoiled.claims, experimental=["disputes"])))
    lines = cli(with_a_dossier, "event", "impeach", "--snapshot", release, "--all").out.splitlines()
    assert "\x1b" not in "".join(lines)
    assert [line.split(" [")[0] for line in lines if "[Experimental" in line] == ["WHERE THE ACCOUNTS DIFFER"]
    assert lines.count("WHERE THE ACCOUNTS AGREE") == 1
    [dispute], [omission] = (
        rows_of(cli(with_a_dossier, "export", table, "--snapshot", release)) for table in ("disputes", "omissions")
    )
    assert (dispute["experimental"].lower(), dispute["quote"][:2], dispute["other_outlet"]) == ("true", "'=", RIGHT)
    assert (omission["experimental"].lower(), omission["outlet"], omission["claim"]) == ("false", RIGHT, "seized")


def test_a_release_without_a_ledger_says_why(release):
    with pytest.raises(TiltmeterError, match="switched them off"):
        api.load(release).claims()
    (release / "claims.json").unlink()
    with pytest.raises(TiltmeterError, match="always writes it"):
        check_ledger(Subject(release, read_contents(release)))
    with editing(release / "ratings.json") as ratings:
        ratings["pipeline_version"] = "0.8.0"
    assert type(contents := read_contents(release)) is StandingDocuments
    assert not any(b"dossier" in content or b"claims.json" in content for content in derived_files(contents).values())
    with pytest.raises(TiltmeterError, match="made before there were any"):
        api.load(release).claims()
