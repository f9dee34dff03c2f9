"""Collectors that are killed, run two at once, or run out of disk."""

import multiprocessing
import random
import resource
import subprocess
import sys
import time
from datetime import UTC, datetime
from itertools import count

import pytest
from feeds import articles, client, numbered, one_outlet, polls
from fiction import NOW, article_rows, store, write_rows

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.ingest.collect.rounds import collect_feeds
from tiltmeter_dagster.store.corpus.store import open_corpus

# Forked from a process that has done its imports, a collector is at work within milliseconds.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["tiltmeter_dagster.ingest.collect.rounds", "tiltmeter_dagster.orchestration.demo.world", "pytest"]
)


def keep_collecting(root, started):
    home = Home(root)
    with client(home) as web:
        started.set()
        while True:
            collect_feeds(home, web, lambda: datetime.now(UTC))


def test_two_collectors_killed_fifty_times_lose_no_row_and_store_none_twice(cli, empty, server):
    served = count()
    server.answer("/feed", lambda request: (200, {}, numbered(range(first := 3 * next(served), first + 10))))
    home = store(empty, "outlets", [{"outlet": name, "feed": server.url("/feed")} for name in ("gull", "tern")])
    dice, committed = random.Random(0), set()
    for pair in range(500):
        if pair >= 25 and len(committed) > 50:  # a busy machine stores less between two kills
            break
        signals = [PROCESSES.Event() for _ in range(2)]
        collectors = [PROCESSES.Process(target=keep_collecting, args=(home.root, each)) for each in signals]
        for collector in collectors:
            collector.start()
        assert all(started.wait(120) for started in signals)
        for collector in collectors:
            time.sleep(dice.uniform(0, 0.15))
            committed |= {(each["outlet"], each["url"]) for each in articles(home)}
            assert collector.is_alive()
            collector.kill()
            collector.join()
    with client(home) as web:
        collect_feeds(home, web, lambda: NOW)

    stored = [(each["outlet"], each["url"]) for each in articles(home)]
    with open_corpus(home.corpus_file) as corpus:
        listed = set(map(tuple, corpus.execute("SELECT outlet, url FROM listings")))
    assert len(committed) > 50
    assert len(stored) == len(set(stored))
    assert committed | listed <= set(stored)
    cli(home, "audit")


@pytest.mark.parametrize("command", ["import", "collect"])
def test_a_full_disk_gives_a_message_and_a_sound_store(cli, empty, server, tmp_path, command):
    server.answer("/feed", numbered([1]))
    home = one_outlet(empty, server)
    cli(home, "collect", "feeds", "--allow-private")
    before = articles(home), polls(home)
    file = write_rows(tmp_path / "many.jsonl", article_rows())
    arguments = ["articles", file] if command == "import" else ["feeds", "--allow-private"]
    done = subprocess.run(
        [sys.executable, "-m", "tiltmeter_dagster", "--home", home.root, command, *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "disk may be full" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert (articles(home), polls(home)) == before
    cli(home, "audit")
