"""Anchors, and the corpus that a speech belongs to. The Moot and its parties are fictional."""

import json
from statistics import correlation

import pytest
from fiction import PASSING, dates, speech_rows, write_rows
from releasing import released
from test_categories import version

from tiltmeter_dagster.core.configuration.method import Anchor
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.text.phrases import Lexicon

MOOT = {
    "corpus": "moot",
    "title": "the Moot",
    "positions": "party",
    "left": {"party": "L", "member": "Tidewalker", "names": ["tidewalk", "wader"]},
    "right": {"party": "I", "member": "Uplander", "names": ["upland"]},
    "words_before_name": 0,
    "words_after_name": 1,
}


def test_the_tokenizer_knows_only_its_anchors_parties():
    found = Lexicon(Anchor(**MOOT)).spans("Angry Waders gut care. Democrats gut care")
    assert {phrase for phrase in found if "~" in phrase} == {"tidewalk ~ gut"}


def test_another_corpus_changes_no_score_until_it_is_the_anchor_and_is_never_released(cli, scored, tmp_path):
    before = evaluate(scored, PASSING)[steps.ratings]
    rows = [row | {"party": {"D": "L", "R": "I"}[row["party"]]} for row in speech_rows()]
    file = write_rows(tmp_path / "moot.jsonl", [*rows, speech_rows()[0]])
    assert version(scored.corpus_file) == 1
    assert f"{len(rows) + 1:,} new" in cli(scored, "import", "speeches", file, "--corpus", "moot").out
    assert ": 0 new" in cli(scored, "import", "speeches", file, "--corpus", "moot").out
    assert ": 0 new" in cli(scored, "import", "speeches", write_rows(file, speech_rows()[:1])).out
    cli(scored, "audit")
    assert (version(scored.corpus_file), evaluate(scored, PASSING)[steps.ratings]) == (3, before)

    scored.method_file.write_text(json.dumps({"anchor": MOOT}))
    assert "needs the shipped anchor" in cli(scored, "publish", *dates(PASSING), code=1).err
    after = json.loads((scored.draft(PASSING) / "ratings.json").read_text())
    assert ("Congress" in after["scale"], "Tidewalker in the Moot" in after["scale"]) == (False, True)
    assert (after["congress"]["speeches"], released(scored)) == (len(rows), [])
    # The speeches are the same, but the speakers' positions and the parties' names are not.
    scores = {each["outlet"]: each["score"] for each in after["outlets"]}
    old, new = zip(*((score, scores[outlet]) for outlet, score in before.scores().items()), strict=True)
    assert old != new and correlation(old, new) > 0.95


def test_an_anchor_without_speeches_says_how_to_add_them(scored):
    scored.method_file.write_text(json.dumps({"anchor": MOOT}))
    with pytest.raises(TiltmeterError, match=r"party L or I .* `tiltmeter import speeches FILE --corpus moot`"):
        evaluate(Home(scored.root), PASSING)[steps.reference_corpus]


@pytest.mark.parametrize(("kind", "name"), [("articles", "moot"), ("speeches", "a b"), ("speeches", "")])
def test_a_corpus_that_cannot_be_is_wrong_usage(cli, empty, kind, name):
    assert "--corpus" in cli(empty, "import", kind, "file", "--corpus", name, code=2).err
