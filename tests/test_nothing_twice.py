"""What is kept from one run for the next, and that keeping it changes no result."""

import shutil
from datetime import timedelta

import numpy as np
import pytest
from fiction import NOW, PASSING, article_rows, dates, rating_rows, speech_rows, store
from hypothesis import given
from hypothesis import strategies as st

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.lean.correspondence import correspondence_axes
from tiltmeter_dagster.lean.many_rounds import scores_of_rounds
from tiltmeter_dagster.lean.orientation import join
from tiltmeter_dagster.orchestration.runs import open_instance
from tiltmeter_dagster.pipeline import spoken, steps
from tiltmeter_dagster.release.clearance import draft_is_current
from tiltmeter_dagster.store.corpus.store import open_corpus

CHANGES = {
    "an article": lambda home: store(home, "articles", [article_rows()[0] | {"url": "https://late.example/1"}]),
    "a speech": lambda home: store(home, "speeches", [speech_rows()[0] | {"text": "A fictional afterthought."}]),
    "the references": lambda home: store(home, "ratings", rating_rows(sign=-1)),
    "the method": lambda home: home.method_file.write_text("version: 1\nseed: 1\n"),
    "a setting of the pages": lambda home: home.settings_file.write_text("version: 1\ncentre_within: 0.2\n"),
    "a page": lambda home: (home.draft(PASSING) / "index.html").write_text("Edited"),
    "the step results": lambda home: shutil.rmtree(home.artifacts(PASSING)),
}


def test_scoring_again_starts_no_run_unless_asked(cli, scored):
    def runs():
        with open_instance(scored) as instance:
            return instance.get_runs_count()

    before, ratings = runs(), (scored.draft(PASSING) / "ratings.json").read_text()
    store(scored, "articles", [article_rows()[-1] | {"url": "https://late.example/another-window"}])
    again = cli(scored, "score", *dates(PASSING), "--json")
    assert (again.out, runs(), "its draft stands" in again.err) == (ratings, before, True)
    assert cli(scored, "score", *dates(PASSING), "--json", "--again").out == ratings
    assert runs() > before


@pytest.mark.parametrize("change", CHANGES)
def test_a_draft_is_outdated_by_any_change_behind_it(scored, change):
    assert draft_is_current(scored, PASSING, NOW)
    CHANGES[change](scored)
    assert not draft_is_current(Home(scored.root), PASSING, NOW)


def test_a_draft_is_outdated_by_the_end_of_its_window(scored_once):
    assert not draft_is_current(scored_once, PASSING, NOW - timedelta(days=20))


def test_only_new_speeches_are_read_and_a_damaged_cache_is_made_again(scored_once, tmp_path, monkeypatch):
    monkeypatch.setattr(spoken, "_MEAN_BATCH", 16)
    speeches, read, payload = (
        steps.speeches_of(scored_once, scored_once.method, PASSING).speeches,
        [],
        spoken.queries.payload,
    )
    monkeypatch.setattr(spoken.queries, "payload", lambda corpus, key: read.append(key) or payload(corpus, key))

    def uses(speeches, folder):
        read.clear()
        with open_corpus(scored_once.corpus_file) as corpus:
            result = spoken.read_speeches(corpus, speeches, folder)
        found = result.found
        return sorted(zip(found.text, result.lexicon.phrases(found.key), found.first, found.last, strict=True))

    expected = uses(speeches[10:], None)
    uses(speeches[:-10], tmp_path)
    assert uses(speeches[10:], tmp_path) == expected
    assert 10 <= len(read) < len(speeches) / 4
    for batch in tmp_path.glob("*.npz"):
        content = bytearray(batch.read_bytes())
        content[len(content) // 2] ^= 1
        batch.write_bytes(content)
    assert uses(speeches[10:], tmp_path) == expected
    assert (uses(speeches[10:], tmp_path), read) == (expected, [])


@given(st.integers(0, 10**6), st.integers(2, 14), st.integers(0, 40), st.sampled_from(["joined", "first_axis"]))
def test_many_rounds_at_once_score_as_each_does_alone(method, seed, outlets, stories, score):
    random, method = np.random.default_rng(seed), method.with_setting("score", score)
    counts = random.random((outlets, stories)) * (random.random((outlets, stories)) < 0.5)
    counts *= random.random((outlets, 1)) < 0.9
    times = random.poisson(1, (8, stories)).astype(float)
    language = np.where(random.random((8, outlets)) < 0.1, np.nan, random.normal(size=(8, outlets)))
    for together, drawn, own in zip(
        scores_of_rounds(counts, times, language, 0.2, method), times, language, strict=True
    ):
        alone = join(correspondence_axes(counts * drawn, method.leading_axes), own, 0.2, method).score
        np.testing.assert_allclose(together, alone, atol=1e-7)
