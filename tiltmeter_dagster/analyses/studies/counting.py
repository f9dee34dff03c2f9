"""The blind read and the phrase counts of any number of articles, kept in five bytes a use."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tiltmeter_dagster.analyses.studies.spool import Listed, Spooled
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.urls import is_web_address
from tiltmeter_dagster.lean.article_phrases import count_article_phrases, political_articles
from tiltmeter_dagster.lean.member_phrases import Vocabulary
from tiltmeter_dagster.lean.weights import phrase_credit
from tiltmeter_dagster.pipeline.texts import usual_host
from tiltmeter_dagster.text.reading import Reading, read_blind

_AT_ONCE = 8000


@dataclass(frozen=True)
class Counts:
    sizes: Ints  # how many phrases of each article count: none of a copy, or of one that is not political
    # For each of those in turn:
    phrase: NDArray[np.int32]
    depth: NDArray[np.uint8]


def count_runs(
    runs: Iterable[Sequence[Spooled]], total: int, vocabulary: Vocabulary, method: Method
) -> tuple[list[Listed], Counts]:
    """Of the articles that fit the query."""
    articles: list[Listed] = []
    parts, counts = [], phrase_credit(vocabulary, method) > 0
    for batch in _read(runs, total, method):
        listed, readings, is_copy = zip(*batch, strict=True)
        found = count_article_phrases(readings, np.zeros(len(batch), np.int64), vocabulary, method)
        political = political_articles(replace(found, is_copy=np.array(is_copy)), vocabulary, method.political_share)
        kept = political[found.article] & counts[found.phrase] & (method.depth_credit**found.depth > 0)
        sizes = np.bincount(found.article[kept], minlength=len(batch))
        parts.append((sizes, found.phrase[kept].astype(np.int32), found.depth[kept].astype(np.uint8)))
        articles += listed
    return articles, Counts(*map(np.concatenate, zip(*parts, strict=True))) if parts else _none()


def _none() -> Counts:
    return Counts(np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros(0, np.uint8))


def _read(
    runs: Iterable[Sequence[Spooled]], total: int, method: Method
) -> Iterator[list[tuple[Listed, Reading, bool]]]:
    """With whether each is a copy. All are read, or the query's own words would pass for boilerplate."""
    batch, seen, outlet = [], set[int](), None
    with progress.bar("Counting phrases", total) as advance:
        for run in runs:
            if run[0].listed.outlet != outlet:
                seen, outlet = set(), run[0].listed.outlet
            if any(each.fits for each in run):
                names = [outlet, usual_host(each.listed.url for each in run if is_web_address(each.listed.url))]
                for each, reading in zip(run, read_blind([each.text for each in run], names, method), strict=True):
                    if each.fits:
                        keys = {hash(reading), hash(each.listed.sha256)}  # another run cuts other boilerplate
                        batch.append((each.listed, reading, not seen.isdisjoint(keys)))
                        seen |= keys
            if len(batch) >= _AT_ONCE:
                yield batch
                batch = []
            advance(len(run))
    if batch:
        yield batch
