"""The second anchor: importing and collecting members' statements, and what they do to a score."""

import gzip
import json
from datetime import UTC, datetime

import pytest
from fiction import PASSING, article_rows, dates, import_fiction, member_rows, speech_rows, store, write_rows
from loopback import NO_WAITING
from reading_pages import text

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import STATEMENTS
from tiltmeter_dagster.lean.language import pull_of_uses
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus

ANN = {
    "bioguide_id": "q000001",
    "name": "Ann Quill (fictional)",
    "party": "Democrat",
    "state": "OH",
    "chamber": "House",
}
RELEASE = {
    "url": "https://quill.example/1",
    "title": "Quill Acts",
    "date": "2024-01-05",
    "text": "She did.",
    "member": ANN,
}
SLOGANS = {"D": "rainbow harbours", "R": "granite harbours"}  # never said on the floor


def stored(home):
    with open_corpus(home.corpus_file) as corpus:
        assert not list(queries.speeches(corpus, queries.ALL_TIME))
        found = queries.speeches(corpus, queries.ALL_TIME, STATEMENTS)
        return [(each.date, each.bioguide, each.party, queries.payload(corpus, each.payload).body) for each in found]


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def statement_rows(day="2024-02-01"):
    """Each member says again what they said on the floor, and their party's slogan."""
    return [
        row | {"date": day, "kind": "post", "text": f"{row['text']} For {SLOGANS[row['party']]}."}
        for row in speech_rows()
    ]


def test_both_layouts_are_read_as_they_are_and_a_repeat_adds_nothing(cli, empty, tmp_path):
    flat = {
        "date": "2024-01-02",
        "speaker": "Bo Reed",
        "bioguide": "R000002",
        "party": "R",
        "kind": "post",
        "text": "Hi",
    }
    (tmp_path / "2024.jsonl.gz").write_bytes(gzip.compress(lines(flat).encode()))
    monthly = [
        RELEASE,
        RELEASE | {"url": "https://quill.example/print/1"},
        RELEASE | {"date": "2024-01-06", "text": None},
        RELEASE | {"date": "2024-01-07", "title": None, "text": "word " * 2000},
        RELEASE | {"date": None},
        RELEASE | {"title": None, "text": None},
        RELEASE | {"member": None},
    ]
    files = (tmp_path / "2024.jsonl.gz", write_rows(tmp_path / "2024-01.jsonl", monthly))
    assert "Read 5 statements: 4 new, 1 already stored. Passed over 3" in cli(empty, "import", "statements", *files).out
    assert stored(empty) == [
        ("2024-01-02", "R000002", "R", "Hi"),
        ("2024-01-05", "Q000001", "D", "Quill Acts\nShe did."),
        ("2024-01-06", "Q000001", "D", "Quill Acts"),
        ("2024-01-07", "Q000001", "D", ("word " * 450).strip()),
    ]
    assert "0 new" in cli(empty, "import", "statements", *files).out
    assert "Retracted 4 statements" in cli(empty, "retract", 1, "--reason", "A trial").out
    assert stored(empty) == []
    cli(empty, "audit")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (RELEASE | {"date": "soon"}, "line 2: date"),
        (RELEASE | {"member": ANN | {"party": "Whig"}}, "line 2: party"),
        ({"day": "2024-01-05", "party": "D", "speaker": "Ann", "text": "Hi"}, "line 2: date is missing"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(cli, empty, tmp_path, row, cause):
    path = write_rows(tmp_path / "bad.jsonl", [RELEASE, row])
    assert f"bad.jsonl: {cause}" in cli(empty, "import", "statements", path, code=1).err
    assert stored(empty) == []


@pytest.fixture
def collect(cli, empty, server):
    empty.settings_file.write_text(f"{NO_WAITING}statements_url: {server.url('/press/')}\n")

    def run(start="2024-01-01", end="2024-02-10", code=0):
        return cli(empty, "collect", "statements", "--start", start, "--end", end, "--allow-private", code=code)

    return run


def test_a_month_is_fetched_again_only_when_it_was_rewritten(collect, empty, server):
    sent = []

    def month(etag, content):
        def answer(request):
            if request["If-None-Match"] == etag:
                return 304, {}, b""
            sent.append(etag)
            return 200, {"ETag": etag}, content

        return answer

    server.answer("/press/data/2024/2024-01.jsonl", month('"a"', lines(RELEASE) + "{cut short\n"))
    server.answer("/press/data/2024/2024-02.jsonl", month('"b"', lines(RELEASE | {"date": "2024-02-01"})))
    assert "there are 2 statements" in collect().out
    server.answer("/press/data/2024/2024-01.jsonl", month('"c"', lines(RELEASE, RELEASE | {"text": "She did more."})))
    assert "there are 3 statements" in collect().out
    assert sent == ['"b"', '"a"', '"c"']


def test_a_month_that_fails_costs_no_other_and_this_one_is_only_awaited(collect, empty, server):
    server.answer("/press/data/2024/2024-01.jsonl", lines(RELEASE))
    server.answer("/press/data/2024/2024-02.jsonl", "<html><body>Not here</body></html>")
    failure = collect(end="2024-03-01", code=1).err
    assert "2024-02.jsonl: the answer is not a file of statements" in failure and "2024-03.jsonl" in failure
    assert len(stored(empty)) == 1
    today = datetime.now(UTC).date()
    assert "normal while it lasts" in collect(today, today).err


def test_without_an_address_nothing_is_asked_for(cli, empty):
    assert "Set statements_url" in cli(empty, "collect", "statements", code=2).err


@pytest.fixture(scope="module")
def with_slogans(tmp_path_factory):
    """One outlet says the right's slogan in some of its articles."""
    rows = article_rows()
    for number, row in enumerate([row for row in rows if row["outlet"] == "fictional-iron-gull"][::4]):
        row["body"] = f"{'Yes ' * (number % 3)}{number} {SLOGANS['R']} {number}. {row['body']}"
    return import_fiction(tmp_path_factory.mktemp("slogans"), articles=rows)


def test_statements_up_to_the_last_day_give_weights_and_a_release_says_so(cli, with_slogans):
    home = with_slogans

    def scored():
        return evaluate(Home(home.root), PASSING)

    before = scored()[steps.ratings]
    store(home, "statements", statement_rows(day="2024-03-18"))
    store(home, "statements", [row for row in statement_rows() if row["party"] == "R"])
    assert scored()[steps.ratings] == before and before.anchors == ["speeches"]

    store(home, "statements", statement_rows())
    after, phrases = scored()[steps.ratings], scored()[steps.member_phrases].vocabulary.phrases
    weights = dict(zip(phrases, scored()[steps.party_phrases].leans.own, strict=True))
    assert weights["rainbow harbour"] < -1 and weights["granite harbour"] > 1
    shown = scored()[steps.speech_examples].examples
    assert shown and "granite harbour" not in shown  # it is in one anchor only
    uses = scored()[steps.language_scores].uses
    assert pull_of_uses(scored()[steps.language_scores])[uses.phrase == phrases.index("granite harbour")].sum() > 0.02
    assert (after.anchors, after.congress.statements) == (["speeches", "statements"], len(speech_rows()))
    assert after.congress.members == len(member_rows()) and after.congress_hash != before.congress_hash

    cli(home, "publish", *dates(PASSING))
    assert f"{len(speech_rows())} press releases and posts" in text(home.release(PASSING) / "index.html")
    assert "Verified" in cli(home, "verify", home.release(PASSING), "--corpus", home.corpus_file, "--strict").out
