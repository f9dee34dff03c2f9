"""The Python API, and `export` of the same tables."""

import io
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from fiction import PASSING, SMALL_OUTLET, WITHHELD, article_rows, member_rows, outlet_rows, speech_rows
from releasing import OLD_RELEASE

from tiltmeter_dagster import api
from tiltmeter_dagster.formats.table_files import read_table, table_files
from tiltmeter_dagster.pipeline.tables import typed

TABLES = ["ratings", "stories", "events", "absences", "coverage", "article_scores", "phrase_weights", "draws"]
GULL = "fictional-iron-gull"


def test_a_release_away_from_its_home_gives_the_tables_of_its_draft(scored_once, release):
    draft, released = api.load(scored_once.root, PASSING.snapshot_id), api.load(release)
    assert (draft.released, released.released, api.load(release.parent).snapshot_id) == (
        False,
        True,
        PASSING.snapshot_id,
    )
    for table in TABLES:
        ours, theirs = (getattr(each, table)().drop(columns="released", errors="ignore") for each in (draft, released))
        pd.testing.assert_frame_equal(ours, theirs)
    assert api.load(scored_once.root).snapshot_id == WITHHELD.snapshot_id
    assert (len(draft.history()), len(released.history())) == (26, 13)


def test_the_tables_add_up_to_the_ratings(release):
    results = api.load(release)
    ratings = results.ratings().set_index("outlet").drop(SMALL_OUTLET)
    parts = results.article_scores().groupby("outlet").part.sum().drop(SMALL_OUTLET)
    assert np.tanh(parts).to_dict() == pytest.approx(ratings.language.to_dict(), abs=0.0002)
    draws = results.draws().groupby("outlet").score
    assert ratings.ci_low.between(draws.quantile(0.005)[ratings.index], draws.quantile(0.025)[ratings.index]).all()
    covered = results.coverage().set_index("outlet").loc[GULL]
    assert set(covered.index[covered == 1].astype(int)) == set(results.stories().query("outlet == @GULL").story)
    weights = results.phrase_weights().set_index("phrase").weight
    assert weights["living wage"] < 0 < weights["death tax"]


@pytest.mark.parametrize("table", [*TABLES, "history"])
def test_export_gives_the_same_tables(cli, empty, release, table):
    frame = getattr(api.load(release), table)()
    command = ("export", table.replace("_", "-"), "--snapshot", release)
    rows = [json.loads(line) for line in cli(empty, *command, "--format", "jsonl").out.splitlines()]
    assert rows == json.loads(frame.to_json(orient="records"))
    assert pd.read_csv(io.StringIO(cli(empty, *command).out)).shape == frame.shape


def test_outside_text_in_a_table_stays_text_and_comes_back_as_it_was(tmp_path):
    frame = typed(
        "draws", pd.DataFrame({"round": range(5), "outlet": ["=1+1", "NA", "007", "'@x", 'a,"b"\n'], "score": np.nan})
    )
    ((name, content),) = table_files({"draws": frame}).items()
    (tmp_path / "tables").mkdir()
    (tmp_path / name).write_bytes(content)
    assert b",=1+1" not in content
    pd.testing.assert_frame_equal(read_table(tmp_path, "draws"), frame)


def test_an_earlier_versions_release_gives_what_it_has_and_names_what_it_lacks(old_home):
    results = api.load(old_home.releases / OLD_RELEASE)
    assert (results.ratings().score.count(), results.stories().empty) == (12, False)
    with pytest.raises(api.TiltmeterError, match=r"draws\.csv is missing"):
        results.draws()


def test_what_cannot_be_loaded_says_what_to_do(cli, scored, empty):
    with pytest.raises(api.TiltmeterError, match="no scored window"):
        api.load(empty.root)
    assert "no release or draft 2020" in cli(scored, "export", "draws", "--snapshot", "2020", code=1).err
    assert "whole corpus" in cli(scored, "export", "articles", "--snapshot", PASSING.snapshot_id, code=2).err
    shutil.rmtree(scored.artifacts(WITHHELD))
    assert "tiltmeter score --start" in cli(scored, "export", "draws", code=1).err


def test_a_frame_is_scored_as_its_files_are_and_the_home_is_left_alone(scored):
    articles = pd.DataFrame(article_rows()).assign(observed_at=lambda it: pd.to_datetime(it.observed_at), byline=np.nan)
    expected, before = api.load(scored.root, PASSING.snapshot_id).ratings(), scored.corpus_file.read_bytes()
    frames = {"speeches": speech_rows(), "members": member_rows(), "outlets": outlet_rows()}
    frames = {name: pd.DataFrame(rows) for name, rows in frames.items()}
    given = api.score_articles(articles, **frames, start=PASSING.start, end=str(PASSING.end), home=scored.root)
    pd.testing.assert_frame_equal(given.ratings(), expected)

    names = {"articles": articles[articles.observed_at < f"{WITHHELD.start}"], "home": scored.root, "api": api}
    manual = (Path(__file__).parent.parent / "docs" / "python.md").read_text()
    exec(re.search(r"^results = api\.score_articles.*", manual, flags=re.M)[0], names)
    assert names["results"].ratings().score.tolist() == pytest.approx(expected.score.tolist(), nan_ok=True)
    assert (len(names["results"].draws()), scored.corpus_file.read_bytes()) == (12_000, before)


def test_a_bad_frame_is_refused_by_row_and_missing_speeches_get_advice(empty):
    articles = pd.DataFrame(article_rows()[:3])
    with pytest.raises(api.TiltmeterError, match="articles: row 2: url is missing"):
        api.score_articles(articles.assign(url=["a", None, "c"]), home=empty.root)
    with pytest.raises(api.TiltmeterError, match="Pass a frame as `speeches`"):
        api.score_articles(articles, home=empty.root)
    with pytest.raises(api.TiltmeterError, match="bonus: there is no such setting"):
        api.score_articles(articles, home=empty.root, method={"bonus": 1})
