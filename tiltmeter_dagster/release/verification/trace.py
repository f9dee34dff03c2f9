"""Following one score back through the assets that made it, to the articles and their custody entries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Entry
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.seal import CHECKSUMS, check_hashes
from tiltmeter_dagster.pipeline.artifacts import Artifacts, Lineage, LineageStep
from tiltmeter_dagster.pipeline.steps import snapshot_manifest
from tiltmeter_dagster.release.verification.manifests import ListedArticle, read_listed
from tiltmeter_dagster.store.corpus.provenance import Custody, custody_of
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.listing import ScoredWindow


@dataclass(frozen=True)
class TracedArticle:
    url: str
    title: str
    sha256: str
    custody: Custody | None  # None where the corpus lacks it, or holds it altered


@dataclass(frozen=True, kw_only=True)
class Trace:
    format_version: int = 1
    name: str
    released: bool
    notice: str = NOTICE
    rating: dict[str, Any]
    steps: list[LineageStep]  # none for a release of format 1
    articles: list[TracedArticle]


def trace(home: Home, scored: ScoredWindow, outlet: str, lineage_of_draft: Callable[[Window], Lineage]) -> Trace:
    ratings = {rating["outlet"]: rating for rating in scored.document("ratings")["outlets"]}
    if outlet not in ratings:
        raise TiltmeterError(f"{scored.name} has no outlet {outlet}. It has {', '.join(ratings)}.")
    entries: list[ListedArticle] | list[Entry]
    if scored.released:
        steps, entries = _released_steps(scored), read_listed(scored.folder).articles
    else:
        steps = lineage_of_draft(scored.window).steps
        entries = Artifacts(home, scored.window)[snapshot_manifest].articles
    with open_corpus(home.corpus_file) as corpus:
        articles = [
            TracedArticle(e.url, e.title, e.sha256, custody_of(corpus, outlet, e.url, e.observed_at, e.sha256))
            for e in entries
            if e.outlet == outlet
        ]
    return Trace(name=scored.name, released=scored.released, rating=ratings[outlet], steps=steps, articles=articles)


def _released_steps(release: ScoredWindow) -> list[LineageStep]:
    if "lineage.json" not in check_hashes(release.folder):
        return []
    digest, run_id = sha256((release.folder / CHECKSUMS).read_bytes()), release.document("release")["run_id"]
    lineage = documents.read(Lineage, release.folder / "lineage.json")
    return [LineageStep("published_release", None, digest, run_id), *lineage.steps]
