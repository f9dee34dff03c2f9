"""The worker's half: carrying out an order with nothing but the store and a scratch folder."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tiltmeter_dagster.core import database
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.software import Software, running_software
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.cluster.orders import Order, Receipt, Setup, Texts, Vectors, given_by, worker_steps
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.pipeline import steps, texts
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.store.cache import Cache
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.embedding.cache import VectorCache

# In the scratch folder. Texts and the speeches' phrases outlast an order, and its vectors do not.
TEMPORARY = "temporary"


def carry_out(store: Store, scratch: Path, key: str, vectors: Sequence[str]) -> str:
    """Returns the receipt's hash. `vectors` only saves time."""
    order = store.get(Order, key)
    setup, texts_file = store.get(Setup, order.setup), scratch / "cache" / "texts.sqlite"
    if differences := _differences(setup.software, running_software()):
        raise TiltmeterError(
            f"This worker differs from the coordinator in {', '.join(differences)}, so its bytes could too. "
            "Install the same software on both."
        )
    for folder in (scratch / TEMPORARY, texts_file.parent):
        folder.mkdir(parents=True, exist_ok=True)
    _fetch_texts(texts_file, store, order.texts)
    with TemporaryDirectory(dir=scratch / TEMPORARY) as temporary:
        cache, known = VectorCache(Path(temporary, "vectors.sqlite"), setup.embedding_device), set[str]()
        for given in (store.get(Vectors, each) for each in vectors):
            given.add_to(cache)
            known.update(given.by_key)
        evaluation = Evaluation(
            method=setup.method,
            panel=setup.panel,
            window=Window.from_snapshot_id(order.snapshot_id),
            given=given_by(order, store),
            texts=texts.Texts(texts_file, Cache(scratch / "cache" / "steps"), cache),
        )
        results, reason = {}, None
        try:
            evaluation.value(steps.meaning_vectors.name)
            asked = worker_steps(evaluation.graph) if order.reference else []
            results = {step.name: store.put(evaluation[step]) for step in asked}
        except NotMeasurable as error:
            reason = str(error)
        new = Vectors({row: vector.hex() for row, vector in cache.rows().items() if row not in known})
    return store.put(Receipt(key, store.put(new), results, reason))


def _differences(theirs: Software, ours: Software) -> list[str]:
    first, second = (vars(each) | each.libraries | {"libraries": None} for each in (theirs, ours))
    return sorted(name for name in first | second if first.get(name) != second.get(name))


def _fetch_texts(path: Path, store: Store, keys: Sequence[str]) -> None:
    """The file has only texts by their hash: no articles, no speeches and no chain."""
    with open_corpus(path) as corpus:
        corpus.execute("CREATE TABLE IF NOT EXISTS fetched (key TEXT PRIMARY KEY)")
        for key in keys:
            if corpus.execute("SELECT 1 FROM fetched WHERE key = ?", (key,)).fetchone():
                continue
            contents = (payload.encode() for payload in store.get(Texts, key).payloads)
            rows = [(sha256(content), zlib.compress(content, 1)) for content in contents]
            with database.transaction(corpus, write=True):
                corpus.executemany("INSERT OR IGNORE INTO payloads (sha256, content) VALUES (?, ?)", rows)
                corpus.execute("INSERT OR IGNORE INTO fetched VALUES (?)", (key,))
