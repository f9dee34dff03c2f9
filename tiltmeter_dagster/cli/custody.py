"""The commands about the corpus's history: `audit`, `checkpoint`, `prove` and `check-proof`."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from tiltmeter_dagster.cli.options import AsJson, PinnedKey
from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.terminal import err, say, write_bytes
from tiltmeter_dagster.store.corpus.audit import audit as audit_corpus
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.transparency import proofs
from tiltmeter_dagster.store.transparency.checkpoints import disagreement, read_checkpoint
from tiltmeter_dagster.store.transparency.notes import who_signed
from tiltmeter_dagster.store.transparency.signing import newest_checkpoint_file
from tiltmeter_dagster.store.transparency.witness import sign_and_commit

_CHECKPOINT = "A checkpoint file, or the folder of a release."


def audit(
    context: typer.Context,
    against: Annotated[
        Path | None, typer.Option("--checkpoint", metavar="FILE", help=f"Also hold it to its past. {_CHECKPOINT}")
    ] = None,
    key: PinnedKey = None,
    as_json: AsJson = False,
) -> None:
    """Rehash every stored record and walk the custody chain. Exits 1 if anything was altered."""
    if key and not against:
        raise UsageError("--key goes with --checkpoint: nothing else in an audit is signed.")
    earlier = read_checkpoint(against, key) if against else None
    with open_corpus(context.obj.home().corpus_file) as corpus, progress.shown_on(err):
        result = audit_corpus(corpus)
        if earlier and (cause := disagreement(corpus, earlier)):
            result = replace(result, findings=[*result.findings, cause])
    if as_json:
        write_bytes(documents.readable(result))
    if result.findings:
        raise TiltmeterError("\n  ".join(["The audit failed:", *result.findings]))
    if not as_json:
        say(f"The audit passed: {result.records:,} records in {result.head.entries:,} custody entries.")
        say(f"Head: {result.head.entry_hash}")
        if earlier:
            say(f"The first {earlier.size:,} records are those of the checkpoint.")
            say(who_signed(earlier.key, pinned=bool(key)))


def checkpoint(context: typer.Context) -> None:
    """Audit the corpus, sign a checkpoint of it, and commit that to checkpoint_repository if one is set."""
    home = context.obj.home()
    with progress.shown_on(err):
        signed = sign_and_commit(home, datetime.now(UTC))
    say(f"Signed {signed.checkpoint.size:,} records: {signed.path}")
    say(f"Public key: {signed.checkpoint.key.name}")
    if home.settings.checkpoint_repository:
        say("The repository holds every checkpoint.")
    else:
        say("Only this home holds it. Set checkpoint_repository in config/settings.yaml to keep a copy elsewhere.")


def prove_inclusion(
    context: typer.Context,
    url: Annotated[str, typer.Argument(help="The article's address.")],
    outlet: Annotated[str | None, typer.Option(help="Where several outlets listed that address.")] = None,
    against: Annotated[
        Path | None, typer.Option("--checkpoint", metavar="FILE", help=f"{_CHECKPOINT} Default: the newest.")
    ] = None,
) -> None:
    """Print a proof that an article is among a checkpoint's records. It holds none of the text."""
    home = context.obj.home()
    if not (against := against or newest_checkpoint_file(home)):
        raise TiltmeterError("This home has no checkpoint yet. Run `tiltmeter checkpoint`.")
    with open_corpus(home.corpus_file) as corpus:
        write_bytes(documents.readable(proofs.prove_inclusion(corpus, read_checkpoint(against), url, outlet)))


def prove_consistency(
    context: typer.Context,
    earlier: Annotated[Path, typer.Argument(help=_CHECKPOINT)],
    later: Annotated[Path, typer.Argument(help=_CHECKPOINT)],
) -> None:
    """Print a proof that records were only added between two checkpoints."""
    with open_corpus(context.obj.home().corpus_file) as corpus:
        proof = proofs.prove_consistency(corpus, read_checkpoint(earlier), read_checkpoint(later))
    write_bytes(documents.readable(proof))


def check_proof(file: Annotated[Path, typer.Argument(help="What `prove` printed.")], key: PinnedKey = None) -> None:
    """Check a proof, with no corpus. Exits 1 if it does not hold."""
    shown, signer = proofs.check_proof(file, key)
    say(f"The proof holds. {shown}")
    say(who_signed(signer, pinned=bool(key)))
