"""Bringing the home's site/ up to date with its releases. Drafts and the corpus are never opened."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import staged_folder, write_atomically
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import ATTEMPTS, Home
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.formats.attempts import read_attempts
from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.site.copies import Copy
from tiltmeter_dagster.site.published import PublishedRelease
from tiltmeter_dagster.site.spanning import Record, spanning_files
from tiltmeter_dagster.store import listing

_BUILT = ".built.json"
# An operator may have put these there, before the site had any of its own.
_A_HOSTS_OWN = ("404.html", "docs/index.html")


@dataclass(frozen=True, kw_only=True)
class Built:
    """What the last build wrote. Any other file, such as a host's own, is left alone."""

    format_version: int = 1
    inputs: str
    files: dict[str, str]
    releases: dict[str, str]


def public_record(home: Home) -> Record:
    releases = [PublishedRelease(**vars(release)) for release in listing.releases(home)]
    return Record(releases, read_attempts(home), Presentation.of(home.settings), home.settings.public_paste_box)


def site_inputs(home: Home) -> str:
    """Changes whenever the site would. A release never changes, so its name is enough."""
    log = home.attempts_file.read_bytes() if home.attempts_file.exists() else b""
    names = [release.name for release in listing.releases(home)]
    settings = [vars(Presentation.of(home.settings)), home.settings.public_paste_box]
    return content_hash([running_software().code_sha256, names, sha256(log), *settings])


def build_site(home: Home) -> Built:
    with FileLock(home.staging / "site.lock"):
        _set_aside_foreign_site(home)
        inputs, record, before = site_inputs(home), public_record(home), last_build(home)
        files = spanning_files(record)
        for name in _A_HOSTS_OWN:
            if (home.site / name).exists() and name not in before.files:
                files.pop(name, None)
        if record.attempts:
            files[f"releases/{ATTEMPTS}"] = home.attempts_file.read_bytes()
        if not (home.site / _BUILT).exists():  # so that a first build, cut short, is not taken for somebody's own
            write_atomically(home.site / _BUILT, documents.readable(before))
        copies = {
            each.name: _copy(home, Copy(each, record.current[each.window], record.has_paste_box), before)
            for each in record.releases
        }
        # The front page comes last, so that it never links to what is not there yet.
        for name in sorted(files, key=lambda name: name == "index.html"):
            if not (path := home.site / name).is_file() or path.read_bytes() != files[name]:
                write_atomically(path, files[name])
        built = Built(inputs=inputs, files={name: sha256(files[name]) for name in sorted(files)}, releases=copies)
        _remove_outdated(home.site, before, built)
        write_atomically(home.site / _BUILT, documents.readable(built))
    return built


def _copy(home: Home, copy: Copy, before: Built) -> str:
    folder, stamp = home.site / "releases" / copy.release.name, copy.stamp
    if before.releases.get(folder.name) != stamp or not folder.is_dir():
        with staged_folder(home.staging, copy.files(), durable=False) as staged:
            shutil.rmtree(folder, ignore_errors=True)
            folder.parent.mkdir(exist_ok=True)
            shutil.move(staged, folder)  # site/ may be a link to a web server's folder on another disk
    return stamp


def _remove_outdated(site: Path, before: Built, now: Built) -> None:
    gone = [*(before.files.keys() - now.files), *(f"releases/{name}" for name in before.releases.keys() - now.releases)]
    for path in (site / name for name in gone):
        if site.resolve() in path.resolve().parents:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def last_build(home: Home) -> Built:
    with suppress(OSError, TiltmeterError):
        return documents.read(Built, home.site / _BUILT)
    return Built(inputs="", files={}, releases={})


def _set_aside_foreign_site(home: Home) -> None:
    """`serve` has always shown whatever lay in site/, so it may hold the operator's own work."""
    if (home.site / "index.html").exists() and not (home.site / _BUILT).exists():
        places = (home.root / f"site.previous{'' if number == 1 else number}" for number in count(1))
        home.site.rename(next(place for place in places if not place.exists()))
