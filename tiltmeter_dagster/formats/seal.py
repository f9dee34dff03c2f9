"""SHA256SUMS, which covers every file of a release, and the signature over it."""

import re
from collections.abc import Mapping
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.store.transparency import notes
from tiltmeter_dagster.store.transparency.notes import PublicKey

CHECKSUMS = "SHA256SUMS"
SIGNATURE = "SHA256SUMS.sig"

_LINE = re.compile(r"([0-9a-f]{64})  (\S+)")


def sealed(files: Mapping[str, bytes], secret: Ed25519PrivateKey) -> dict[str, bytes]:
    listed = checksums(files)
    return {**files, CHECKSUMS: listed, SIGNATURE: notes.sign(_statement(listed), secret).encode()}


def checksums(files: Mapping[str, bytes]) -> bytes:
    return "".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files)).encode()


def _statement(checksums: bytes) -> str:
    return f"tiltmeter release signature, format 1\n{sha256(checksums)}\n"


def listed_hashes(folder: Path) -> dict[str, str]:
    path, hashes = folder / CHECKSUMS, {}
    if not path.is_file():
        raise TiltmeterError(f"{folder} is not the folder of a release: it has no {CHECKSUMS}.")
    for number, line in enumerate(path.read_bytes().decode(errors="replace").splitlines(), start=1):
        if not (parts := _LINE.fullmatch(line)) or parts[2] in hashes:
            raise TiltmeterError(f"{path}, line {number}: expected a SHA-256, two spaces and a file not yet named.")
        hashes[parts[2]] = parts[1]
    return hashes


def check_hashes(folder: Path) -> list[str]:
    """The release's files. Raises at the first that is changed, missing or added."""
    listed = listed_hashes(folder)
    # Only what lies in the folder is opened, whatever the list names.
    present = {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob("*")
        if path.is_symlink() or not path.is_dir()
    }
    for name in sorted(listed.keys() | present.keys() - {CHECKSUMS, SIGNATURE}):
        if name not in present:
            raise TiltmeterError(f"{name} is missing.")
        if name not in listed:
            raise TiltmeterError(f"{name} was added: {CHECKSUMS} does not list it.")
        if present[name].is_symlink() or not present[name].is_file():
            raise TiltmeterError(f"{name} is not a plain file.")
        if sha256(present[name].read_bytes()) != listed[name]:
            raise TiltmeterError(f"{name} was changed: it does not have the hash that {CHECKSUMS} gives.")
    return list(listed)


def check_signature(folder: Path, pinned: PublicKey | None) -> PublicKey:
    if not (folder / SIGNATURE).is_file():
        raise TiltmeterError(f"{SIGNATURE} is missing, so the release is not signed.")
    note = (folder / SIGNATURE).read_bytes().decode(errors="replace")
    text, key = notes.open_note(note, SIGNATURE, pinned)
    if text != _statement((folder / CHECKSUMS).read_bytes()):
        raise TiltmeterError(f"{CHECKSUMS} was changed: it is not the one that {SIGNATURE} signs.")
    if note.count("\n") != text.count("\n") + 2 or not note.endswith("\n"):
        raise TiltmeterError(f"{SIGNATURE} was changed: it holds more than the signature.")
    return key
