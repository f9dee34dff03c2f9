"""Drafts: a window's scores and pages before the gate has let them out. They never lie in releases/."""

import shutil
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.files import staged_folder, write_atomically
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import Attempt
from tiltmeter_dagster.pipeline.calendar import is_on_cadence
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.release.clearance import STAMP, DraftStamp, circumstances
from tiltmeter_dagster.site.chart_image import as_png
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.pages import render_pages
from tiltmeter_dagster.store import listing
from tiltmeter_dagster.validation.gate import Verdict, judge

_WARNING = b"DRAFT. These scores are not a release. Do not quote or share them.\n"


def write_draft(home: Home, edition: Edition, now: datetime) -> dict[str, str]:
    """Replaces the window's draft, and returns the hash of each of its files."""
    files = render_pages(edition)
    files |= {
        "DRAFT.txt": _WARNING,
        "chart.png": as_png(files["chart.svg"]),
        "ratings.json": documents.readable(edition.ratings),
        "validation.json": documents.readable(edition.verdict),
        "evidence.json": documents.readable(edition.evidence),
        "events.json": documents.readable(edition.events),
        "measures.json": documents.readable(edition.measures),
    }
    window, hashes = edition.ratings.window, {name: sha256(content) for name, content in files.items()}
    made_in = circumstances(edition.presentation, edition.verdict.references_hash, window_is_over=window.is_over(now))
    files[STAMP], draft = documents.readable(DraftStamp(circumstances=made_in, files=hashes)), home.draft(window)
    with staged_folder(home.staging, files, durable=False) as staged, _lock(home):
        shutil.rmtree(draft, ignore_errors=True)
        staged.rename(draft)
    return hashes


def read_draft(home: Home, window: Window) -> tuple[Ratings, Verdict]:
    draft = home.draft(window)
    with _lock(home):
        return documents.read(Ratings, draft / "ratings.json"), documents.read(Verdict, draft / "validation.json")


def unreleased_on_cadence(home: Home) -> list[Window]:
    """The windows of the standard series that have a draft and no release, oldest first."""
    windows = (draft.window for draft in listing.drafts(home))
    return [window for window in windows if is_on_cadence(window, home.method) and not home.release(window).exists()]


def withhold_draft(home: Home, window: Window, now: datetime, run_id: str | None = None) -> Verdict:
    """Puts a failed draft on the public record. One that has since passed is left alone."""
    ratings, verdict = read_draft(home, window)
    if not verdict.passed:
        Attempt(home, window, now, run_id).log_verdict(ratings, verdict)
    return verdict


def write_peek(home: Home, ratings: Ratings) -> tuple[Verdict, Path]:
    """Compares with unverified values too. Nothing reads the file back, so a peek can publish nothing."""
    verdict = judge(documents.readable(ratings), read_references(home), peek=True)
    path = home.draft(ratings.window) / f"validation-peek-{ratings.snapshot_id}.json"
    write_atomically(path, documents.readable(verdict))
    return verdict, path


def _lock(home: Home) -> FileLock:
    return FileLock(home.staging / "drafts.lock")
