"""The counts that `status` keeps are those of a full count, whatever has happened to the corpus."""

import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from random import Random

import fiction
import pytest

from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.ingest.completeness import tallies
from tiltmeter_dagster.ingest.completeness.health import _feed_health
from tiltmeter_dagster.ingest.completeness.tallies import OutletTally, current_tallies
from tiltmeter_dagster.orchestration.status import home_status
from tiltmeter_dagster.store.corpus import poll_log, queries
from tiltmeter_dagster.store.corpus.records import Article, Payload, Poll
from tiltmeter_dagster.store.corpus.retractions import retract
from tiltmeter_dagster.store.corpus.store import append, open_corpus

NOW = datetime(2024, 3, 20, 12, tzinfo=UTC)


def store(home, seed):
    """So few URLs that batches hold versions of one another's articles."""
    random = Random(seed)
    articles = [
        Article(
            random.choice(["gull", "tern"]),
            f"https://news.example/{random.randrange(40)}",
            timestamp(NOW - timedelta(hours=random.randrange(-48, 500))),
            Payload("A headline", "", ""),
            "import:made-up",
            **random.choices([{}, {"page_problem": "HTTP 404"}, {"page_url": "https://news.example/"}], [3, 6, 1])[0],
        )
        for _ in range(60)
    ]
    with open_corpus(home.corpus_file) as corpus:
        return append(corpus, articles, NOW).batch


def check_against_a_full_count(home, now=NOW):
    found = current_tallies(home, now)
    with open_corpus(home.corpus_file) as corpus:
        rows = corpus.execute(
            "SELECT outlet, count(DISTINCT url), sum(page_problem != '' AND (outlet, url) NOT IN ("
            "SELECT outlet, url FROM standing_articles WHERE page_url != '')), max(observed_at) "
            "FROM standing_articles GROUP BY 1"
        )
        assert found.outlets == {outlet: OutletTally(*rest) for outlet, *rest in rows}
        expected = poll_log.daily_counts(corpus, Window.ending(now.date() + timedelta(30), 44))
        assert {(name, day): n for day, each in found.daily.items() for name, n in each.items()} == expected
        assert found.speeches == tuple(queries.speech_span(corpus))


def test_counts_follow_imports_retractions_and_the_clock(empty):
    check_against_a_full_count(empty)
    for seed, days in enumerate([0, 0, 3, -4, 1]):
        store(empty, seed)
        check_against_a_full_count(empty, NOW + timedelta(days))
    with open_corpus(empty.corpus_file) as corpus:
        retract(corpus, 2, "a mistake", NOW)
    check_against_a_full_count(empty, NOW + timedelta(1))
    assert home_status(empty, NOW).retracted_imports == [2]


def test_new_speeches_are_counted(empty):
    store(empty, 0)
    assert current_tallies(empty, NOW).speeches == (0, None, None)
    fiction.store(empty, "speeches", fiction.speech_rows()[:5])
    assert current_tallies(empty, NOW).speeches[0] == 5


@pytest.mark.parametrize("later_imports", [0, 1, 2])
def test_counts_are_right_after_a_backup_is_restored(empty, tmp_path, later_imports):
    store(empty, 0)
    shutil.copy(empty.corpus_file, tmp_path / "backup")
    store(empty, 1)
    current_tallies(empty, NOW)
    shutil.copy(tmp_path / "backup", empty.corpus_file)
    for seed in range(later_imports):
        store(empty, 10 + seed)
    check_against_a_full_count(empty)


def test_only_new_rows_are_read(empty, monkeypatch):
    store(empty, 0)
    current_tallies(empty, NOW)
    store(empty, 1)
    asked, count = [], queries.articles_per_outlet
    monkeypatch.setattr(
        queries, "articles_per_outlet", lambda corpus, after: asked.append(after) or count(corpus, after)
    )
    current_tallies(empty, NOW)
    assert asked == [60]


def test_a_cache_that_is_damaged_of_another_version_or_unwritable_costs_only_time(empty, monkeypatch):
    store(empty, 0)
    current_tallies(empty, NOW)
    path = empty.root / "cache" / "tallies.json"
    newer = path.read_bytes().replace(b'"format_version":1', b'"format_version":2').replace(b"gull", b"skua")

    def refuse(path, content):
        raise PermissionError

    monkeypatch.setattr(tallies, "write_atomically", refuse)
    for content in (b"", b"\xff\x00{", newer):
        path.write_bytes(content)
        check_against_a_full_count(empty)


def test_four_polls_say_as_much_about_a_feed_as_all_of_them(empty):
    random, polls, window = Random(0), [], Window.ending(NOW.date(), 14)
    for feed in map(str, range(200)):
        outcomes = random.choices(["read", "gap", "down", "blocked"], k=3)
        for _ in range(random.randrange(12)):
            at = timestamp(NOW - timedelta(hours=random.randrange(0, 400, 8)))
            fresh = int(random.random() < 0.3)
            polls.append(Poll("gull", feed, at, "feed", random.choice(outcomes), 60, entries=5, fresh=fresh))
    with open_corpus(empty.corpus_file) as corpus:
        append(corpus, polls, NOW)
        every, states = poll_log.polls(corpus, window), set()
        for feed in map(str, range(200)):
            health = _feed_health(feed, poll_log.deciding_polls(corpus, "gull", feed, window))
            assert health == _feed_health(feed, [poll for poll in every if poll.feed == feed])
            states.add(health.state)
    assert states == {"ok", "down", "blocked", "dead", "frozen", "not polled"}


def test_status_answers_without_the_slow_imports(empty):
    command = [sys.executable, "-X", "importtime", "-m", "tiltmeter_dagster", "--home", empty.root, "status"]
    imported = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert imported & {"typer", "numpy", "pandas", "dagster", "torch"} == {"typer"}
