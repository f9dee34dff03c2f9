"""The steps of `verify` that make a part of a release again. They need the version that made it."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tiltmeter_dagster import documents
from tiltmeter_dagster.configuration.panel import Panel
from tiltmeter_dagster.configuration.yaml_files import describe
from tiltmeter_dagster.corpus.store import Corpus, hide_after, open_corpus
from tiltmeter_dagster.errors import TiltmeterError
from tiltmeter_dagster.hashing import rows_hash
from tiltmeter_dagster.method.settings import Method
from tiltmeter_dagster.release.contents import Contents, derived_files
from tiltmeter_dagster.release.custom import custom_reasons
from tiltmeter_dagster.release.field_hashes import hash_fields
from tiltmeter_dagster.scoring.manifest import manifest_for
from tiltmeter_dagster.scoring.ratings import method_hash
from tiltmeter_dagster.transparency.checkpoints import read_checkpoint
from tiltmeter_dagster.validation.gate import judge
from tiltmeter_dagster.validation.references import References


@dataclass(frozen=True)
class Subject:
    folder: Path
    contents: Contents
    corpus: Path | None  # already audited against the release's checkpoint

    @property
    def panel(self) -> Panel:
        return Panel.model_validate(self.contents.release.panel)

    @property
    def method(self) -> Method:
        return Method.model_validate(self.contents.release.method)

    @contextmanager
    def corpus_as_released(self, path: Path) -> Iterator[Corpus]:
        with open_corpus(path) as corpus:
            hide_after(corpus, read_checkpoint(self.folder).size)
            yield corpus


@dataclass(frozen=True)
class Done:
    summary: str  # says whether the comparison was exact
    files: Sequence[str] = ()  # those that it made again; the report lists the rest as only hash-checked


def check_inputs(subject: Subject) -> Done:
    about, ratings, manifest = subject.contents.release, subject.contents.ratings, subject.contents.manifest
    try:
        panel, method = subject.panel, subject.method
    except ValidationError as error:
        raise TiltmeterError(f"release.json: {describe(error)}") from error
    corpus_hash = rows_hash([*map(vars, manifest.articles), asdict(manifest.completeness)])
    listed = {(entry.outlet, entry.url, entry.title) for entry in manifest.articles}
    shown = {
        (line.outlet, line.url, line.title) for each in subject.contents.evidence.stories for line in each.headlines
    }
    holds = {
        "release.json and ratings.json name different windows": about.snapshot_id == ratings.snapshot_id,
        "manifest.json does not have the corpus_hash that ratings.json gives": corpus_hash == ratings.corpus_hash,
        "release.json: the panel is not that of ratings.json": panel.content_hash == ratings.panel_hash,
        "release.json: the method is not that of ratings.json": method_hash(method) == ratings.method_hash,
        "evidence.json has a headline that manifest.json lacks": shown <= listed,
        "release.json does not say all that makes it custom": set(custom_reasons(ratings.window, method, panel))
        <= set(about.custom),
    }
    if failed := [message for message, true in holds.items() if not true]:
        raise TiltmeterError(f"{failed[0]}.")
    return Done(f"Inputs: the {len(listed):,} articles, the panel and the method have the hashes in ratings.json.")


def list_articles_again(subject: Subject) -> Done:
    if not subject.corpus:
        return Done("Articles: not held against the corpus, which alone shows that none was left out. See --corpus.")
    with subject.corpus_as_released(subject.corpus) as corpus:
        manifest = manifest_for(corpus, subject.panel, subject.contents.ratings.window)
        fields = hash_fields(corpus, (entry.sha256 for entry in manifest.articles))
    files = {"manifest.json": documents.readable(manifest), "fields.json": documents.readable(fields)}
    for name, content in files.items():
        must_match(subject, name, content)
    return Done("Articles: the corpus gives the same manifest byte for byte, so none was added or left out.", [*files])


def rerun_gate(subject: Subject) -> Done:
    published = subject.contents.validation
    try:
        references = References(ratings=[value for rater in published.raters for value in rater.values])
    except ValidationError as error:
        raise TiltmeterError(f"validation.json: {describe(error)}") from error
    verdict = judge((subject.folder / "ratings.json").read_bytes(), references)
    if not verdict.passed:
        raise TiltmeterError(f"validation.json: the gate does not pass when it is run again. {verdict.reasons[0]}")
    # That hash also covers values that were not used, which are not published.
    must_match(
        subject, "validation.json", documents.readable(replace(verdict, references_hash=published.references_hash))
    )
    raters = "; ".join(rater.summary() for rater in verdict.raters)
    return Done(f"Gate: run again and passed, with every figure equal to four decimals. {raters}.", ["validation.json"])


def regenerate_files(subject: Subject) -> Done:
    files = derived_files(subject.contents)
    for name, content in files.items():
        must_match(subject, name, content)
    if stray := {path.relative_to(subject.folder).as_posix() for path in subject.folder.rglob("*.html")} - files.keys():
        raise TiltmeterError(f"{min(stray)} is not a page that this release's data gives.")
    pages = sum(name.endswith(".html") for name in files)
    others = ", ".join(name for name in files if not name.endswith(".html"))
    return Done(f"Regenerated byte for byte, as on any CPU: {pages} pages, {others}.", list(files))


STEPS: list[Callable[[Subject], Done]] = [check_inputs, list_articles_again, rerun_gate, regenerate_files]


def must_match(subject: Subject, name: str, recomputed: bytes) -> None:
    """Raises unless the release's file has these very bytes, naming the first place that differs."""
    if not (subject.folder / name).is_file():
        raise TiltmeterError(f"{name} is missing.")
    if (published := (subject.folder / name).read_bytes()) == recomputed:
        return
    lines = zip_longest(published.splitlines(keepends=True), recomputed.splitlines(keepends=True))
    place = next(f"line {number}" for number, (ours, theirs) in enumerate(lines, start=1) if ours != theirs)
    if name.endswith(".json"):
        place = next(_differences(documents.read(object, subject.folder / name), json.loads(recomputed), ""), place)
    raise TiltmeterError(f"{name} differs from its recomputation at {place}.")


def _differences(published: Any, recomputed: Any, place: str) -> Iterator[str]:
    if isinstance(published, list) and isinstance(recomputed, list):
        published, recomputed = dict(enumerate(published)), dict(enumerate(recomputed))
    if isinstance(published, dict) and isinstance(recomputed, dict):
        for key in published | recomputed:
            yield from _differences(published.get(key), recomputed.get(key), f"{place}.{key}" if place else key)
    elif published != recomputed:
        yield f"{place}: published {published!r:.80}, recomputed {recomputed!r:.80}"
