"""What is kept from one run for the next, and that keeping it changes no result."""

import gzip
import shutil
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from fiction import NOW, PASSING, WITHHELD, article_rows, dates, rating_rows, speech_rows, store
from loopback import wait_until

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.orchestration.runs import open_instance, runner
from tiltmeter_dagster.pipeline import days, read_ahead, steps, texts
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.evaluation import Evaluation, evaluate
from tiltmeter_dagster.release.clearance import draft_is_current
from tiltmeter_dagster.store.cache import Cache

CHANGES = {
    "an article": lambda home: store(home, "articles", [article_rows()[0] | {"url": "https://late.example/1"}]),
    "a speech": lambda home: store(home, "speeches", [speech_rows()[0] | {"text": "A fictional afterthought."}]),
    "the references": lambda home: store(home, "ratings", rating_rows(sign=-1)),
    "the method": lambda home: home.method_file.write_text("version: 1\nseed: 1\n"),
    "a setting of the pages": lambda home: home.settings_file.write_text("version: 1\ncentre_within: 0.2\n"),
    "a page": lambda home: (home.draft(PASSING) / "index.html").write_text("Edited"),
    "the cache": lambda home: shutil.rmtree(home.step_cache),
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
    monkeypatch.setattr(texts, "_MEAN_BATCH", 16)
    speeches, read, payload = evaluate(scored_once, PASSING)[steps.reference_corpus].speeches, [], texts.queries.payload
    monkeypatch.setattr(texts.queries, "payload", lambda corpus, key: read.append(key) or payload(corpus, key))

    def uses(speeches, folder):
        read.clear()
        source = replace(texts.texts_of(scored_once), cache=Cache(folder))
        result = source.read_speeches(speeches, scored_once.method)
        found = result.found
        return sorted(zip(found.text, result.lexicon.phrases(found.key), found.first, found.last, strict=True))

    expected = uses(speeches[10:], tmp_path / "empty")
    uses(speeches[:-10], tmp_path)
    assert uses(speeches[10:], tmp_path) == expected
    assert 10 <= len(read) < len(speeches) / 4
    for batch in tmp_path.glob("*.gz"):
        content = bytearray(batch.read_bytes())
        content[len(content) // 2] ^= 1
        batch.write_bytes(content)
    assert uses(speeches[10:], tmp_path) == expected
    assert (uses(speeches[10:], tmp_path), read) == (expected, [])


def test_speeches_that_a_second_process_read_are_not_read_again(unscored, monkeypatch):
    monkeypatch.setattr(read_ahead, "_FEWEST_SPEECHES", 1)
    batches = list(texts._batches(evaluate(unscored, PASSING)[steps.reference_corpus].speeches))
    with read_ahead.speeches_read_ahead(unscored, PASSING):
        wait_until(lambda: len(list(unscored.step_cache.glob("*.gz"))) == len(batches), 120, pause=0.1)
    monkeypatch.delattr(texts.queries, "payload")
    assert len(evaluate(unscored, PASSING)[steps.speech_phrases].found.key)


@pytest.fixture
def computed(monkeypatch):
    counts, compute = Counter(), Evaluation._compute

    def count(self, step):
        counts[step.name] += not self.base
        return compute(self, step)

    monkeypatch.setattr(Evaluation, "_compute", count)
    return counts


def test_no_step_is_computed_twice_and_the_draft_is_that_of_steps_read_from_disk(cli, unscored, computed):
    cli(unscored, "score", *dates(PASSING))
    assert set((+computed).values()) == {1}
    stamp = (unscored.draft(PASSING) / "draft.json").read_text()  # it holds the hash of every other file
    computed.clear()
    cli(unscored, "score", *dates(PASSING), "--again")
    assert (unscored.draft(PASSING) / "draft.json").read_text() == stamp
    assert computed.keys().isdisjoint(["blind_read", "member_phrases", "story_clusters", "bootstrap_cis"])


def test_a_damaged_result_is_refused_by_a_hand_picked_asset_and_made_again_by_score(cli, scored):
    entry = scored.step_cache / f"{Artifacts(scored, PASSING).key('story_clusters')}.gz"
    entry.write_bytes(gzip.compress(b"{}"))
    with pytest.raises(TiltmeterError, match=r"story_clusters .* does not match its hash"):
        Artifacts(scored, PASSING)[steps.story_clusters]
    assert "its draft stands" not in cli(scored, "score", *dates(PASSING)).err
    assert Artifacts(scored, PASSING)[steps.story_clusters].count > 20


def test_a_window_of_the_future_is_refused_before_any_work(cli, unscored, computed):
    assert "and today" in cli(unscored, "score", "--start", PASSING.start, "--end", "2999-01-01", code=2).err
    assert not computed


def test_a_result_is_remembered_only_while_all_behind_it_stands(scored):
    def listed(window=PASSING):
        return evaluate(Home(scored.root), window)[steps.listed_articles]

    kept = listed()
    assert listed() is kept
    assert listed(WITHHELD).articles != kept.articles
    store(scored, "articles", [article_rows()[0] | {"url": "https://late.example/1"}])
    assert len(listed().articles) == len(kept.articles) + 1
    scored.panel_file.write_text("version: 1\noutlets: []\n")
    assert listed().articles == []


def test_the_event_log_is_not_checkpointed_between_events(scored, monkeypatch):
    logs, polls_by_day = [], days.polls_by_day

    def look(*arguments):
        logs.extend((scored.dagster / "history" / "runs").glob("*.db-wal"))
        return polls_by_day(*arguments)

    monkeypatch.setattr(days, "polls_by_day", look)
    with runner(scored) as runs:
        runs.embed(PASSING)
    assert (len(set(logs)), [log for log in logs if log.exists()]) == (2, [])
