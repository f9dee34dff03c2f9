"""The release that `verify` is working on, and what a step says when it is done."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tiltmeter_dagster import __version__
from tiltmeter_dagster.configuration.panel import Panel
from tiltmeter_dagster.corpus.store import Corpus, hide_after, open_corpus
from tiltmeter_dagster.method.congress import party_phrases
from tiltmeter_dagster.method.settings import Method
from tiltmeter_dagster.release.contents import Contents, read_contents
from tiltmeter_dagster.release.inputs import Inputs, read_inputs
from tiltmeter_dagster.release.listing import read_document
from tiltmeter_dagster.scoring.measuring import Measurement, clusters_from, measure
from tiltmeter_dagster.transparency.checkpoints import read_checkpoint


@dataclass(frozen=True)
class Subject:
    folder: Path
    contents: Contents
    corpus: Path | None = None  # already audited against the release's checkpoint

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

    @contextmanager
    def corpus_as_released(self, path: Path) -> Iterator[Corpus]:
        with open_corpus(path) as corpus:
            hide_after(corpus, read_checkpoint(self.folder).size)
            yield corpus


@dataclass(frozen=True)
class Done:
    summary: str  # says whether the comparison was exact
    files: Sequence[str] = ()  # those that it made again; the report lists the rest as only hash-checked


def release_of_this_version(path: Path) -> Subject | None:
    """None for a bare manifest, or for another version's release, whose inputs this code would not reproduce."""
    folder = path if path.is_dir() else path.parent
    if not (folder / "inputs").is_dir() or read_document(folder, "ratings").get("pipeline_version") != __version__:
        return None
    return Subject(folder, read_contents(folder))
