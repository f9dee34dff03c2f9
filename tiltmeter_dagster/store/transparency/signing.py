"""Signing the corpus as it stands, and never a history that contradicts one signed before."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.store.corpus.audit import audit
from tiltmeter_dagster.store.corpus.custody import Head
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.transparency.checkpoints import (
    IN_A_RELEASE,
    Checkpoint,
    disagreement,
    read_checkpoint,
    sign_tree,
)
from tiltmeter_dagster.store.transparency.keys import PUBLIC_KEY, public_key_file, signing_key
from tiltmeter_dagster.store.transparency.notes import PublicKey


@dataclass(frozen=True)
class Signed:
    checkpoint: Checkpoint
    head: Head
    path: Path


def sign_corpus(home: Home, now: datetime) -> Signed:
    """Audits the corpus, and keeps its checkpoint in the home under today's date."""
    secret = signing_key(home)
    key = PublicKey.of(secret)
    with FileLock(home.staging / "checkpoints.lock"), open_corpus(home.corpus_file) as corpus:
        result = audit(corpus)
        if result.findings:
            raise TiltmeterError(
                f"Nothing is signed or published from a corpus that fails its audit: {result.findings[0]}. "
                "Run `tiltmeter audit`, and restore corpus.sqlite from a backup."
            )
        last = largest_signed(home, key)
        if last and (cause := disagreement(corpus, last)):
            raise TiltmeterError(
                f"Nothing is signed or published, because an earlier checkpoint shows that {cause}. Restore a later "
                f"corpus.sqlite, or move {home.signing_key_file} away to begin a new history under a new key."
            )
        checkpoint = sign_tree(corpus, result.records, secret)
        path = folder_of(home, key) / f"{now.date()}_{checkpoint.size}.checkpoint"
        write_atomically(path.with_name(PUBLIC_KEY), public_key_file(key))
        write_atomically(path, checkpoint.note.encode())
    return Signed(checkpoint, result.head, path)


def folder_of(home: Home, key: PublicKey) -> Path:
    return home.checkpoints / key.key_id.hex()


def largest_signed(home: Home, key: PublicKey) -> Checkpoint | None:
    """Releases count too, since they may outlive the checkpoints folder."""
    daily = [read_checkpoint(path, key) for path in folder_of(home, key).glob("*.checkpoint")]
    return max([*daily, *released_checkpoints(home, key)], key=lambda each: each.size, default=None)


def released_checkpoints(home: Home, key: PublicKey) -> list[Checkpoint]:
    return [each for each in map(read_checkpoint, home.releases.glob(f"*/{IN_A_RELEASE}")) if each.key == key]


def newest_checkpoint_file(home: Home) -> Path | None:
    """Whatever its key."""
    return max(
        home.checkpoints.glob("*/*.checkpoint"),
        key=lambda path: (path.name.partition("_")[0], path.stat().st_mtime_ns, len(path.name), path.name),
        default=None,
    )
