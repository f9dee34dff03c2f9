"""Walking the step graph for one window. The assets, the sweep, `verify` and the cluster all do it through this."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.core.steps import SOURCES, Step
from tiltmeter_dagster.core.versions import METHOD_VERSION
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.graph import Graph
from tiltmeter_dagster.pipeline.texts import Texts, texts_of
from tiltmeter_dagster.store import listing
from tiltmeter_dagster.store.cache import Cache, cache_of
from tiltmeter_dagster.store.corpus import custody
from tiltmeter_dagster.store.corpus.store import open_corpus

Value = TypeVar("Value")


class NeedsCorpus(TiltmeterError):
    """A step reads texts or the corpus, and this evaluation has none."""


@dataclass(kw_only=True, eq=False)
class Evaluation:
    """Computes each step when it is first asked for, as `evaluation[step]`, and only once."""

    method: Method
    panel: Panel
    window: Window
    method_version: int = METHOD_VERSION
    given: Mapping[str, object] = field(default_factory=dict)  # results that are taken as they are
    home: Home | None = None
    texts: Texts | None = None
    cache: Cache | None = None
    base: "Evaluation | None" = None  # of a variant, with the names of all in which it differs
    changed: frozenset[str] = frozenset()
    _values: dict[str, Any] = field(default_factory=dict, init=False)
    _keys: dict[str, str] = field(default_factory=dict, init=False)

    def __getitem__(self, step: Step[Value]) -> Value:
        value: Value = self.value(step.name)
        return value

    @cached_property
    def graph(self) -> Graph:
        return self.base.graph if self.base else Graph(self.method_version)

    def variant(self, method: Method | None = None, window: Window | None = None, **given: object) -> "Evaluation":
        """With other settings, days or results. Whatever follows from none of those is shared with this one."""
        method, window = method or self.method, window or self.window
        differs = {name: value != getattr(self.method, name) for name, value in method}
        differs |= {"window": window != self.window, "last_day": window.end != self.window.end}
        return Evaluation(
            method=method,
            panel=self.panel,
            window=window,
            method_version=self.method_version,
            given=given,
            home=self.home,
            texts=self.texts,
            base=self,
            changed=frozenset([*given, *filter(differs.get, differs)]),
        )

    def value(self, name: str) -> Any:
        if name in self.given:
            return self.given[name]
        if self.base and self.changed.isdisjoint(self.graph.behind(name)):
            return self.base.value(name)
        if name not in self._values:
            self._values[name] = self._find(self.graph.steps[name])
        return self._values[name]

    def key(self, name: str) -> str:
        """What reads the home is known by its content, so that an article of another window outdates nothing."""
        if name not in self._keys:
            step = self.graph.steps[name]
            by_content = name in self.given or not step.is_pure
            self._keys[name] = sha256(documents.compact(self.value(name))) if by_content else self.recipe(step)
        return self._keys[name]

    def recipe(self, step: Step[Any]) -> str:
        """The hash of a step's code, settings, sources and inputs."""
        settings = self.method.model_dump(mode="json", include=set(step.settings))
        taken = {name: self._source_key(name) if name in SOURCES else self.key(name) for name in step.parameters}
        return content_hash([step.name, running_software().content_hash, self.method_version, settings, taken])

    @contextmanager
    def arguments(self, parameters: Iterable[str], settings: Iterable[str] = ()) -> Iterator[dict[str, Any]]:
        with ExitStack() as stack:
            # Any other setting raises AttributeError, so no step can depend on one that its key lacks.
            visible = Method.model_construct(**{name: getattr(self.method, name) for name in settings})
            sources = {"method": visible, "evaluation": self, "last_day": self.window.end}
            found: dict[str, Any] = {
                name: (sources.get(name) or self._source(name)) if name in SOURCES else self.value(name)
                for name in parameters
            }
            if "corpus" in found:
                found["corpus"] = stack.enter_context(open_corpus(found["corpus"].corpus_file))
            yield found

    def _find(self, step: Step[Value]) -> Value:
        if not self.cache or "home" in step.parameters:  # a home holds more than any key covers
            return self._compute(step)
        cache, key = self.cache, self.recipe(step)

        def read_or_compute() -> Value:
            content = cache.read(key)
            return documents.parse(step.returns, content) if content else self._compute(step)

        return cache.recall(step.name, key, read_or_compute)

    def _compute(self, step: Step[Value]) -> Value:
        with self.arguments(step.parameters, step.settings) as arguments:
            return step.compute(**arguments)

    def _source(self, name: str) -> Any:
        if (source := getattr(self, "home" if name == "corpus" else name)) is None:
            raise NeedsCorpus("It takes the corpus, which is not at hand.")
        return source

    def _source_key(self, name: str) -> object:
        if name in ("corpus", "home"):
            with open_corpus((home := self._source(name)).corpus_file) as corpus:
                return [
                    custody.head(corpus).entry_hash,
                    [each.name for each in listing.releases(home) if name == "home"],
                ]
        keys = {"panel": self.panel.content_hash, "window": self.window.snapshot_id, "last_day": str(self.window.end)}
        return self._source(name).vectors.device if name == "texts" else keys.get(name)


def evaluate(home: Home, window: Window, **given: object) -> Evaluation:
    """From what the home holds now."""
    return Evaluation(window=window, given=given, **sources_in(home))


def sources_in(home: Home) -> dict[str, Any]:
    return {"method": home.method, "panel": home.panel, "home": home, "texts": texts_of(home), "cache": cache_of(home)}
