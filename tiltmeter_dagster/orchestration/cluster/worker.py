"""The worker's half: carrying out an order with nothing but the store and a scratch folder."""

import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tiltmeter_dagster.core import database
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.software import Software, running_software
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.cluster import carrying
from tiltmeter_dagster.orchestration.cluster.orders import WORKER_ASSETS, Order, Receipt, Setup, Texts, Vectors
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.store.corpus.store import open_corpus


@dataclass(frozen=True)
class Workbench(Home):
    """What the steps of scoring take for a home. Texts and caches outlast an order; vectors and results do not."""

    desk: Path

    @property
    def corpus_file(self) -> Path:
        """Only texts by their hash: no articles, no speeches and no chain."""
        return self.root / "cache" / "texts.sqlite"

    @property
    def vectors_file(self) -> Path:
        return self.desk / "vectors.sqlite"

    @property
    def all_artifacts(self) -> Path:
        return self.desk / "artifacts"


def carry_out(
    store: Store, scratch: Path, key: str, vectors: Sequence[str], score: Callable[[Home, Window], None]
) -> str:
    """Returns the receipt's hash. `vectors` only saves time, and `score` materialises WORKER_ASSETS."""
    order = store.get(Order, key)
    window, manifest = Window.from_snapshot_id(order.snapshot_id), store.get(Manifest, order.manifest)
    with _workbench(scratch, store.get(Setup, order.setup)) as bench:
        _fetch_texts(bench, store, order.texts)
        known: set[str] = set()
        for given in (store.get(Vectors, each) for each in vectors):
            carrying.add_vectors(bench, given)
            known.update(given.by_key)
        results, reason = {}, None
        if order.reference is None:
            _embed(bench, manifest)
        else:
            artifacts = Artifacts(bench, window)
            artifacts.save("snapshot_manifest", manifest, [])
            artifacts.save("reference_corpus", store.get(ReferenceCorpus, order.reference), [])
            try:
                score(bench, window)
                results = {asset: store.put(carrying.read_result(bench, window, asset)) for asset in WORKER_ASSETS}
            except NotMeasurable as error:
                reason = str(error)
        return store.put(Receipt(key, store.put(carrying.vectors_besides(bench, known)), results, reason))


def clear_desks(scratch: Path) -> None:
    """What a killed worker left. Only for the holder of the folder's lock."""
    shutil.rmtree(scratch / "desks", ignore_errors=True)


@contextmanager
def _workbench(scratch: Path, setup: Setup) -> Iterator[Workbench]:
    if differences := _differences(setup.software, running_software()):
        raise TiltmeterError(
            f"This worker differs from the coordinator in {', '.join(differences)}, so its bytes could too. "
            "Install the same software on both."
        )
    (scratch / "desks").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch / "desks") as desk:
        bench = Workbench(Home.at(scratch).root, Path(desk))
        settings = bench.settings.model_copy(update=setup.settings)
        vars(bench).update(panel=setup.panel, method=setup.method, settings=settings)  # as if it had read them
        yield bench


def _differences(theirs: Software, ours: Software) -> list[str]:
    first, second = (vars(each) | each.libraries | {"libraries": None} for each in (theirs, ours))
    return sorted(name for name in first | second if first.get(name) != second.get(name))


def _fetch_texts(bench: Workbench, store: Store, keys: Sequence[str]) -> None:
    with open_corpus(bench.corpus_file) as texts:
        texts.execute("CREATE TABLE IF NOT EXISTS fetched (key TEXT PRIMARY KEY)")
        for key in keys:
            if texts.execute("SELECT 1 FROM fetched WHERE key = ?", (key,)).fetchone():
                continue
            contents = (payload.encode() for payload in store.get(Texts, key).payloads)
            rows = [(sha256(content), zlib.compress(content, 1)) for content in contents]
            with database.transaction(texts, write=True):
                texts.executemany("INSERT OR IGNORE INTO payloads (sha256, content) VALUES (?, ?)", rows)
                texts.execute("INSERT OR IGNORE INTO fetched VALUES (?)", (key,))


def _embed(bench: Workbench, manifest: Manifest) -> None:
    passages = steps.passages_of(bench.method, steps.readings_of(bench, manifest))
    steps.vector_cache(bench).vectors(bench.method.embedding_model, passages)
