"""Fetching the pages of imported articles that came without a body."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.window import Now
from tiltmeter_dagster.ingest.collect.pages import visit, without_walls
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Article, Record
from tiltmeter_dagster.store.corpus.store import Corpus, append

_PAGES_AT_ONCE = 16
_PAGES_PER_BATCH = 200


def fetch_bodies(corpus: Corpus, web: WebClient, imported: Iterable[Record], clock: Now) -> Counter[str]:
    """Stores each text as a fuller version of its article, and counts the problems: "" is none.

    What was fetched before is skipped, so running it again resumes, and retries what failed.
    """
    wanting = (
        replace(record, batch=batch, provenance=f"page of {record.provenance}")
        for record in imported
        if isinstance(record, Article)
        and not record.payload.body
        and (batch := queries.batch_awaiting_page(corpus, record))
    )
    problems: Counter[str] = Counter()
    with ThreadPoolExecutor(_PAGES_AT_ONCE) as workers, progress.bar("Fetching pages") as advance:
        while articles := list(islice(wanting, _PAGES_PER_BATCH)):
            fetched = [each.article for each in without_walls(workers.map(partial(visit, web), articles))]
            append(corpus, [article for article in fetched if article.page_url], clock())
            problems.update(article.page_problem for article in fetched)
            advance(len(fetched))
    return problems
