"""What the coordinator asks of a worker, and what it gets back. A field that is a hash names another document."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.software import Software
from tiltmeter_dagster.core.steps import Step
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.graph import Graph
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.text.embedding.cache import VectorCache


@dataclass(frozen=True)
class Setup:
    software: Software
    panel: Panel
    method: Method
    embedding_device: str  # the one setting that can change a byte. Others may hold secrets, and stay at home


@dataclass(frozen=True)
class Order:
    """Names all that the result follows from, so an order that was once carried out never is again."""

    snapshot_id: str
    setup: str
    texts: list[str]
    manifest: str
    reference: str | None  # without one, the articles are only embedded


@dataclass(frozen=True)
class Texts:
    payloads: list[str]  # each as the corpus hashes it


@dataclass(frozen=True)
class Vectors:
    by_key: dict[str, Annotated[str, Field(pattern="^([0-9a-f]{8})+$")]]  # rows of the vector cache, in hex

    def add_to(self, cache: VectorCache) -> None:
        cache.add({key: bytes.fromhex(vector) for key, vector in self.by_key.items()})


@dataclass(frozen=True)
class Receipt:
    order: str
    vectors: str  # those that the worker had to compute
    results: dict[str, str]  # by asset
    not_measurable: str | None = None


def worker_steps(graph: Graph) -> list[Step[Any]]:
    """The assets up to the ratings that need nothing of the home."""
    return [step for step in graph.assets() if step.is_pure and step.name in graph.behind(steps.ratings.name)]


def given_by(order: Order, store: Store) -> dict[str, object]:
    given: dict[str, object] = {steps.snapshot_manifest.name: store.get(Manifest, order.manifest)}
    return given | (
        {steps.reference_corpus.name: store.get(ReferenceCorpus, order.reference)} if order.reference else {}
    )
