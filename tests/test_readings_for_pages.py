"""What the measures of annotations hold for the pages of people. The texts are model-written, the people fictional."""

from dataclasses import replace

import pytest
from test_annotation_measures import pieces, quill, tables

from tiltmeter_dagster.analyses.measures.catalogue import tone_toward_people


def measured(*actors):
    return tables(tone_toward_people, [each for outlet in "abc" for each in pieces(20, outlet, actors=list(actors))])


def in_sentence(before, after):
    """The mention is where it was, but the model read it in other words."""
    actor = quill(1)
    words = f"{before}{actor.quote}{after}"
    return replace(actor, sentence=replace(actor.sentence, start=actor.start - len(before), quote=words))


@pytest.mark.parametrize(
    ("actors", "is_clear"),
    [
        ([quill(1)] * 2, True),
        ([quill(1)], False),
        ([quill(1)] * 2 + [quill(0)] * 3, False),
        ([quill(1, second_tone=0)] * 2, False),
        ([quill(1)] * 2 + [quill(0, name="Ada Vane")], False),
        ([in_sentence("", " opened it.")] * 2, True),
        ([in_sentence("And ", " opened it.")] * 2, False),
        ([in_sentence("", "’s rival opened it.")] * 2, False),
        ([in_sentence("", " opened it?")] * 2, False),
        ([in_sentence("", " opens pier 04:27 It was late.")] * 2, False),
        ([in_sentence("", " opens pier Odile Quill opened it.")] * 2, False),
    ],
)
def test_a_clear_sentence_opens_with_the_person_and_is_borne_out(actors, is_clear):
    assert ("person and sentence" in measured(*actors)) == is_clear


def test_two_forms_of_a_first_name_are_counted_as_one_person():
    written = [
        each
        for outlet in "abc"
        for name, count in (("William Marrow", 20), ("Bill Marrow", 15), ("Ada Marrow", 14))
        for each in pieces(count, outlet, actors=[quill(0, name=name)])
    ]
    found = tables(tone_toward_people, written)["person, wherever named"]
    assert {name: each.details["articles"] for name, each in found.items()} == {"William Marrow": 105, "Ada Marrow": 42}


@pytest.mark.parametrize(("counts", "is_counted"), [((14, 13, 13), True), ((13, 13, 13), False), ((20, 20, 0), False)])
def test_someone_named_only_in_quotations_is_counted_from_40_articles_in_3_outlets(counts, is_counted):
    quoted = [quill(-1, own_voice=False)]
    written = [
        each for outlet, count in zip("abc", counts, strict=True) for each in pieces(count, outlet, actors=quoted)
    ]
    found = tables(tone_toward_people, written)
    assert list(found.get("person, wherever named", [])) == ["Odile Quill"] * is_counted
    assert "own voice" in found["person"], "which gives no tone"
