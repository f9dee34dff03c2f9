import json

import pytest
from fiction import (
    PASSING,
    QUICK_METHOD,
    SMALL_OUTLET,
    article_rows,
    dates,
    import_fiction,
    outlet_rows,
    rating_rows,
    speech_rows,
    store,
)
from releasing import released

SCORE = ("score", *dates(PASSING), "--json")


@pytest.fixture
def first_run(scored_once):
    return (scored_once.draft(PASSING) / "ratings.json").read_text()


def by_outlet(printed):
    return {rating["outlet"]: rating for rating in json.loads(printed)["outlets"]}


def test_scores_lie_in_their_intervals_and_too_little_gets_a_reason(first_run):
    ratings = by_outlet(first_run)
    small = ratings.pop(SMALL_OUTLET)
    assert [small["score"], small["ci_low"], small["ci_high"], *small["signals"].values()] == [None] * 6
    assert "too few articles" in small["reason"]
    for rating in ratings.values():
        assert -1 <= rating["ci_low"] < rating["score"] < rating["ci_high"] <= 1
        assert list(rating["signals"]) == ["first_axis", "selection", "language"]


def test_another_order_a_cold_cache_and_other_references_give_the_same_bytes(cli, tmp_path, first_run):
    home = import_fiction(tmp_path / "shuffled", shuffle=True, ratings=rating_rows(sign=-1))
    outcome = cli(home, *SCORE)
    assert outcome.out == first_run
    assert "did not pass" in outcome.err
    assert "DEBUG" not in outcome.err


def test_articles_outside_the_panel_or_the_window_and_later_speeches_change_nothing(cli, scored, first_run):
    article = article_rows()[0]
    edited_later = article | {"title": "Death tax grab", "observed_at": f"{PASSING.end}T23:00:00Z"}
    too_early = article | {"url": "https://early.example", "observed_at": "2024-03-03T23:59:59Z"}
    store(scored, "articles", [article | {"outlet": "stranger"}, edited_later, too_early])
    store(scored, "speeches", [speech_rows()[0] | {"date": day} for day in ("2024-03-18", "2022-03-18")])
    assert cli(scored, *SCORE).out == first_run


def test_members_and_ratings_are_optional_and_25_articles_are_enough(cli, scored_once, tmp_path):
    articles = [row for row in article_rows() if row["observed_at"] < "2024-03-18"]
    dropped = [row for row in articles if row["outlet"] == "fictional-iron-gull"][25:]
    kept = [row for row in articles if row not in dropped]
    home = import_fiction(tmp_path / "bare", articles=kept, members=[], ratings=[])
    home.vectors_file.write_bytes(scored_once.vectors_file.read_bytes())
    printed = cli(home, "score", "--json").out
    assert json.loads(printed)["snapshot_id"] == PASSING.snapshot_id
    assert by_outlet(printed)["fictional-iron-gull"]["articles"] == 25
    assert by_outlet(printed)["fictional-iron-gull"]["score"] > 0.5


def test_the_first_axis_can_be_chosen_alone(cli, scored, first_run):
    scored.method_file.write_text(QUICK_METHOD + "score: first_axis\n")
    for outlet, rating in by_outlet(cli(scored, *SCORE).out).items():
        assert rating["score"] == by_outlet(first_run)[outlet]["signals"]["first_axis"]


def test_windows_with_one_last_day_do_not_collide(cli, scored, first_run):
    longer = json.loads(cli(scored, "score", "--start", "2024-03-01", "--end", PASSING.end, "--json").out)
    assert longer["snapshot_id"] == "2024-03-01_2024-03-17"
    assert (scored.draft(PASSING) / "ratings.json").read_text() == first_run


def test_a_peek_uses_unverified_values_and_never_passes(cli, scored):
    store(scored, "ratings", rating_rows(verified=False))
    assert "AllSides: ρ = 0.9" in cli(scored, "score", *dates(PASSING), "--peek").out
    draft = scored.draft(PASSING)
    peek = json.loads((draft / f"validation-peek-{PASSING.snapshot_id}.json").read_text())
    assert (peek["peek"], peek["passed"]) == (True, False)
    assert json.loads((draft / "validation.json").read_text())["raters"][0]["n"] == 0
    assert released(scored) == []


@pytest.mark.parametrize(
    ("replaced", "message", "advice"),
    [
        ({"articles": []}, "Too few outlets", "tiltmeter import articles"),
        ({"outlets": outlet_rows()[:2]}, "Too few outlets", "tiltmeter import outlets"),
        ({"speeches": [row | {"date": "2001-01-03"} for row in speech_rows()]}, "no speeches", "import speeches"),
        (
            {"speeches": [row for row in speech_rows() if row["party"] == "D"]},
            "only speeches of party D",
            "import",
        ),
    ],
)
def test_too_little_gets_a_message_that_says_what_to_do(cli, tmp_path, replaced, message, advice):
    outcome = cli(import_fiction(tmp_path / "thin", **replaced), *SCORE, code=1)
    assert message in outcome.err
    assert advice in outcome.err
    assert outcome.out == ""


def test_no_shared_stories_gets_a_message(cli, tmp_path):
    titles = ["Living wage law", "Comet lights the sky", "Whale swims free"]
    articles = [
        {"outlet": outlet["outlet"], "url": str(number), "title": title, "observed_at": "2024-03-05"}
        for outlet, title in zip(outlet_rows(), titles, strict=False)
        for number in range(25)
    ]
    home = import_fiction(tmp_path / "apart", articles=articles)
    home.method_file.write_text(QUICK_METHOD + "min_phrases: 1\n")
    assert "no shared stories" in cli(home, *SCORE, code=1).err


@pytest.mark.parametrize(
    "options", [("--end", "soon"), ("--start", "2024-03-09", "--end", "2024-03-01"), ("--end", "2999-01-01")]
)
def test_impossible_dates_are_wrong_usage(cli, empty, options):
    assert options[-1] in cli(empty, "score", *options, code=2).err
