"""What the annotators share: sentences, masks, 8-bit models, offsets and the cache. All texts are fictional."""

import sqlite3
import types
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiltmeter_dagster.analyses.annotation import docs_page, running, standing
from tiltmeter_dagster.analyses.annotation.document import Document, Span
from tiltmeter_dagster.analyses.annotation.findings import Reading, Topic
from tiltmeter_dagster.analyses.annotation.models import embed, pins
from tiltmeter_dagster.analyses.annotation.standing import Figure
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.text.embedding.cache import VectorCache


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sen. Odile M. Quill met Mr. Tarn on Jan. 5.", "They spoke."],
        ["It is made in the U.S.", "The U.S. Navy buys it."],
        ["“Is it late?” she asked.", "“It is.”", "(It was.)"],
        ["Fares rose 2.5 percent at 9 a.m. Monday.", "Nobody paid"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    document = Document(body=" ".join(sentences))
    assert list(map(document.text, document.sentences)) == sentences


def test_a_text_with_no_full_stop_is_cut_so_that_all_of_it_is_read():
    document = Document(body="the ferry is late " * 500 + "x" * 2000)
    assert "".join(map(document.text, document.sentences)).replace(" ", "") == document.body.replace(" ", "")
    assert max(span.end - span.start for span in document.sentences) <= 600


def test_quotations_are_found_in_any_marks_and_an_apostrophe_opens_none():
    document = Document("Quill: 'It's over'", 'The boats\' crews said "no" and “never.” It\'s a 5" gap.')
    assert list(map(document.text, document.quotations)) == ["'It's over'", '"no"', "“never.”"]
    assert document.in_quotation(Span("title", 9, 11)) and not document.in_quotation(Span("body", 9, 11))


def test_a_model_sees_no_party_no_person_and_no_outlet():
    def seen(party, parties, person, outlet):
        body = (
            f"{party} Sen. {person} ({party[0]}-Ohio) told {outlet} that {parties} had failed, Gull News has learned."
        )
        document = Document(body=body, own_names=["gullnews.example"])
        return document.neutral(Span("body", 0, len(body)))

    first = seen("Democratic", "Republicans", "Odile Quill", "Fox News")
    assert first == seen("Republican", "Democrats", "Marcus Tarn", "NPR")
    assert (
        first == "party Sen. Smith (P-Ohio) told the newspaper that politicians had failed, the newspaper has learned."
    )


def test_a_name_in_a_title_case_headline_is_known_from_the_body():
    document = Document("Quill Blasts New Ferry Plan", "Odile Quill opposes the plan. Then Quill left.")
    assert [document.text(span) for span, kind in document.names if kind == "person"] == [
        "Quill",
        "Odile Quill",
        "Quill",
    ]


def test_eight_bits_give_nearly_the_full_models_vector_whatever_stands_beside_it(tmp_path):
    texts = ["The harbour board raised ferry fares.", "Herring stocks recovered, scientists said on Tuesday."]
    full = VectorCache(tmp_path / "vectors").vectors(pins.SENTENCES, texts)
    assert (embed(texts) * full).sum(axis=1).min() > 0.98
    assert np.allclose(embed(texts)[1], embed(texts[1:])[0], atol=1e-6)


@pytest.fixture
def finder(monkeypatch):
    """An annotator that finds the words "café fares", and notes what it was asked to read."""

    def annotate(document):
        module.read.append(document.body)
        start = document.body.find("café fares")
        return [Topic("body", start, start + 10, module.quote, 1)] * (start >= 0)

    module = types.SimpleNamespace(READING=Reading(name="topic", version=1), annotate=annotate, read=[])
    module.quote = "café fares"
    monkeypatch.setattr(running, "annotators", lambda: {"topic": module})
    return module


NOISE = st.lists(st.sampled_from(["é", "e\u0301", "🙂", "\r\n", "\xa0", "\xad", "<p>", "<b>", "&amp;", "<", "İ"]))
PLANTED = ["café fares", "cafe\u0301\r\nfares", "caf&eacute;&nbsp;<i class='a'>fa\xadres"]


def test_offsets_fit_the_text_as_it_was_given(finder):
    @given(NOISE.map("".join), st.sampled_from(PLANTED))
    def check(noise, planted):
        (found,) = running.annotate_documents([Document(body=f"{noise} a {planted} {noise}")])
        assert [(each.start, each.quote) for each in found.topic] == [(len(noise) + 3, planted)]

    check()


def test_a_card_of_other_headlines_behind_a_name_is_not_read(finder):
    body = "Sen. Odile Quill Odile (Odie) QuillTarn slams ferry plan Fares soar MORE (D-Ohio) cut café fares. READ MORE"
    (found,) = running.annotate_documents([Document(body=body)])
    assert finder.read == ["Sen. Odile Quill (D-Ohio) cut café fares. READ MORE"]
    assert found.topic[0].start == body.index("café")


def test_a_finding_whose_quote_is_not_in_the_text_is_dropped(finder):
    finder.quote = "café FARES"
    assert next(running.annotate_documents([Document(body="café fares")])).topic == []


def test_only_new_texts_and_new_versions_are_read_again(finder, tmp_path):
    def run(*bodies):
        finder.read.clear()
        found = running.annotate_documents((Document(body=body) for body in bodies), tmp_path / "cache")
        return [each.topic_code for each in found], sorted(finder.read)

    assert run("café fares", "none", "café fares") == ([1, None, 1], ["café fares", "none"])
    assert run("new café fares", "none", "café fares") == ([1, None, 1], ["new café fares"])
    finder.READING = Reading(name="topic", version=2)
    assert running.count_missing([Document(body="none")], tmp_path / "cache") == 1
    assert run("none") == ([None], ["none"])

    with sqlite3.connect(tmp_path / "cache") as connection:
        connection.execute("UPDATE annotations SET findings = x'00'")
    with pytest.raises(TiltmeterError, match="only a cache"):
        run("none")


def test_a_reading_meets_its_floor_only_if_it_was_measured_against_one(monkeypatch):
    def figure(reading, value, floor, pattern=None):
        return Figure(reading=reading, what="", data="", value=value, n=1, floor=floor, pattern=pattern)

    recorded = [figure("a", 0.7, 0.7), figure("a", 0.5, 0.6, "p"), figure("b", 0.9, 0.9), figure("b", 0.5, 0.55)]
    monkeypatch.setattr(standing, "figures", lambda: [*recorded, figure("b", 1, 0.6, "q"), figure("c", 1, None)])
    asked = [("a",), ("a", "p"), ("b",), ("b", "q"), ("c",), ("d",)]
    assert [standing.meets_floor(*each) for each in asked] == [True, False, False, False, False, False]


def test_the_page_of_figures_is_current_and_every_reading_has_a_floor():
    assert (Path(__file__).parent.parent / "docs" / "annotation-accuracy.md").read_text() == docs_page.page(), (
        "run `make docs`"
    )
    assert {each.reading for each in standing.figures() if each.floor} == running.versions().keys()
