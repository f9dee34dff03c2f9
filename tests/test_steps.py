"""The step graph: what a step may read, and that nothing shared between evaluations shows in a score."""

import ast
import runpy
from pathlib import Path

import numpy as np
import pytest
from fiction import PASSING
from test_docs import ROOT

import tiltmeter_dagster
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.steps import DECLARED, step
from tiltmeter_dagster.core.versions import METHOD_VERSION
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.evaluation import Evaluation, evaluate
from tiltmeter_dagster.pipeline.graph import Graph
from tiltmeter_dagster.pipeline.sweep import run_variant, scores_of
from tiltmeter_dagster.pipeline.texts import texts_of

PACKAGE = Path(tiltmeter_dagster.__file__).parent
NOT_OF_A_SCORE = {"version", "sweep", "window_days", "release_every_days"}
# The numbers that the method's code may name: what a score means, the gate's levels, sizes of batches, and rounding.
NOT_SETTINGS = {
    *("PARTY_MARK", "MIN_OUTLETS", "HELD_OUT_SIGNIFICANCE", "FIRST_AXIS_SIGNIFICANCE", "_SPLITS", "OPENING_DEPTH"),
    *(
        "_ARTICLES_AT_ONCE",
        "_MOST_CELLS",
        "LISTED",
        "TILE",
        "_PAIRS_AT_ONCE",
        "_BITS",
        "_MARK_BITS",
        "_Z_95",
        "_SPREAD_ADDED",
        "_LONGEST_ASIDE",
        "_TAIL",
    ),
    *("_ROUNDING", "_TINY", "_LEAST_INERTIA"),
}


@pytest.fixture
def declaring(monkeypatch):
    """Forgets the steps that a test declares."""
    for name in ("orientation", "probe"):
        monkeypatch.setitem(DECLARED, name, list(DECLARED.get(name, [])))


def test_a_step_cannot_read_a_setting_that_it_does_not_declare(method, declaring):
    @step("seed")
    def probe(method: Method) -> int:
        return method.seed + method.min_articles

    with pytest.raises(AttributeError, match="min_articles"):
        Evaluation(method=method, panel=None, window=PASSING)[probe]


def test_every_setting_is_declared_behind_the_intervals():
    assert Method.model_fields.keys() - Graph(METHOD_VERSION).behind("bootstrap_cis") == NOT_OF_A_SCORE


def test_the_method_names_no_number_of_its_own():
    paths = [*PACKAGE.glob("lean/**/*.py"), *PACKAGE.glob("text/*.py"), *PACKAGE.glob("text/stories/*.py")]
    paths.append(PACKAGE / "core" / "configuration" / "method.py")
    assignments = (node for path in paths for node in ast.parse(path.read_text()).body if isinstance(node, ast.Assign))
    numbers = {
        ast.unparse(node.targets[0])
        for node in assignments
        if any(
            isinstance(getattr(each, "value", None), int | float)
            for each in (node.value, *getattr(node.value, "elts", []))
        )
    }
    assert numbers == NOT_SETTINGS


def test_every_variant_of_the_sweep_is_what_a_fresh_score_gives(scored, method):
    saved, moved = Artifacts(scored, PASSING), set()
    others = {
        "seed": [1],
        "min_articles": [45],
        "compared_words": [10],
        "depth_starts": [[20]],
        "outlets_per_axis": [5],
    }
    # The second model would double the time. tests/test_install.py runs it.
    for name, values in (method.sweep | others | {"embedding_model": []}).items():
        for value in values:
            window = Window.ending(PASSING.end, value) if name == "window_days" else PASSING
            changed = scored.method.with_setting(name, value)
            fresh = Evaluation(method=changed, panel=scored.panel, window=window, home=scored, texts=texts_of(scored))
            swept = run_variant(saved, name, value, saved[steps.ratings])
            if not swept.reason:
                assert swept.scores == scores_of(fresh), (name, value)
                moved |= {name} if swept.largest_move else set()
    assert len(moved) > 20


def test_a_key_follows_the_settings_behind_its_step_and_no_others(scored):
    def keys():
        evaluation = evaluate(Home(scored.root), PASSING)
        return {name: evaluation.key(name) for name in ("blind_read", "party_phrases", "story_clusters", "ratings")}

    before = keys()
    scored.method_file.write_text("story_distance: 0.4")
    assert {name for name, key in keys().items() if key != before[name]} == {"story_clusters", "ratings"}


def test_a_later_method_leaves_the_scores_of_an_earlier_release(verify, home_of_0_3, declaring, method):
    @step(since=METHOD_VERSION + 1)
    def orientation() -> float:
        return np.pi

    later = Evaluation(method=method, panel=None, window=PASSING, method_version=METHOD_VERSION + 1)
    assert later[steps.orientation] == np.pi
    assert "by method 2 with the signals language, selection, first_axis" in verify(home_of_0_3.release(PASSING))


def test_the_architecture_page_has_the_graph_and_the_top_of_the_package():
    page = (ROOT / "docs" / "architecture.md").read_text()
    assert runpy.run_path(ROOT / "scripts" / "draw_graph.py")["picture"]() in page, "run `make docs`"
    top = [path.stem for path in PACKAGE.iterdir() if path.suffix in ("", ".py") and not path.stem.startswith("__")]
    assert (len(top) < 20, [name for name in top if f"`{name}`" not in page]) == (True, [])
