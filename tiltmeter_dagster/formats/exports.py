"""A home's articles, scores and stories as tables."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TextIO

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.ingest.completeness.report import outlet_days
from tiltmeter_dagster.store.corpus import poll_log, queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.listing import ScoredWindow, rating_rows

Row = dict[str, object]

ARTICLE_COLUMNS = ("outlet", "url", "title", "summary", "body", "byline", "published", "observed_at", "categories")
SCORE_COLUMNS = (
    *("snapshot_id", "released", "outlet", "name", "score", "ci_low", "ci_high"),
    *(
        "first_axis",
        "selection",
        "language",
        "articles",
        "unseen_share",
        "reason",
        "pipeline_version",
        "notice",
    ),
)
COMPLETENESS_COLUMNS = ("outlet", "day", "articles", "state", "hours_unseen", "causes")
STORY_COLUMNS = ("snapshot_id", "story", "outlet", "url", "title")


def article_rows(home: Home, *, all_versions: bool) -> Iterator[Row]:
    with open_corpus(home.corpus_file) as corpus:
        marked = queries.article_categories(corpus, queries.ALL_TIME)
        for article in queries.articles(corpus, queries.ALL_TIME, all_versions=all_versions):
            categories = "; ".join(marked.get((article.outlet, article.url, article.observed_at), ()))
            yield vars(article) | vars(queries.payload(corpus, article.payload)) | {"categories": categories}


def score_rows(windows: Iterable[ScoredWindow]) -> Iterator[Row]:
    for scored in windows:
        for row in rating_rows(scored.document("ratings")):
            yield row | {"released": scored.released}


def story_rows(windows: Iterable[ScoredWindow]) -> Iterator[Row]:
    for scored in windows:
        for story in scored.document("evidence")["stories"]:
            for headline in story["headlines"]:
                yield {"snapshot_id": scored.window.snapshot_id, "story": story["story"]} | headline


def completeness_rows(home: Home, now: datetime) -> Iterator[Row]:
    """From the first day with an article or a poll, to the last."""
    with open_corpus(home.corpus_file) as corpus:
        if period := poll_log.stored_period(corpus):
            yield from map(vars, outlet_days(corpus, home.panel, period, now))


def write_json_lines(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    stream.writelines(json.dumps({column: row[column] for column in columns}) + "\n" for row in rows)
