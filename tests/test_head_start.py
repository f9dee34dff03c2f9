"""`score` embeds in a second process and shares work between its runs. Neither may show in a result."""

import sqlite3
from collections import Counter
from contextlib import closing

import numpy as np
import pytest
from fiction import PASSING, WITHHELD, article_rows, dates, store

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.orchestration.runs import Runner, runner
from tiltmeter_dagster.pipeline import artifacts, days, head_start, measuring, steps
from tiltmeter_dagster.pipeline.memo import remembered, remembering
from tiltmeter_dagster.text.embedding import cache
from tiltmeter_dagster.text.embedding.background import background_embedder

SHARED_WORK = {
    steps: "manifest_for select_speeches read_articles read_speeches member_phrases_in "
    "count_article_phrases word_vectors",
    measuring: "party_phrases leans_without_each_fold",
    cache: "encode",
}


@pytest.fixture
def next_day(unscored, monkeypatch):
    """A home that lacks some of its vectors, with a window that counts as large."""
    monkeypatch.setattr(head_start, "_FEWEST_ARTICLES", 10)
    with closing(sqlite3.connect(unscored.vectors_file)) as vectors, vectors:
        vectors.execute("DELETE FROM vectors WHERE key < '2'")
    return unscored


@pytest.fixture
def calls(monkeypatch):
    counts = Counter()

    def count(module, name):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *arguments: counts.update([name]) or work(*arguments))

    for module, names in SHARED_WORK.items():
        for name in names.split():
            count(module, name)
    return counts


def draft_of(home):
    return (home.draft(PASSING) / "draft.json").read_text()  # it holds the hash of every other file


def test_nothing_is_done_twice_and_the_draft_is_that_of_steps_read_from_disk(cli, next_day, calls, monkeypatch):
    cli(next_day, "score", *dates(PASSING))
    assert calls == dict.fromkeys(f"{SHARED_WORK[steps]} {SHARED_WORK[measuring]}".split(), 1)
    shared = draft_of(next_day)
    monkeypatch.setattr(artifacts, "_MOST_BYTES_KEPT", 0)
    with runner(next_day) as runs:
        runs.score_embedded(PASSING)
    assert draft_of(next_day) == shared


def test_a_second_process_that_fails_costs_only_time(cli, next_day, scored_once, calls, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", str(next_day.root))  # no Python starts with this
    cli(next_day, "score", *dates(PASSING))
    assert (calls["encode"], draft_of(next_day)) == (1, draft_of(scored_once))


def test_a_head_start_leaves_refusals_to_the_run(cli, next_day, monkeypatch):
    next_day.method_file.write_text("version: 1\nmin_members_per_phrase: 1000\n")
    started = []
    monkeypatch.setattr(Runner, "embed", lambda self, window: started.append(window))
    assert "No phrase in the speeches" in cli(next_day, "score", *dates(PASSING), code=1).err
    assert started == [PASSING]


def test_a_window_of_the_future_is_refused_before_any_work(cli, next_day, calls):
    assert "and today" in cli(next_day, "score", "--start", PASSING.start, "--end", "2999-01-01", code=2).err
    assert not calls


def test_the_second_process_stops_when_nobody_listens_and_keeps_its_work(tmp_path, method):
    kept, passages = cache.VectorCache(tmp_path / "vectors.sqlite"), [f"Ferry {at} sank. " * 30 for at in range(2000)]
    with background_embedder() as embedder:
        embedder.begin(kept, method.embedding_model, passages)
        with embedder._process.stdout as reports:
            reported = int(reports.readline())
        embedder._process.wait(60)
    assert len(passages) / 2 < len(kept.missing(method.embedding_model, passages)) <= len(passages) - reported


def test_a_result_is_remembered_only_while_all_behind_it_stands(scored):
    first = steps.any_manifest_of(scored, PASSING)
    assert steps.any_manifest_of(scored, PASSING) is not first
    with remembering(scored):
        kept = steps.any_manifest_of(scored, PASSING)
        assert steps.any_manifest_of(Home(scored.root), PASSING) is kept
        store(scored, "articles", [article_rows()[0] | {"url": "https://late.example/1"}])
        assert len(steps.any_manifest_of(scored, PASSING).articles) == len(kept.articles) + 1
        scored.panel_file.write_text("version: 1\noutlets: []\n")
        assert steps.any_manifest_of(Home(scored.root), PASSING).articles == []
        assert list(days.articles_by_day(scored, PASSING)) != list(days.articles_by_day(scored, WITHHELD))


def test_other_arrays_are_never_taken_for_the_remembered_ones(empty):
    total = remembered(np.sum)
    with remembering(empty):
        assert [total(np.array(each)) for each in ([1, 2], [1, 3], [1], [1, 1], [])] == [3, 4, 1, 2, 0]


def test_the_event_log_is_not_checkpointed_between_events(scored, monkeypatch):
    logs, polls_by_day = [], days.polls_by_day

    def look(*arguments):
        logs.extend((scored.dagster / "history" / "runs").glob("*.db-wal"))
        return polls_by_day(*arguments)

    monkeypatch.setattr(days, "polls_by_day", look)
    with runner(scored) as runs:
        runs.embed(PASSING)
    assert (len(set(logs)), [log for log in logs if log.exists()]) == (2, [])
