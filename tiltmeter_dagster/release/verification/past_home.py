"""A scratch home as the operator's stood at a release, for the results that reach beyond the release's window."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.yaml_files import replace_yaml
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.versions import prefers_the_fuller
from tiltmeter_dagster.formats.about import About
from tiltmeter_dagster.formats.attempts import LogHead
from tiltmeter_dagster.store.corpus import custody
from tiltmeter_dagster.store.corpus.fullness import leave_ties_to_the_hash
from tiltmeter_dagster.store.corpus.retractions import imported_batches
from tiltmeter_dagster.store.corpus.store import copy_up_to, open_corpus
from tiltmeter_dagster.store.listing import NAME


@dataclass(frozen=True)
class _Moment:
    released_at: str
    attempts: LogHead | None = None  # format 1 came before the log


def home_at_release(root: Path, about: About, method: Method, corpus: Path, records: int) -> Home:
    """`records` is the size of the release's checkpoint, against which the corpus has been audited."""
    home = Home.at(root)
    replace_yaml(home.panel_file, about.panel)
    replace_yaml(home.method_file, method)
    with open_corpus(corpus) as whole:
        copy_up_to(whole, about.custody.entries, home.corpus_file)
    if not prefers_the_fuller(about.software.pipeline_version):
        leave_ties_to_the_hash(home.corpus_file)
    with open_corpus(home.corpus_file) as copy:
        copied = copy.execute("SELECT count(*) FROM custody_records").fetchone()[0]
        if (custody.head(copy), copied) != (about.custody, records):
            raise TiltmeterError("release.json: custody is not the head of the corpus at the release's checkpoint.")
        if [each for each in imported_batches(copy) if each.retracted_because is not None] != about.retracted_imports:
            raise TiltmeterError("release.json: retracted_imports are not those of the corpus.")
    return home


def earlier_releases(folder: Path) -> list[Path]:
    """Those beside it that were published before it, in that order. A backfill publishes old windows late."""
    moments = {}
    for path in folder.parent.glob("*/release.json"):
        if NAME.fullmatch(path.parent.name) and path.parent != folder and path.with_name("ratings.json").is_file():
            with suppress(TiltmeterError):  # that is for its own verification to report
                moments[path.parent] = _published(path.parent)
    own = _published(folder)
    return sorted((other for other, moment in moments.items() if moment <= own), key=moments.__getitem__)


def copy_releases(home: Home, releases: list[Path]) -> None:
    """Gives the home what the measures read of these releases, and no other."""
    shutil.rmtree(home.releases)
    home.releases.mkdir()
    for release in releases:
        (home.releases / release.name).mkdir()
        for name in ("release.json", "ratings.json"):
            shutil.copyfile(release / name, home.releases / release.name / name)


def _published(folder: Path) -> tuple[int, str]:
    moment = documents.read(_Moment, folder / "release.json")
    return moment.attempts.lines if moment.attempts else 0, moment.released_at
