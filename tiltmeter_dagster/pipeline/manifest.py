"""Listing a window's articles from the corpus."""

from dataclasses import asdict

from tiltmeter_dagster.core.configuration.method import MIN_OUTLETS, Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.hashing import rows_hash
from tiltmeter_dagster.core.manifest import Entry, Manifest
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.ingest.completeness.watch import watch_of
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus


def list_articles(corpus: Corpus, panel: Panel, window: Window) -> list[Entry]:
    outlets = set(panel.ids)
    return [
        Entry(
            outlet=article.outlet,
            url=article.url,
            title=queries.payload(corpus, article.payload).title,
            published=article.published,
            observed_at=article.observed_at,
            sha256=article.payload,
            byline=article.byline,
        )
        for article in queries.articles(corpus, window)
        if article.outlet in outlets
    ]


def manifest_for(corpus: Corpus, panel: Panel, window: Window) -> Manifest:
    entries, watch = list_articles(corpus, panel, window), watch_of(corpus, panel.ids, window)
    return Manifest(
        snapshot_id=window.snapshot_id,
        corpus_hash=rows_hash([*map(vars, entries), asdict(watch)]),
        outlets=panel.ids,
        completeness=watch,
        articles=entries,
    )


def scorable_manifest(corpus: Corpus, panel: Panel, method: Method, manifest: Manifest) -> Manifest:
    window = manifest.window
    if (eligible := int(manifest.eligible(method).sum())) >= MIN_OUTLETS:
        return manifest
    message = (
        f"Too few outlets: {eligible} of the panel's {len(panel.ids)} have {method.min_articles} or more "
        f"articles from {window.start} to {window.end} and were seen for most of it, and scoring needs {MIN_OUTLETS}. "
    )
    if outside := sorted({article.outlet for article in queries.articles(corpus, window)} - set(panel.ids)):
        message += (
            f"The window has articles of {len(outside)} outlets outside the panel, such as {outside[0]}: "
            "set the panel with `tiltmeter import outlets FILE`. "
        )
    if days := queries.days_with_articles(corpus, panel.ids, queries.ALL_TIME):
        message += f"The panel's articles run from {days[0]} to {days[-1]}: choose with --start and --end. "
    raise NotMeasurable(message + "Add articles with `tiltmeter collect feeds` or `tiltmeter import articles FILE`.")
