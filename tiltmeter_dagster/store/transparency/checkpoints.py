"""Checkpoints: the signed size and root of the tree whose leaves are the corpus's custody records."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import read_text
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.store.transparency import merkle, notes
from tiltmeter_dagster.store.transparency.notes import PublicKey

IN_A_RELEASE = "custody.checkpoint"


@dataclass(frozen=True)
class Checkpoint:
    key: PublicKey
    size: int
    root: bytes
    note: str


def leaf(entry: int, entry_hash: str, fingerprint: str) -> bytes:
    """With the entry's hash in it, the tree also fixes the chain's batches and times."""
    return f"{entry} {entry_hash} {fingerprint}".encode()


def leaves(corpus: Corpus, size: int) -> Iterator[bytes]:
    rows = corpus.execute(
        "SELECT seq, entry_hash, fingerprint FROM custody_records LEFT JOIN custody_log USING (seq) ORDER BY position"
    )
    return (leaf(*row) for row in islice(rows, size))


def sign_tree(corpus: Corpus, size: int, secret: Ed25519PrivateKey) -> Checkpoint:
    key, root = PublicKey.of(secret), merkle.root(leaves(corpus, size))
    return Checkpoint(key, size, root, notes.sign(f"{key.name}\n{size}\n{b64encode(root).decode()}\n", secret))


def parse_checkpoint(note: str, source: object, pinned: PublicKey | None = None) -> Checkpoint:
    text, key = notes.open_note(note, source, pinned)
    if not (fields := re.fullmatch(rf"{key.name}\n([0-9]{{1,18}})\n([A-Za-z0-9+/]{{43}}=)\n", text)):
        raise TiltmeterError(f"{source} is signed, but is not a checkpoint: an origin, a size and a root hash.")
    return Checkpoint(key, int(fields[1]), b64decode(fields[2]), note)


def read_checkpoint(path: Path, pinned: PublicKey | None = None) -> Checkpoint:
    """`path` is a checkpoint, or the folder of a release. What mail or an editor does to white space is undone."""
    if path.is_dir() and not (path := path / IN_A_RELEASE).exists():
        raise TiltmeterError(f"{path.parent} holds no {IN_A_RELEASE}. Name a checkpoint file or a signed release.")
    note = "".join(f"{line.strip()}\n" for line in read_text(path).strip().splitlines())
    return parse_checkpoint(note, path, pinned)


def disagreement(corpus: Corpus, checkpoint: Checkpoint) -> str | None:
    """Why the corpus does not begin with the records that the checkpoint was signed over."""
    records = corpus.execute("SELECT count(*) FROM custody_records").fetchone()[0]
    if records < checkpoint.size:
        return f"the corpus was cut short: it has {records:,} records, and the checkpoint covers {checkpoint.size:,}"
    if merkle.root(leaves(corpus, checkpoint.size)) != checkpoint.root:
        return f"the chain was rebuilt: its first {checkpoint.size:,} records do not have the checkpoint's root"
    return None
