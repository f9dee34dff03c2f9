"""The only code that writes to releases/. It judges the very bytes that it publishes."""

from dataclasses import asdict
from datetime import datetime

from filelock import FileLock

from tiltmeter_dagster import documents
from tiltmeter_dagster.corpus.audit import audit
from tiltmeter_dagster.corpus.custody import Head
from tiltmeter_dagster.corpus.retractions import ImportedBatch, imported_batches
from tiltmeter_dagster.corpus.store import open_corpus
from tiltmeter_dagster.errors import GateNotPassed, TiltmeterError
from tiltmeter_dagster.files import staged_folder
from tiltmeter_dagster.hashing import readable_json, sha256
from tiltmeter_dagster.home import Home
from tiltmeter_dagster.release.clearance import current_verdict
from tiltmeter_dagster.scoring.evidence import Evidence
from tiltmeter_dagster.scoring.manifest import Manifest
from tiltmeter_dagster.scoring.notices import NOTICE
from tiltmeter_dagster.scoring.ratings import Ratings
from tiltmeter_dagster.site.pages import render_pages
from tiltmeter_dagster.validation.sweep import Sweep
from tiltmeter_dagster.window import timestamp

CHECKSUMS = "SHA256SUMS"


def publish(home: Home, ratings: Ratings, manifest: Manifest, evidence: Evidence, sweep: Sweep, now: datetime) -> bytes:
    """Writes the whole release or nothing, and returns its checksums. A repeat changes nothing."""
    head, retracted = _audited(home)
    ratings_json = documents.readable(ratings)
    verdict = current_verdict(home, ratings_json, now)
    if not verdict.passed:
        raise GateNotPassed(verdict.explanation())

    about = {
        "format_version": 1,
        "snapshot_id": ratings.snapshot_id,
        "notice": NOTICE,
        "released_at": timestamp(now),
        "custody": asdict(head),
        "retracted_imports": [asdict(batch) for batch in retracted],
        "panel": home.panel.model_dump(exclude_defaults=True),
        "method": home.method.model_dump(),
    }
    files = render_pages(ratings, verdict, evidence, sweep, draft=False) | {
        "ratings.json": ratings_json,
        "manifest.json": documents.readable(manifest),
        "validation.json": documents.readable(verdict),
        "evidence.json": documents.readable(evidence),
        "sweep.json": documents.readable(sweep),
        "release.json": readable_json(about),
    }
    files[CHECKSUMS] = "".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files)).encode()
    release = home.release(ratings.window)
    with staged_folder(home.staging, files) as staged, FileLock(home.staging / "releases.lock"):
        if not is_released(home, ratings):
            staged.rename(release)
    return (release / CHECKSUMS).read_bytes()


def is_released(home: Home, ratings: Ratings) -> bool:
    """Raises if the window was released with other scores."""
    release = home.release(ratings.window)
    if not release.exists():
        return False
    if (release / "ratings.json").read_bytes() != documents.readable(ratings):
        raise TiltmeterError(
            f"{ratings.snapshot_id} was already released from other inputs, and a release is never changed. "
            f"The new scores are in the draft, {home.draft(ratings.window)}."
        )
    return True


def _audited(home: Home) -> tuple[Head, list[ImportedBatch]]:
    with open_corpus(home.corpus_file) as corpus:
        result = audit(corpus)
        retracted = [batch for batch in imported_batches(corpus) if batch.retracted_because is not None]
    if result.findings:
        raise TiltmeterError(
            f"Nothing is published from a corpus that fails its audit: {result.findings[0]}. "
            "Run `tiltmeter audit`, and restore corpus.sqlite from a backup."
        )
    return result.head, retracted
