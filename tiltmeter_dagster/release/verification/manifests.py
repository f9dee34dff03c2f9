"""Reading the list of articles from a release or a manifest of any version, or from a home's own corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.field_hashes import TextHashes, WithFeedBodies, hash_fields
from tiltmeter_dagster.pipeline.manifest import list_articles
from tiltmeter_dagster.store.corpus.store import open_corpus


@dataclass(frozen=True)
class ListedArticle:
    """The fields that every version's manifest has."""

    outlet: str
    url: str
    title: str
    published: str
    observed_at: str
    sha256: str


@dataclass(frozen=True)
class Listed:
    window: Window
    outlets: list[str]
    articles: list[ListedArticle]
    texts: dict[str, TextHashes]  # empty without a fields.json
    bodies_from_feeds: frozenset[str] = frozenset()


def _is_a_window(snapshot_id: str) -> str:
    try:
        Window.from_snapshot_id(snapshot_id)
    except (ValueError, UsageError):
        raise ValueError("expected two dates in order, such as 2026-04-06_2026-04-19") from None
    return snapshot_id


@dataclass(frozen=True)
class _AnyManifest:
    snapshot_id: Annotated[str, AfterValidator(_is_a_window)]
    outlets: list[Annotated[str, Field(min_length=1, max_length=200)]]
    articles: list[ListedArticle]


def read_listed(path: Path) -> Listed:
    """`path` is a release's folder, or a manifest.json."""
    path = path / "manifest.json" if path.is_dir() else path
    manifest, fields = documents.read(_AnyManifest, path), path.with_name("fields.json")
    hashes = documents.read(WithFeedBodies, fields) if fields.exists() else WithFeedBodies(texts={})
    window = Window.from_snapshot_id(manifest.snapshot_id)
    return Listed(window, manifest.outlets, manifest.articles, hashes.texts, frozenset(hashes.bodies_from_feeds))


def collected_like(other: Listed, home: Home) -> Listed:
    """What this home holds of the same outlets and days, whether or not it could release them."""
    with open_corpus(home.corpus_file) as corpus:
        entries = list_articles(corpus, Panel(outlets=[Outlet(outlet=each) for each in {*other.outlets}]), other.window)
        texts = hash_fields(corpus, (entry.sha256 for entry in entries)).texts
    articles = [ListedArticle(e.outlet, e.url, e.title, e.published, e.observed_at, e.sha256) for e in entries]
    return Listed(other.window, other.outlets, articles, texts)
