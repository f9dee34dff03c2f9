"""Committing checkpoints to a git repository, so that they exist outside the operator's machine."""

import os
import shutil
import subprocess
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.store.transparency.checkpoints import read_checkpoint
from tiltmeter_dagster.store.transparency.keys import signing_key
from tiltmeter_dagster.store.transparency.notes import PublicKey
from tiltmeter_dagster.store.transparency.signing import Signed, folder_of, sign_corpus

_GIT_SECONDS = 300
_AUTHOR = ("-c", "user.name=tiltmeter", "-c", "user.email=tiltmeter@localhost")
# Lets a repository on this machine take the push although its branch is checked out.
_INTO_A_WORK_TREE = "--receive-pack=git -c receive.denyCurrentBranch=updateInstead receive-pack"


def sign_and_commit(home: Home, now: datetime) -> Signed:
    """Signs today's checkpoint. If a repository is set, commits every checkpoint that it lacks."""
    if not (repository := home.settings.checkpoint_repository):
        return sign_corpus(home, now)
    on_disk = home.root / Path(repository).expanduser()
    address = str(on_disk) if on_disk.is_dir() else repository
    with TemporaryDirectory() as scratch:
        clone = Path(scratch)
        try:
            _git(clone, "clone", "--depth=1", "--no-local", "--config=core.symlinks=false", "--", address, ".")
            _learn_from(clone, home)
        finally:  # an outage must not cost the day its checkpoint
            signed = sign_corpus(home, now)
        shutil.copytree(
            home.checkpoints, clone / "checkpoints", dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*")
        )
        _git(clone, "add", "--force", "checkpoints")
        if _git(clone, "status", "--porcelain"):
            _git(clone, "commit", "--message", f"Add the checkpoint of {now.date()}")
            _git(clone, "push", *([_INTO_A_WORK_TREE] if on_disk.is_dir() else []), "origin", "HEAD")
    return signed


def _learn_from(clone: Path, home: Home) -> None:
    """A home restored from a backup has forgotten what it signed since."""
    key = PublicKey.of(signing_key(home))
    folder = folder_of(home, key)
    for path in (clone / "checkpoints" / folder.name).glob("*.checkpoint"):
        if not (folder / path.name).exists():
            write_atomically(folder / path.name, read_checkpoint(path, key).note.encode())


def _git(clone: Path, command: str, *arguments: str) -> str:
    # Inside a git hook, these would point git at another repository.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_INDEX_FILE")}
    failed = f"settings.yaml, checkpoint_repository: `git {command}` failed"
    try:
        done = subprocess.run(
            ["git", *_AUTHOR, command, *arguments],
            cwd=clone,
            env=environment | {"GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_GIT_SECONDS,
        )
    except FileNotFoundError:
        raise TiltmeterError(f"{failed}: git is not installed.") from None
    except subprocess.TimeoutExpired:
        raise TiltmeterError(f"{failed}: it took more than {_GIT_SECONDS} seconds.") from None
    if done.returncode:
        raise TiltmeterError(f"{failed}: {done.stderr.strip()}")
    return done.stdout
