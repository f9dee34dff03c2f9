"""A home's articles, scores and stories as tables."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from operator import itemgetter
from typing import TextIO

from tiltmeter_dagster.core import spreadsheet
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


def article_columns(home: Home) -> list[str]:
    with open_corpus(home.corpus_file) as corpus:
        return [*ARTICLE_COLUMNS, *beside(ARTICLE_COLUMNS, queries.extra_columns(corpus)).values()]


def article_rows(home: Home, *, all_versions: bool) -> Iterator[Row]:
    with open_corpus(home.corpus_file) as corpus:
        marked = queries.article_categories(corpus, queries.ALL_TIME)
        names = beside(ARTICLE_COLUMNS, queries.extra_columns(corpus))
        for article in queries.articles(corpus, queries.ALL_TIME, all_versions=all_versions):
            categories = "; ".join(marked.get((article.outlet, article.url, article.observed_at), ()))
            extra = queries.extra_of(corpus, article.outlet, article.url, article.payload) if names else {}
            own = {shown: extra.get(name) for name, shown in names.items()}
            yield vars(article) | vars(queries.payload(corpus, article.payload)) | {"categories": categories} | own


def beside(ours: Collection[str], theirs: Collection[str]) -> dict[str, str]:
    """The heading of each of the user's columns. One that is named like ours begins with "your_"."""
    headings, taken = {}, {*ours, *theirs}
    for name in theirs:
        heading = name
        while name in ours and heading in taken:
            heading = f"your_{heading}"
        headings[name] = heading
    return dict(sorted(headings.items(), key=itemgetter(1)))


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


def write_csv(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """The user's own columns may hold lists and objects, and their names are outside text too."""
    headings = list(map(spreadsheet.escape, columns))
    cells = ({heading: _flat(row[name]) for heading, name in zip(headings, columns, strict=True)} for row in rows)
    spreadsheet.write_csv(headings, cells, stream)


def _flat(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def write_json_lines(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    stream.writelines(json.dumps({column: row[column] for column in columns}) + "\n" for row in rows)
