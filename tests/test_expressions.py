"""What counts as a phrase, which phrases get a weight, and which are shown as a party's wording."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import trials
from fiction import PASSING, article_rows, dates, import_fiction, speech_rows, store
from hypothesis import given
from hypothesis import strategies as st
from reading_pages import text
from simulation import World

from tiltmeter_dagster.analyses.explaining.evidence import explain
from tiltmeter_dagster.analyses.explaining.reading import Text
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.lean.article_phrases import wording_of
from tiltmeter_dagster.lean.weights import PhraseModel
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.tables import result_tables
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.reading import Reading

METHOD, GULL = shipped_method(), "fictional-iron-gull"


def phrases_in(text):
    return {phrase for phrase in lexicon_for(METHOD).spans(text) if "~" not in phrase}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Sanctuary cities", {"sanctuary city"}),
        ("pro-life", {"pro life"}),
        ("people of color", {"people of color"}),
        ("the mayor’s taxes", {"mayor taxe"}),
        ("GOP donors", {"republican donor"}),
        ("heroine can't see coming", set()),
        ("extra $97,000 by the time", set()),
        ("said in a statement", set()),
        ("taxes, spending - debt (growth) jobs", set()),
        ("read https://t.example/tax-cuts #taxcuts now @tax cuts", set()),
    ],
)
def test_a_phrase_is_words_that_stand_together(words, expected):
    assert phrases_in(words) == expected


@given(
    st.lists(
        st.sampled_from(
            [*["tax", "Cuts", "of", "the", "Democrats", "GOP's", "é", "İ", "9,1", ",", ".", "-", "—", "\n"], "’", "#a"]
        )
    ).map(" ".join)
)
def test_any_lexicon_reads_back_the_phrases_of_another_and_each_can_be_quoted(words):
    one, other = lexicon_for(METHOD), lexicon_for(METHOD)
    other.find(["some unrelated words first"])
    phrases = one.phrases(keys := one.find([words]).key)
    assert other.phrases(other.keys_of(phrases)) == other.phrases(other.keys_from(*one.spelled_out(keys))) == phrases
    assert all(phrase in other.spans(words[start:end]) for phrase, (start, end) in one.spans(words).items())


def test_labels_in_capitals_are_not_read_unless_the_whole_text_is_in_capitals():
    def read(headline, words):
        return phrases_in("\n".join(wording_of(Reading(headline, words), METHOD)))

    assert read("DEATH TAX", "JUST WATCHED Ferry fares. FBI agents. MAYOR'S BORDER CRISIS: A RECAP") == {
        *("death tax", "ferry fare", "fbi agent"),
    }
    assert read("", "FERRY FARES") == {"ferry fare"}


@pytest.mark.parametrize(
    "aside",
    [
        "Gulls circle wind farms on Aug. 6, 2019. (Ann Quill/Gull Photo)",
        "Gulls circle wind farms. | Ann Quill/Gull Photo",
        "In this Aug. 6, 2019, file photo, gulls circle wind farms.",
        "Gulls circle wind farms Mayor quits MORE",
    ],
)
def test_captions_and_lists_of_other_headlines_are_not_read(aside):
    _, read = wording_of(Reading("", f"Price caps (HIV/AIDS).\n{aside} So, ferry fares."), METHOD)
    assert phrases_in(read) == {"price cap", "ferry fare"}


def test_of_the_phrases_that_pass_about_a_tenth_at_most_have_no_lean():
    false, found = 0, 0
    for seed in range(8):
        has_a_lean = np.arange(3000) % 4 == 0
        model = PhraseModel(World(seed, partisanship=4 * has_a_lean, members=400).counts, METHOD)
        (passed,) = model.partisan(np.ones(len(model.fold), bool))
        false, found = false + (passed & ~has_a_lean).sum(), found + passed.sum()
        weights = model.weights(np.ones(len(model.fold), bool))
        assert weights[passed].all() and not weights[~passed].any()
    assert found > 1000 and 0.02 < false / found < 0.12


def test_where_the_parties_speak_alike_no_phrase_passes():
    models = [PhraseModel(World(seed, partisanship=0).counts, METHOD) for seed in range(10)]
    assert sum(np.any(model.partisan(np.ones(len(model.fold), bool))) for model in models) <= 1


def test_openings_that_lean_otherwise_than_bodies_do_not_move_an_outlet_without_bodies():
    scored = World(0).window(METHOD, np.zeros(12), [0.6] * 12, stories=800)
    found, own = scored[steps.article_phrases], scored[steps.party_phrases].leans.own
    # Every outlet's left-hand phrases are twice as likely to stand further down.
    is_deep = np.random.default_rng(0).random(len(found.phrase)) < np.where(own[found.phrase] < -0.5, 0.8, 0.4)
    found = replace(found, depth=np.where(is_deep, 2, 1))
    kept = ~is_deep | (scored[steps.snapshot_manifest].outlet_of_article()[found.article] >= 3)
    cut = replace(found, **{name: getattr(found, name)[kept] for name in ("article", "phrase", "depth")})

    def move(method):
        before, after = (trials.scores(trials.rescored(scored, method, article_phrases=each)) for each in (found, cut))
        return (after - before)[:3].mean()

    assert abs(move(METHOD)) < 0.05 < 0.15 < move(METHOD.with_setting("match_depths", False))


PLANTED = "a granite ticket, Harbour Steward, the free tide, and wet lanterns"


@pytest.fixture(scope="module")
def planted(tmp_path_factory, scored_once):
    """Republicans say all of these, and some Democrats the last. One outlet was imported for three days."""
    speeches = [
        row | {"text": f"{row['text']} So {PLANTED}. Beside granite ticket holders."}
        if row["party"] == "R"
        else row | {"text": row["text"] + " Ah, wet lanterns." * (int(row["bioguide"][-2:]) < 16)}
        for row in speech_rows()
    ]
    rows = [row for row in article_rows() if row["observed_at"] < "2024-03-18"]
    own = [row for row in rows if row["outlet"] == GULL]
    for number, row in enumerate(own):
        row["observed_at"] = f"2024-03-{5 + number % 3:02}T12:00:00Z"
    for row in own[2:10:2]:
        row["body"] = f"{PLANTED.replace('free tide', 'Free Tide')}, {row['body']}"
    own[0] |= {"body": "", "summary": ""}
    home = import_fiction(tmp_path_factory.mktemp("planted"), articles=rows, speeches=speeches)
    shutil.copy(scored_once.vectors_file, home.vectors_file)
    return home


def test_wording_is_shown_apart_from_names_and_subjects_and_a_namesake_not_at_all(planted):
    found = evaluate(planted, PASSING)[steps.outlet_evidence].outlets[GULL]
    wording, subjects = ({each.quote for each in listed} for listed in (found.phrases, found.subjects))
    assert "granite ticket" in wording - subjects
    assert {"Harbour Steward", "wet lanterns"} <= subjects - wording
    assert "Free Tide" not in wording | subjects


def test_a_score_says_what_it_was_read_from_and_is_dated_to_the_days_that_were_seen(cli, planted):
    assert "its score is of 2024-03-05 to 2024-03-07" in cli(planted, "score", *dates(PASSING)).out
    gull, *others = sorted(evaluate(planted, PASSING)[steps.ratings].outlets, key=lambda each: each.outlet != GULL)
    assert (gull.basis.headline_only, gull.basis.short_texts, gull.basis.long_texts) == (1, gull.articles - 1, 0)
    assert gull.basis.seen_share == round(3 / 14, 4)
    assert not any(each.basis.is_partial for each in others if each.score is not None)
    draft = planted.draft(PASSING)
    assert "On the days for which we have its articles (5 to 7 March 2024)" in text(draft / "outlets" / f"{GULL}.html")
    assert "3 of 14 days" in text(draft / "index.html") and "3 of 14 days" in (draft / "chart.svg").read_text()


def test_explain_shows_no_word_that_only_stands_near_a_partys_name(tmp_path):
    speeches = [
        row | {"text": row["text"] + " Democrats are always late." * (row["party"] == "R")} for row in speech_rows()
    ]
    home = store(Home.at(tmp_path), "speeches", speeches)
    found = explain(home, Text("a.txt", "text", "Democrats are always late. Price caps."))
    assert [use.phrase for use in found.phrases] == ["price cap"]


def test_explain_and_the_table_give_an_article_the_same_score(scored_once, monkeypatch):
    monkeypatch.setattr("tiltmeter_dagster.analyses.explaining.evidence.FEWEST_PHRASES", 1)
    scored = evaluate(scored_once, PASSING)
    table = result_tables(scored)["article_scores"].dropna(subset="language").query("abs(language) > 0.3")[::25]
    assert len(table) > 5
    for article, score in table.language.items():
        read = scored[steps.blind_read].articles[article]
        found = explain(
            scored_once, Text("a.txt", "text", f"{read.headline}\n\n{read.text.replace(chr(10), chr(10) * 2)}")
        )
        assert found.overall.score == pytest.approx(score, abs=0.0001)
