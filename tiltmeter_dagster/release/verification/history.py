"""Checking a release against what came before it: checkpoints, attempts, the revision it corrects, the corpus."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import ATTEMPTS
from tiltmeter_dagster.formats.about import Correction
from tiltmeter_dagster.formats.attempts import LogHead, log_head
from tiltmeter_dagster.formats.seal import CHECKSUMS
from tiltmeter_dagster.store import listing
from tiltmeter_dagster.store.corpus.audit import audit
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.transparency.checkpoints import IN_A_RELEASE, Checkpoint, disagreement, read_checkpoint
from tiltmeter_dagster.store.transparency.keys import PUBLIC_KEY, public_key_file
from tiltmeter_dagster.store.transparency.notes import PublicKey
from tiltmeter_dagster.store.transparency.proofs import CONSISTENCY, ConsistencyProof, check_consistency

CUSTODY_FILES = (PUBLIC_KEY, IN_A_RELEASE, CONSISTENCY)


@dataclass(frozen=True)
class _Past:
    """The part of release.json that does not depend on the pipeline's version."""

    snapshot_id: str
    revision: int
    corrects: Correction | None
    attempts: LogHead


def check_history(folder: Path, key: PublicKey, corpus: Path | None) -> Iterator[str]:
    past = documents.read(_Past, folder / "release.json")
    name = listing.release_name(past.snapshot_id, past.revision)
    if listing.NAME.fullmatch(folder.name) and folder.name != name:
        raise TiltmeterError(f"The folder is called {folder.name}, but holds the release {name}.")
    if (folder / PUBLIC_KEY).read_bytes() != public_key_file(key):
        raise TiltmeterError(f"{PUBLIC_KEY} is not the key that signed the release.")
    checkpoint = read_checkpoint(folder, key)
    yield f"Checkpoint: {checkpoint.size:,} records, under the same key. {_extension(folder, checkpoint)}"
    yield _attempts(folder.parent / ATTEMPTS, past)
    if past.corrects:
        yield _correction(folder.parent, past.corrects)
    if (successor := folder.with_name(listing.release_name(past.snapshot_id, past.revision + 1))).is_dir():
        yield f"Note: a later revision, {successor.name}, lies beside this one."
    if corpus:
        yield _corpus(corpus, checkpoint)


def _extension(folder: Path, checkpoint: Checkpoint) -> str:
    earlier = None
    if (path := folder / CONSISTENCY).exists():
        earlier, later = check_consistency(documents.read(ConsistencyProof, path), path.name, checkpoint.key)
        if later != checkpoint:
            raise TiltmeterError(f"{path.name} is about another checkpoint than {IN_A_RELEASE}.")
    beside = dict(_checkpoints_beside(folder))
    # Each release extends the one before, so one that falls between these two belongs to another history.
    spanned = range(earlier.size if earlier else 0, checkpoint.size + 1)
    for name, other in beside.items():
        if other.key == checkpoint.key and other.size in spanned and other not in (earlier, checkpoint):
            raise TiltmeterError(f"{IN_A_RELEASE} is not shown to extend that of {name}, which has the same key.")
    if earlier:
        names = (name for name, other in beside.items() if other == earlier)
        return f"It extends the {earlier.size:,} of {next(names, 'an earlier release that is not at hand')}."
    foreign = [name for name, other in beside.items() if other.key != checkpoint.key]
    return "It extends no earlier release." + (f" Note: {foreign[0]} has ANOTHER key." if foreign else "")


def _checkpoints_beside(folder: Path) -> Iterator[tuple[str, Checkpoint]]:
    for path in sorted(folder.parent.glob(f"*/{IN_A_RELEASE}")):
        if path.parent != folder:
            with suppress(TiltmeterError, OSError):  # that is for its own verification to report
                yield path.parent.name, read_checkpoint(path)


def _attempts(path: Path, past: _Past) -> str:
    if not path.exists():
        return f"Attempts: not checked, because {path.name} does not lie beside the folder."
    lines = path.read_bytes().splitlines(keepends=True)[: past.attempts.lines]
    if log_head(lines) != past.attempts:
        raise TiltmeterError(f"{path.name} was changed: its first {past.attempts.lines} lines are not those signed.")
    logged = (json.loads(line) for line in lines)
    failed = sum(each["outcome"] != "passed" for each in logged if each["snapshot_id"] == past.snapshot_id)
    return f"Attempts: the log is as it was signed, up to line {len(lines)}. Failed attempts at this window: {failed}."


def _correction(releases: Path, corrects: Correction) -> str:
    checksums = releases / corrects.release / CHECKSUMS
    at_hand = listing.NAME.fullmatch(corrects.release) and checksums.exists()
    if at_hand and sha256(checksums.read_bytes()) != corrects.checksums_sha256:
        raise TiltmeterError(f"{corrects.release}, which this release corrects, was changed.")
    return f"It corrects {corrects.release}{'' if at_hand else ', which is not at hand'}: {corrects.reason}"


def _corpus(path: Path, checkpoint: Checkpoint) -> str:
    if not path.is_file():
        raise TiltmeterError(f"There is no corpus at {path}.")
    with open_corpus(path) as corpus:
        if cause := next(iter(audit(corpus).findings), None) or disagreement(corpus, checkpoint):
            raise TiltmeterError(f"{path}: {cause}.")
    return "Corpus: it passes its audit, and begins with the checkpoint's records."
