"""The standing score: 90 days pooled, behind a gate of its own."""

import json
import random
import shutil
from datetime import timedelta
from itertools import cycle
from statistics import median

import pytest
from fiction import LEANS, PASSING, article_rows, dates, import_fiction, store
from reading_pages import text
from releasing import editing, forge_documents

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.standing import Standing
from tiltmeter_dagster.orchestration.demo import world
from tiltmeter_dagster.orchestration.runs import runner
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.release.standing import current_standing

GULL = "fictional-iron-gull"


def earlier_rows():
    """The four fortnights before the passing window. Every other article, to save time."""
    dice = random.Random(1)
    windows = [Window.ending(PASSING.end - timedelta(days=14 * back), 14) for back in range(1, 5)]
    reports = [report for window in windows for report in world._fortnight(window, 1, dice)][::2]
    return [
        vars(report.text)
        | {"outlet": report.outlet, "url": f"https://old.example/{number}", "observed_at": f"{day}T12:00:00Z"}
        for number, (report, day) in enumerate(zip(reports, cycle(each for window in windows for each in window.days)))
    ]


@pytest.fixture(scope="module")
def steady_once(tmp_path_factory, share_vectors):
    home = import_fiction(tmp_path_factory.mktemp("steady"), articles=article_rows() + earlier_rows())
    share_vectors(home)
    with runner(home) as runs:
        runs.score(PASSING)
        runs.publish(PASSING)
    return home


@pytest.fixture
def steady(steady_once, tmp_path):
    return Home.at(shutil.copytree(steady_once.root, tmp_path / "steady"))


def standing_of(home):
    return documents.read(Standing, home.release(PASSING) / "standing.json")


def test_it_is_published_beside_the_window_with_narrower_intervals(cli, steady):
    release, standing = steady.release(PASSING), standing_of(steady)
    assert standing.validation.passed and standing.snapshot_id == "2023-12-19_2024-03-17"
    fortnight = [each for each in documents.read(Ratings, release / "ratings.json").outlets if each.score is not None]
    pairs = [(standing.of(each.outlet), each) for each in fortnight]
    assert median((ours.ci_high - ours.ci_low) / (each.ci_high - each.ci_low) for ours, each in pairs) < 0.9
    assert all(ours.articles > 2 * each.articles for ours, each in pairs)
    for page in ("index.html", f"outlets/{GULL}.html"):
        assert "19 December 2023" in text(release / page)
    assert (
        json.loads(cli(steady, "standing", *dates(PASSING), "--json").out)["outlets"]
        == json.loads(documents.compact(standing.ratings))["outlets"]
    )
    assert "Standing score: its gate was run again" in cli(steady, "verify", release).out


def test_one_that_fails_the_gate_leaves_no_score_in_the_release(cli, tmp_path, share_vectors):
    """Before the window, each outlet ran what its opposite did."""
    leans = sorted(LEANS, key=LEANS.get)
    opposite = dict(zip(leans, leans[::-1], strict=True))
    turned = [row | {"outlet": opposite[row["outlet"]]} for row in earlier_rows()]
    share_vectors(home := import_fiction(tmp_path / "turned", articles=article_rows() + turned))
    cli(home, "publish", *dates(PASSING))
    standing = standing_of(home)
    assert standing.ratings is None and not standing.validation.passed
    assert "This release has none. It did not pass the gate." in text(home.release(PASSING) / "index.html")
    assert "standing score" not in text(home.release(PASSING) / "outlets" / f"{GULL}.html")
    cli(home, "verify", home.release(PASSING))


def test_too_few_days_give_none(cli, scored):
    assert "articles of 14 of the last 90 days" in cli(scored, "standing", *dates(PASSING), code=1).err


def test_an_article_that_came_late_is_not_left_out(steady):
    before = current_standing(steady, PASSING).of(GULL).articles
    store(steady, "articles", [{"outlet": GULL, "url": "https://late.example", "title": "Late", "date": "2024-01-20"}])
    assert current_standing(steady, PASSING).of(GULL).articles == before + 1


def test_verify_catches_a_forged_standing_score(cli, steady, verify_from_shared_vectors):
    release = steady.release(PASSING)

    def forge(change):
        with editing(release / "standing.json") as standing:
            for rating in standing["ratings"]["outlets"]:
                rating.update(change(rating))
        forge_documents(release, steady)

    forge(lambda rating: {"ci_high": 0.999})
    cli(steady, "verify", release)
    assert "standing.json differs" in cli(steady, "verify", release, "--corpus", steady.corpus_file, code=1).err
    forge(lambda rating: {"score": rating["score"] and -rating["score"]})
    assert "standing.json differs" in cli(steady, "verify", release, code=1).err
