"""Fetching a manifest's articles again, to see whether their publishers still show what was stored."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.formats.cuts import BODY, SUMMARY
from tiltmeter_dagster.formats.field_hashes import TextHashes, hash_text
from tiltmeter_dagster.ingest.collect.extraction import PageText, read_page
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.notices import is_worded_as_prompt
from tiltmeter_dagster.ingest.collect.recognition import (
    FRONT_PAGE,
    OTHER_TEXT,
    WALL_HEADLINES,
    Announced,
    why_not_the_article,
)
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.release.verification.manifests import Listed, ListedArticle
from tiltmeter_dagster.release.verification.subject import Subject
from tiltmeter_dagster.release.verification.texts import forged_inputs
from tiltmeter_dagster.store.corpus.records import Payload

_PAGES_AT_ONCE = 16
_GONE = (404, 410)

Status = Literal["same", "edited", "gone", "unreachable"]
FieldStatus = Literal["same", "edited", "unchecked"]


@dataclass(frozen=True)
class Refetched:
    outlet: str
    url: str
    status: Status
    fields: dict[str, FieldStatus] = field(default_factory=dict)
    problem: str | None = None
    # Of the published vector, words and phrases, those that its text does not give. None if not recomputed.
    inputs_that_differ: list[str] | None = None


@dataclass(frozen=True, kw_only=True)
class Refetch:
    format_version: int = 1
    snapshot_id: str
    listed: int
    seed: int | None  # of the sample, if one was drawn
    articles: list[Refetched]


def refetch(listed: Listed, web: WebClient, sample: int | None, seed: int, release: Subject | None = None) -> Refetch:
    """With a release of this version, the inputs of the unchanged articles are recomputed too."""
    # Shuffled even when all are wanted, so that the workers do not all queue at one host.
    articles = random.Random(seed).sample(listed.articles, min(sample or len(listed.articles), len(listed.articles)))
    pages: dict[ListedArticle, PageText | Refetched] = {}
    with ThreadPoolExecutor(_PAGES_AT_ONCE) as workers, progress.bar("Fetching pages", len(articles)) as advance:
        for article, page in zip(articles, workers.map(partial(_fetch, web), articles), strict=True):
            pages[article] = page
            advance(1)
    texts = {(each.outlet, page.body, each.title) for each, page in pages.items() if isinstance(page, PageText)}
    headlines = Counter((outlet, body) for outlet, body, _ in texts if body)
    results, unchanged = {}, {}
    for row, each in enumerate(listed.articles):
        if isinstance(found := pages.get(each), Refetched):
            results[row] = found
        elif found:
            stored = listed.texts.get(each.sha256)
            repeats, found = headlines[each.outlet, found.body], _as_it_was_extracted(each, stored, found)
            results[row] = _judge(each, stored, found, repeats, from_feed=each.sha256 in listed.bodies_from_feeds)
            if release and stored and (text := _text_as_read(each, stored, found, release.inputs.cuts, row)):
                unchanged[row] = text
    for row, differing in forged_inputs(release, unchanged).items() if release else ():
        results[row] = replace(results[row], inputs_that_differ=differing)
    seeded = seed if len(articles) < len(listed.articles) else None
    return Refetch(
        snapshot_id=listed.window.snapshot_id, listed=len(listed.articles), seed=seeded, articles=[*results.values()]
    )


def _fetch(web: WebClient, article: ListedArticle) -> PageText | Refetched:
    try:
        page = read_page(web.get(article.url), article.title)
    except FetchFailed as error:
        status: Status = "gone" if error.status in _GONE else "unreachable"
        return Refetched(article.outlet, article.url, status, problem=str(error))
    if _problem(article, page) == FRONT_PAGE:
        return Refetched(article.outlet, article.url, "gone", problem=FRONT_PAGE)
    return page


def _problem(article: ListedArticle, page: PageText) -> str:
    return why_not_the_article(page, Announced(article.url, article.title))


def _as_it_was_extracted(article: ListedArticle, stored: TextHashes | None, page: PageText) -> PageText:
    """Up to 0.3.0 other paragraphs were cut as prompts. That difference is no edit by the publisher."""
    earlier = replace(page, body="\n".join(each for each in page.lines if not is_worded_as_prompt(each)).strip())
    fits = stored.body == sha256(earlier.body.encode()) if stored else _recognise(article, earlier)
    return earlier if fits else page


def _judge(
    article: ListedArticle, stored: TextHashes | None, page: PageText, headlines_over_it: int, *, from_feed: bool
) -> Refetched:
    fields = _compare_fields(article, stored or _recognise(article, page), page)
    if from_feed:  # the page may never have had the feed's very text
        fields |= {name: "unchecked" for name in ("lede", "body") if fields[name] == "edited"}
    # One text under several headlines is a paywall or a consent page. Its headline is evidence only if it is ours.
    # An unchanged lede shows that it is the article, whatever has become of its headline.
    problem = _problem(article, page)
    is_other = problem and not (problem == OTHER_TEXT and fields["lede"] == "same")
    is_wall = is_other or headlines_over_it >= WALL_HEADLINES
    decisive = fields["title"] if fields["body"] == "unchecked" else fields["body"]
    if decisive == "unchecked" or (is_wall and decisive == "edited"):
        return Refetched(article.outlet, article.url, "unreachable", problem="the page does not show the article")
    return Refetched(article.outlet, article.url, "edited" if "edited" in fields.values() else "same", fields)


def _text_as_read(article: ListedArticle, stored: TextHashes, page: PageText, cuts: Ints, row: int) -> Payload | None:
    """The article's text, if the page still has the very part of it that was measured."""
    summary = next((each for each in page.summaries if sha256(each.encode()) == stored.summary), "")
    body = page.body if sha256(page.body.encode()) == stored.body else ""
    read = cuts[cuts[:, 0] == row, 1]
    if (SUMMARY in read and not summary) or (BODY in read and not body) or not (summary or body):
        return None
    return Payload(article.title, summary, body)


def _recognise(article: ListedArticle, page: PageText) -> TextHashes | None:
    """Without fields.json, only the whole text has a hash."""
    guesses = (Payload(article.title, summary, page.body) for summary in ("", *page.summaries))
    return next((hash_text(text) for text in guesses if sha256(text.to_bytes()) == article.sha256), None)


def _compare_fields(article: ListedArticle, stored: TextHashes | None, page: PageText) -> dict[str, FieldStatus]:
    fields: dict[str, FieldStatus] = dict.fromkeys(("title", "summary", "lede", "body"), "unchecked")
    if page.titles and article.title:
        fields["title"] = "same" if " ".join(article.title.split()) in page.titles else "edited"
    # The summary came from the feed. A page that does not repeat it says nothing about it.
    if stored and stored.summary in {sha256(summary.encode()) for summary in page.summaries}:
        fields["summary"] = "same"
    if stored and stored.body:
        now = hash_text(Payload(body=page.body))
        fields["lede"] = "same" if now.lede == stored.lede else "edited"
        fields["body"] = "same" if now.body == stored.body else "edited"
    return fields
