"""How long `--help` and `status` take, on an empty home and on one with a million made-up articles."""

import argparse
import sys
from datetime import UTC, datetime
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from subprocess import run
from tempfile import TemporaryDirectory

from common import command, seconds

from tiltmeter_dagster.core import database
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import timestamp
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import append, open_corpus

_OUTLETS, _SPEECHES, _POLLS_OF_A_FEED = 200, 200_000, 14 * 48
_COUNTING = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :count) "
_OUTLET = f"'outlet-' || (i % {_OUTLETS})"
_AGO = "strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-' || ((:count - i) * :seconds / :count) || ' seconds')"
_ROWS = {
    "articles": f"{_OUTLET}, 'https://news.example/' || hex(randomblob(30)), {_AGO}, hex(randomblob(32)), "
    "'', '', '', '', '', '', 'import:made-up', 1",
    "speeches": f"substr({_AGO}, 1, 10), 'House', 'A', 'OH', 'D', 'A1', hex(randomblob(32)), '', 'g' || (i / 3), "
    "'e', '', 'govinfo', 1",
    "polls": f"{_OUTLET}, 'https://news.example/feed/' || (i % {_OUTLETS}), {_AGO}, 'feed', 'read', '', 20, 1, "
    "'', '', '', '', 1800, '', '', 'poll', 1",
}


def fill(home: Home, articles: int) -> None:
    """Straight into the tables, since importing takes minutes. The rows are unchained, so it would fail an audit."""
    outlets = (f"- {{outlet: outlet-{at}, feed: 'https://news.example/feed/{at}'}}\n" for at in range(_OUTLETS))
    home.panel_file.write_text(f"version: 1\noutlets:\n{''.join(outlets)}")
    sizes = {"articles": (articles, 140), "speeches": (_SPEECHES, 3650), "polls": (_OUTLETS * _POLLS_OF_A_FEED, 14)}
    with open_corpus(home.corpus_file) as corpus, database.transaction(corpus, write=True):
        for table, (count, days) in sizes.items():
            insert = f"{_COUNTING} INSERT INTO {table} SELECT NULL, {_ROWS[table]} FROM n"
            corpus.execute(insert, {"count": count, "seconds": days * 86_400})
    collect(home, "first", 1)


def collect(home: Home, name: str, count: int) -> None:
    now, text = datetime.now(UTC), Payload("A headline", "", "")
    rows = (
        Article("outlet-0", f"https://news.example/{name}/{at}", timestamp(now), text, "feed") for at in range(count)
    )
    with open_corpus(home.corpus_file) as corpus:
        append(corpus, rows, now)


def _timed(what: str, arguments: list[str], repeats: int = 1) -> float:
    used = sum(getrusage(RUSAGE_CHILDREN)[:2])
    took = median(seconds(lambda: run(arguments, check=True, capture_output=True)) for _ in range(repeats))
    print(f"{what}: {took:.2f} s ({(sum(getrusage(RUSAGE_CHILDREN)[:2]) - used) / repeats:.2f} s of CPU)")
    return took


def answer_times(articles: int) -> bool:
    with TemporaryDirectory() as scratch:
        home = Home.at(Path(scratch))
        status = command(home.root, "status")
        _timed("Python alone", [sys.executable, "-c", ""], 5)
        judged = [_timed("--help (target 1 s)", command(home.root, "--help"), 5)]
        judged.append(_timed("status on an empty home", status, 5))
        fill(home, articles)
        print(f"status on {articles:,} articles of {_OUTLETS} outlets, with a fortnight's polls (target 1 s)")
        _timed("  counting everything, as with cache/ deleted", status)
        judged.append(_timed("  from then on", status, 5))
        collect(home, "later", 5000)
        judged.append(_timed("  after 5,000 more articles", status))
    return max(judged) < 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1_000_000)
    sys.exit(0 if answer_times(parser.parse_args().articles) else "--help or status: MISSED")
