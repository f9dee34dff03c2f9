"""Collecting members' press releases, from one JSON Lines file a month. Earlier months get rewritten."""

import tempfile
from functools import partial
from pathlib import Path

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Now, Window
from tiltmeter_dagster.ingest.collect.congress import Failures, NotOutYet, Tell
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed, Limits
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.ingest.importing import rows
from tiltmeter_dagster.ingest.importing.rejects import Rejects
from tiltmeter_dagster.ingest.importing.tables import BadFile, Reading, read_table
from tiltmeter_dagster.store.corpus.records import Download, Payload, Speech
from tiltmeter_dagster.store.corpus.store import Corpus, append, open_corpus

_LIMITS = Limits(300, 200)  # a month of whole releases is far larger than a page
_NOT_MODIFIED, _NOT_FOUND = 304, 404
NO_ADDRESS = "No statements are collected, because settings.yaml has no statements_url."


def collect_statements(home: Home, web: WebClient, period: Window, clock: Now, tell: Tell) -> list[str]:
    """Fetches the months that are new or have changed, the latest first. Returns a note on each that is awaited."""
    if not (base := home.settings.statements_url):
        return [NO_ADDRESS]

    def collect(corpus: Corpus, month: str, url: str) -> None:
        name = f"statements-{month}"
        last = corpus.execute("SELECT modified, sha256 FROM downloads WHERE name = ? ORDER BY id DESC", (name,))
        etag, digest = last.fetchone() or ("", "")
        last.close()
        try:
            answer = web.get(url, {"If-None-Match": etag} if etag else {}, _LIMITS)
        except FetchFailed as error:
            if error.status == _NOT_FOUND and not digest and month >= f"{clock():%Y-%m}":
                raise NotOutYet(f"There are no statements of {month} yet, which is normal while it lasts.") from error
            raise
        if answer.status == _NOT_MODIFIED:
            return
        etag = answer.headers.get("etag", "")
        download = Download(name, etag if etag.isascii() else "", sha256(answer.content), Payload(), url)
        statements = _read(answer.content, url, tell) if download.sha256 != digest else []
        append(corpus, [*statements, download], clock())

    failures, months = Failures(tell), sorted({f"{day:%Y-%m}" for day in period.days}, reverse=True)
    with open_corpus(home.corpus_file) as corpus, progress.bar("Fetching statements", len(months)) as advance:
        for month in months:
            url = f"{base}/data/{month[:4]}/{month}.jsonl"
            failures.attempt(url, partial(collect, corpus, month, url))
            advance(1)
    failures.report()
    return failures.awaited


def _read(content: bytes, url: str, tell: Tell) -> list[Speech]:
    """One odd row must not cost all the others."""
    if not content.strip():
        return []
    rejects = Rejects(None)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, url.rpartition("/")[2])).write_bytes(content)
        try:
            convert = partial(rows.statement, provenance=url)
            read = list(read_table(path, rows.STATEMENTS, convert, Reading(set_aside=rejects.add)))
        except BadFile:
            read = []
    if not read:
        raise FetchFailed("the answer is not a file of statements")
    if rejects.count:
        tell(f"{url}: passed over {rejects.count:,} of its rows, which could not be read.")
    return [statement for statement in read if statement]
