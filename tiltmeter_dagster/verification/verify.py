"""Verifying a release from its folder alone. It stops at the first thing that differs."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import TemplateError

from tiltmeter_dagster import __version__
from tiltmeter_dagster.errors import TiltmeterError
from tiltmeter_dagster.release import listing, seal
from tiltmeter_dagster.release.about import FORMAT_VERSION
from tiltmeter_dagster.release.contents import read_contents
from tiltmeter_dagster.release.software import code_hash
from tiltmeter_dagster.transparency.notes import PublicKey, who_signed
from tiltmeter_dagster.verification.history import CUSTODY_FILES, check_history
from tiltmeter_dagster.verification.recomputation import STEPS
from tiltmeter_dagster.verification.subject import Subject


def verify(folder: Path, pinned: PublicKey | None = None, corpus: Path | None = None) -> Iterator[str]:
    """Says what it has checked as it goes, and last its conclusion."""
    try:
        yield from _verify(folder.resolve(), pinned, corpus)
    except (LookupError, TypeError, ValueError, TemplateError) as error:  # signed files can still make no sense
        raise TiltmeterError(f"The release's files do not fit together: {error!r}") from error


def _verify(folder: Path, pinned: PublicKey | None, corpus: Path | None) -> Iterator[str]:
    files = seal.check_hashes(folder)
    yield f"Hashes: all {len(files)} files are as {seal.CHECKSUMS} lists them, and there is no other."
    about, version = listing.read_document(folder, "release"), _version_of(folder)
    recomputes = f"tiltmeter {version} recomputes it"
    if about.get("format_version") == 1 and not (pinned or corpus or (folder / seal.SIGNATURE).exists()):
        yield "NOT signed: format 1 has no signature or checkpoint, so the hashes rule out damage, not forgery."
        yield f"Hash-checked only. Nothing was recomputed: {recomputes} from the corpus, after `rewind`."
        return

    key = seal.check_signature(folder, pinned)
    yield who_signed(key, pinned=bool(pinned))
    if about.get("format_version") == FORMAT_VERSION:
        yield from check_history(folder, key, corpus)
    if (version, about.get("format_version")) != (__version__, FORMAT_VERSION):
        yield f"Hashes and signature only. Nothing was recomputed: this is tiltmeter {__version__}, and {recomputes}."
        return

    subject = Subject(folder, read_contents(folder), corpus)
    if subject.contents.release.software.code_sha256 != code_hash():
        yield f"Note: it was made by other code that is also called {version}. release.json has that code's hash."
    checked = set(CUSTODY_FILES)
    for step in STEPS:
        done = step(subject)
        checked |= set(done.files)
        yield done.summary
    only_hashed = {f"{name.partition('/')[0]}/" if "/" in name else name for name in files if name not in checked}
    yield f"Not recomputed, only hash-checked: {', '.join(sorted(only_hashed))}."
    if custom := subject.contents.release.custom:
        yield f"It is a custom release. {' '.join(custom)}"
    yield f"Verified: {subject.contents.release.name}."


def _version_of(folder: Path) -> str:
    if not isinstance(version := listing.read_document(folder, "ratings").get("pipeline_version"), str):
        raise TiltmeterError("ratings.json names no pipeline_version.")
    return version
