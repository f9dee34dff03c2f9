"""The coordinator's half: reading the corpus into orders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.cluster.orders import SENT_SETTINGS, Order, Setup, Texts
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.manifest import Manifest, manifest_for
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus, open_corpus


class Sender:
    """Articles travel by the day and speeches by the month, so that windows share what they have in common."""

    def __init__(self, home: Home, store: Store) -> None:
        self._home, self._store = home, store
        settings = home.settings.model_dump(include=SENT_SETTINGS)
        self._setup = store.put(Setup(running_software(), home.panel, home.method, settings))
        self._sent: dict[str, str] = {}

    def order_to_embed(self, days: Window) -> str:
        with open_corpus(self._home.corpus_file) as corpus:
            return self._order(corpus, manifest_for(corpus, self._home.panel, days), None)

    def order_to_score(self, window: Window) -> str:
        manifest = steps.manifest_of(self._home, self._home.method, window)
        reference = steps.speeches_of(self._home, self._home.method, window)
        with open_corpus(self._home.corpus_file) as corpus:
            return self._order(corpus, manifest, reference)

    def _order(self, corpus: Corpus, manifest: Manifest, reference: ReferenceCorpus | None) -> str:
        groups: dict[object, list[str]] = defaultdict(list)
        for entry in manifest.articles:
            groups[entry.observed_at[:10]].append(entry.sha256)
        for month in _months(reference) if reference else ():
            groups[month] = [speech.payload for speech in queries.speeches(corpus, month)]
        texts = sorted(self._send(corpus, keys) for keys in groups.values() if keys)
        speeches = self._store.put(reference) if reference else None
        return self._store.put(Order(manifest.snapshot_id, self._setup, texts, self._store.put(manifest), speeches))

    def _send(self, corpus: Corpus, keys: Iterable[str]) -> str:
        keys = sorted(set(keys))
        if (group := content_hash(keys)) not in self._sent:
            texts = Texts([queries.payload(corpus, key).to_bytes().decode() for key in keys])
            self._sent[group] = self._store.put(texts)
        return self._sent[group]


def _months(reference: ReferenceCorpus) -> Iterator[Window]:
    first = date.fromisoformat(reference.first_day).replace(day=1)
    while str(first) <= reference.last_day:
        following = (first + timedelta(days=31)).replace(day=1)
        yield Window(first, following - timedelta(days=1))
        first = following
