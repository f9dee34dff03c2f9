"""`explain`: exact offsets, the method's weights, the cache, bad input, the page and the paste box."""

import io
import json
import re
import shutil
import subprocess
import sys
import unicodedata
from datetime import date
from email.message import EmailMessage
from html import unescape

import numpy as np
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from fiction import member_rows, speech_rows, store
from hypothesis import given
from hypothesis import strategies as st

from tiltmeter_dagster import __version__
from tiltmeter_dagster.analyses.explaining import reading, weights
from tiltmeter_dagster.analyses.explaining.evidence import FEWEST_PHRASES, Explainer
from tiltmeter_dagster.analyses.explaining.reading import read_text_or_page
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.scale import party_phrases
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.speech_examples import examples_at, find_examples
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.site.server.paste import own_box
from tiltmeter_dagster.store.cache import cache_of
from tiltmeter_dagster.store.corpus.store import open_corpus

LEFT = (
    "Working islanders deserve cheap crossings. Corporate landlords are gouging renters. "
    "Big polluters poison drinking water. Desperate asylum seekers need compassion."
)
RIGHT = (
    "Taxpayers are bankrolling empty boats. Price caps strangle homebuilding. "
    "Green mandates inflate electric bills. Smuggling gangs exploit open waters."
)
ACCENTED = "crème café"  # only Republicans say it
PAGE = (
    "<!doctype html><html><head><title>Isles</title><script>var deserve = 'cheap crossings'</script></head><body>"
    f"<nav><a href='/'>Home</a></nav><article><h1>Ferry news</h1>{{}}<p>{RIGHT} {RIGHT}</p></article></body></html>"
).format(f"<p>The {ACCENTED} by the <b>quay</b> &amp; its guests watched the evening ferry come in, late as ever.</p>")


@pytest.fixture(scope="module")
def congress(tmp_path_factory):
    """A home with speeches and members, and no article."""
    speeches = [row | {"text": row["text"] + f" Hail! {ACCENTED}." * (row["party"] == "R")} for row in speech_rows()]
    return store(store(Home.at(tmp_path_factory.mktemp("congress")), "speeches", speeches), "members", member_rows())


@pytest.fixture
def home(congress, tmp_path):
    return Home.at(shutil.copytree(congress.root, tmp_path / "home"))


@pytest.fixture(scope="module")
def learned(congress):
    with open_corpus(congress.corpus_file) as corpus:
        reference = weights.latest_reference(corpus, None, congress.method)
        yield corpus, reference, weights.weights_of(congress, reference), congress.method


@pytest.fixture(scope="module")
def explained(learned):
    explainer = Explainer(*learned)

    def run(content):
        file = io.BytesIO(content.encode() if isinstance(content, str) else content)
        return explainer.explain(read_text_or_page("a.txt", file), read_quotations=False)

    return run


@pytest.fixture
def command(cli, congress, tmp_path):
    def run(content, *flags, name="a.txt", home=congress, code=0):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        outcome = cli(home, "explain", tmp_path / name, "--phrases-only", *flags, code=code)
        return json.loads(outcome.out) if "--json" in flags and not code else outcome

    return run


NOISE = [
    "é",
    "e\u0301",
    "n\u0303\u0323",
    "🙂",
    "👩‍👩‍👧",
    "🇺🇸",
    "\r\n",
    "\r\n\r\n",
    "\r",
    "\n",
    "\t ",
    "\xa0",
    "\xad",
    "İ",
    "ﬁ",
    "한",
]
PLANTED = [
    "cheap crossings",
    "cheap \x1b[1mcross\xadings",
    "cheap\r\ncrossings",
    ACCENTED,
    unicodedata.normalize("NFD", ACCENTED),
]


@given(
    st.lists(st.tuples(st.lists(st.sampled_from(NOISE)).map("".join), st.sampled_from(PLANTED)), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_offsets_are_exact_on_accents_emoji_and_windows_line_ends(explained, parts, encoding):
    text, planted = "", []
    for noise, phrase in parts:
        text += f"Isles {noise}! "
        planted.append((len(text), len(text) + len(phrase)))
        text += f"{phrase}. "
    text += "\r\n\r\nOdile Quillfeather said so."
    result = explained(text.encode(encoding))
    assert result.text == text
    assert [(use.start, use.end) for use in result.phrases] == planted
    assert all(
        text[each.start : each.end] == each.quote for each in (*result.phrases, *result.sources, *result.members)
    )
    assert [each.quote for each in (*result.sources, *result.members)] == ["Odile Quillfeather"] * 2


def test_json_has_each_phrase_with_its_sign_counts_and_example(command):
    text = f"🙂 {LEFT}\r\n{RIGHT}"
    result = command(text, "--json")
    assert {use["weight"] > 0 for use in result["phrases"]} == {True, False}
    for use in result["phrases"]:
        republican = use["quote"] in RIGHT
        assert text[use["start"] : use["end"]] == use["quote"]
        assert (use["weight"] > 0) == (use["republicans"] > use["democrats"]) == republican
        assert (use["example"]["party"] == "R") == republican
        assert use["example"]["quote"].lower() == use["quote"].lower()
    assert result["method_version"] == __version__ and re.fullmatch("[0-9a-f]{64}", result["reference_hash"])
    assert "no verdict" in result["caveat"]


def test_weights_and_examples_are_those_of_the_method(congress, learned):
    corpus, reference, kept, method = learned
    anchor, partisan = method.anchor, np.flatnonzero(kept.examples[:, 0] >= 0)[::3]
    scored = evaluate(congress, Window(date.min, date.min), reference_corpus=reference)
    spoken, counts = scored[steps.speech_phrases], scored[steps.member_phrases]
    own = dict(zip(counts.vocabulary.phrases, party_phrases(counts, congress.method).leans.own, strict=True))
    assert np.array_equal(kept.leans.own, [own[phrase] for phrase in kept.phrases])
    some = [kept.phrases[row] for row in partisan]
    assert len(some) > 20
    expected = find_examples(corpus, spoken, reference, counts, {phrase: own[phrase] > 0 for phrase in some}, anchor)
    found = examples_at(corpus, reference, kept.examples[partisan].tolist(), spoken.lexicon, anchor)
    assert dict(zip(some, found, strict=True)) == expected.examples


def test_the_overall_figure_needs_enough_phrases_and_repeats_add_none(explained):
    phrases = [use.quote for use in explained(RIGHT).phrases]
    below, at = (explained(". ".join(phrases[:count] * 3)) for count in (FEWEST_PHRASES - 1, FEWEST_PHRASES))
    assert below.overall is None and str(FEWEST_PHRASES - 1) in below.reason and below.phrases
    assert at.reason is None and at.overall.score > 0 and at.overall.ci_low < at.overall.score < at.overall.ci_high < 1


def test_quoted_phrases_are_shown_and_not_counted(explained):
    result = explained(f"{LEFT} “{RIGHT}”")
    assert result.overall == explained(LEFT).overall and result.overall.score < 0
    assert {(use.weight > 0, use.counted) for use in result.phrases} == {(False, True), (True, False)}


def test_a_headline_forms_no_phrase_with_the_next_line(explained):
    assert explained("Ferries are cheap\nCrossings resume").phrases == []


def test_the_latest_speeches_count_or_those_up_to_end(command, home):
    before = command(RIGHT, "--json", home=home)
    swapped = [
        row | {"date": "2026-06-01", "party": "DR"[row["party"] == "D"], "bioguide": ""} for row in speech_rows()
    ]
    store(home, "speeches", swapped)
    latest = command(RIGHT, "--json", home=home)
    assert latest["reference"]["first_day"] == "2026-06-01" and latest["reference_hash"] != before["reference_hash"]
    assert latest["overall"]["score"] < 0 < before["overall"]["score"]
    assert command(RIGHT, "--json", "--end", date(2026, 5, 31), home=home) == before
    assert "no floor speeches up to 2001-01-01" in command(RIGHT, "--end", "2001-01-01", home=home, code=1).err


def test_the_cache_is_made_again_when_damaged_and_follows_the_method(command, home):
    before = command(RIGHT, "--json", home=home)
    for kept in home.step_cache.iterdir():
        kept.write_bytes(kept.read_bytes()[:500])
    cache_of(home).forget()
    assert command(RIGHT, "--json", home=home) == before
    home.method_file.write_text("version: 1\nphrase_power: 2\n")
    assert command(RIGHT, "--json", home=home)["phrases"] != before["phrases"]


def test_a_cached_run_of_phrases_reads_standard_input_and_imports_no_slow_library(congress, learned):
    arguments = [sys.executable, "-X", "importtime", "-m", "tiltmeter_dagster", "--home", congress.root, "explain"]
    done = subprocess.run(
        [*arguments, "-", "--json", "--phrases-only"], input=f"é\r\n{RIGHT}".encode(), capture_output=True, timeout=60
    )
    assert json.loads(done.stdout)["phrases"][0]["start"] == 3
    imported = set(re.findall(r"\| +([\w.]+)$", done.stderr.decode(), re.M))
    assert "numpy" in imported and not imported & {
        "sklearn",
        "scipy.stats",
        "pandas",
        "dagster",
        "torch",
        "trafilatura",
    }


def single_file(page):
    message = EmailMessage()
    message["From"] = "<Saved by a browser>"
    message.add_related(page, subtype="html", cte="quoted-printable")
    return message.as_bytes()


@pytest.mark.parametrize(
    "saved", [PAGE.encode(), PAGE.encode("cp1252"), PAGE.encode("utf-16"), single_file(PAGE)], ids=len
)
def test_a_saved_page_gives_its_article_and_offsets_into_that(command, saved):
    result = command(saved, "--json", name="saved")
    assert result["read_as"] == "web page" and f"{ACCENTED} by the quay & its" in result["text"]
    assert "Home" not in result["text"] and "deserve" not in result["text"]
    assert result["phrases"][0]["quote"] == ACCENTED
    assert all(result["text"][use["start"] : use["end"]] == use["quote"] for use in result["phrases"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81", "is not text: character 9"),
        (b"word " * 5000 + b"\x00", "is not text: character 25001"),
        (b"%PDF-1.7 words", "is a PDF"),
        (b"a" * (reading.MOST_CHARACTERS + 1), "200,001 characters"),
        (b"<html>" + b" " * reading.MOST_BYTES, "over 20 MB"),
        (b"<html><body></body></html>", "no article was found"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_input_is_refused_before_any_speech_is_read(command, empty, content, cause):
    outcome = command(content, "--json", home=empty, code=1)
    assert "a.txt" in outcome.err and cause in outcome.err and not outcome.out


def test_a_home_with_no_speeches_and_no_fitting_scale_and_two_formats_at_once_are_refused(command, empty):
    empty.method_file.write_text("version: 1\nphrases: stem_pairs\n")
    assert "tiltmeter import speeches" in command(RIGHT, home=empty, code=1).err
    assert "Choose one" in command(RIGHT, "--json", "--html", code=2).err


def test_the_terminal_gets_the_evidence_and_no_control_code(command):
    out = command("Price\x1b caps. Odile Quillfeather said.").out
    assert "\x1b" not in out and "Price\ufffd caps" in out and "Odile Quillfeather (fictional)" in out
    assert "verall" not in out and "no verdict" in out and "reference hash" in out


def test_the_page_holds_the_whole_text_as_text_and_asks_for_nothing(command):
    text = f"Look: <script>alert(1)</script> <img src=//isles.example/x> {LEFT}\n{RIGHT} Price <i> caps."
    page = command(text, "--html", name="<b>.txt").out
    assert not re.search(r"<(script|img|i)\b|<b>\.txt|url\(|@import", page)
    shown = re.search(r'<div class="text"[^>]*>(.*?)</div>', page, re.S)[1]
    assert unescape(re.sub("<[^>]+>", "", shown)) == text
    assert re.search(r'<mark class="left[^>]*>Working islanders deserve cheap crossings<', shown)
    assert re.search(r'<mark class="right[^>]*>Price caps strangle homebuilding<', shown)
    assert "Lean is not reliability" in page and "no verdict" in page


@pytest.fixture
def client(congress):
    app = FastAPI()
    app.state.index = ReleaseIndex(congress.root)
    app.include_router(own_box.router)
    return TestClient(app)


def test_the_paste_box_explains_what_is_pasted(client):
    form = client.get("/explain").text
    assert '<textarea id="text" name="text"' in form and "<script" not in form
    answer = client.post("/explain", data={"text": f"🙂 {ACCENTED}.\r\n{RIGHT}", "end": ""})
    assert answer.status_code == 200 and f">{ACCENTED}</mark>" in answer.text and "verall" not in answer.text


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ({"data": {"text": " "}}, 422, "is empty"),
        ({"data": {"text": "</textarea><i>", "end": "<i>"}}, 422, "is not a date"),
        ({"data": {"text": RIGHT, "end": "2001-01-01"}}, 422, "no floor speeches"),
        ({"data": {"text": "a" * 200_001}}, 413, "200,001 characters"),
        ({"data": {"text": "a", "more": "a" * 5_000_000}}, 413, "is over 5 MB"),
        ({"json": {"text": RIGHT}}, 415, "field"),
        ({"content": b"text=%ff", "headers": {"content-type": "application/x-www-form-urlencoded"}}, 400, "UTF-8"),
    ],
)
def test_the_paste_box_answers_bad_input_with_the_form_and_the_cause(client, sent, status, cause):
    answer = client.post("/explain", **sent)
    assert answer.status_code == status and cause in answer.text and "<form" in answer.text and "<i>" not in answer.text
