"""The release that `verify` is working on, and what a step says when it is done."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats.contents import Contents, read_contents
from tiltmeter_dagster.formats.inputs import Inputs, read_inputs
from tiltmeter_dagster.lean.bootstrap import Intervals
from tiltmeter_dagster.lean.scale import party_phrases
from tiltmeter_dagster.pipeline.measuring import Measurement, clusters_from, measure
from tiltmeter_dagster.release.verification.claims import is_recomputable
from tiltmeter_dagster.release.verification.past_home import home_at_release
from tiltmeter_dagster.store.corpus.store import Corpus, hide_after, open_corpus
from tiltmeter_dagster.store.listing import read_document
from tiltmeter_dagster.store.transparency.checkpoints import read_checkpoint

NO_CORPUS = "without --corpus"


@dataclass(frozen=True)
class Subject:
    folder: Path
    contents: Contents
    corpus: Path | None = None  # already audited against the release's checkpoint
    scratch: Path | None = None  # an empty folder, for work on the corpus

    @property
    def panel(self) -> Panel:
        return Panel.model_validate(self.contents.release.panel)

    @property
    def method(self) -> Method:
        return Method.model_validate(self.contents.release.method)

    @cached_property
    def inputs(self) -> Inputs:
        return read_inputs(self.folder, self.contents.speeches.speakers, len(self.contents.manifest.articles))

    @cached_property
    def measured(self) -> Measurement:
        """From the published inputs alone."""
        method, inputs = self.method, self.inputs
        congress, clusters = party_phrases(inputs.counts, method), clusters_from(method, inputs.meanings, inputs.words)
        return measure(method, self.contents.manifest, inputs.found, inputs.counts, congress, clusters)

    @cached_property
    def intervals(self) -> Intervals:
        return self.measured.intervals()

    @cached_property
    def home(self) -> Home:
        """Only with the corpus. Its caches start empty, because the operator's could be forged too."""
        assert self.corpus and self.scratch
        return home_at_release(self.scratch, self.contents.release, self.corpus, read_checkpoint(self.folder).size)

    @contextmanager
    def corpus_as_released(self, path: Path) -> Iterator[Corpus]:
        with open_corpus(path) as corpus:
            hide_after(corpus, read_checkpoint(self.folder).size)
            yield corpus


@dataclass(frozen=True)
class Omitted:
    what: str
    why: str  # follows "Not recomputed, "


@dataclass(frozen=True)
class Done:
    summary: str  # says whether the comparison was exact
    files: Sequence[str] = ()  # those that it answers for. A file that no step answers for fails the release
    omitted: Sequence[Omitted] = ()  # what of those it did not make again


def release_of_this_version(path: Path) -> Subject | None:
    """None for a bare manifest, or for a release whose inputs this code would not reproduce."""
    folder = path if path.is_dir() else path.parent
    if (folder / "inputs").is_dir() and is_recomputable(read_document(folder, "ratings").get("pipeline_version")):
        return Subject(folder, read_contents(folder))
    return None
