"""The coordinator's half: reading the corpus into orders, and bringing their results into the home."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.notices import STATEMENTS
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.core.versions import METHOD_VERSION
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.cluster.orders import Order, Receipt, Setup, Texts, Vectors, worker_steps
from tiltmeter_dagster.orchestration.cluster.store import Store, Unusable
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.graph import Graph
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.pipeline.texts import texts_of
from tiltmeter_dagster.store.cache import cache_of
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus, open_corpus


class Sender:
    """Articles travel by the day and speeches by the month, so that windows share what they have in common."""

    def __init__(self, home: Home, store: Store) -> None:
        self._home, self._store = home, store
        self._setup = store.put(Setup(running_software(), home.panel, home.method, home.settings.embedding_device))
        self._sent: dict[str, str] = {}

    def order_to_embed(self, days: Window) -> str:
        with open_corpus(self._home.corpus_file) as corpus:
            return self._order(corpus, manifest_for(corpus, self._home.panel, days), None)

    def order_to_score(self, window: Window) -> str:
        evaluation = evaluate(self._home, window)
        manifest, reference = evaluation[steps.snapshot_manifest], evaluation[steps.reference_corpus]
        with open_corpus(self._home.corpus_file) as corpus:
            return self._order(corpus, manifest, reference)

    def _order(self, corpus: Corpus, manifest: Manifest, reference: ReferenceCorpus | None) -> str:
        groups: dict[object, list[str]] = defaultdict(list)
        for entry in manifest.articles:
            groups[entry.observed_at[:10]].append(entry.sha256)
        for name, held in (
            (self._home.method.anchor.corpus, reference),
            (STATEMENTS, reference and reference.statements),
        ):
            for month in _months(held.first_day, held.last_day) if held else ():
                groups[name, month] = [speech.payload for speech in queries.speeches(corpus, month, name)]
        texts = sorted(self._send(corpus, keys) for keys in groups.values() if keys)
        speeches = self._store.put(reference) if reference else None
        return self._store.put(Order(manifest.snapshot_id, self._setup, texts, self._store.put(manifest), speeches))

    def _send(self, corpus: Corpus, keys: Iterable[str]) -> str:
        keys = sorted(set(keys))
        if (group := content_hash(keys)) not in self._sent:
            texts = Texts([queries.payload(corpus, key).to_bytes().decode() for key in keys])
            self._sent[group] = self._store.put(texts)
        return self._sent[group]


def _months(first_day: str, last_day: str) -> Iterator[Window]:
    first = date.fromisoformat(first_day).replace(day=1)
    while str(first) <= last_day:
        following = (first + timedelta(days=31)).replace(day=1)
        yield Window(first, following - timedelta(days=1))
        first = following


def take_vectors(home: Home, store: Store, order: str, key: str) -> Receipt:
    """Checks a receipt and all that it names, and keeps its vectors."""
    receipt, asked = store.get(Receipt, key), store.get(Order, order)
    expected = worker_steps(Graph(METHOD_VERSION)) if asked.reference and not receipt.not_measurable else []
    if receipt.order != order or set(receipt.results) != {step.name for step in expected}:
        raise Unusable(f"The receipt {key} in {store.url} does not answer the order {order}.")
    for step in expected:
        store.get(step.returns, receipt.results[step.name])
    store.get(Vectors, receipt.vectors).add_to(texts_of(home).vectors)
    return receipt


def take_results(home: Home, store: Store, window: Window, receipt: Receipt) -> bool:
    """Puts them in the cache, where the home's own run finds them. Takes none if the window has changed since."""
    order, evaluation = store.get(Order, receipt.order), evaluate(home, window)
    setup = store.get(Setup, order.setup)
    sent = (order.manifest, order.reference, setup.panel, setup.method)
    listed = (evaluation.key(step.name) for step in (steps.snapshot_manifest, steps.reference_corpus))
    if sent != (*listed, home.panel, home.method):
        return False
    for step in worker_steps(evaluation.graph):
        result = store.get(step.returns, receipt.results[step.name])
        cache_of(home).write(evaluation.key(step.name), documents.compact(result))
    return True
