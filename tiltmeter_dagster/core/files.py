"""Writing files and folders so that a reader, or a crash, never meets half of one, and reading small ones."""

import mimetypes
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from bs4.dammit import UnicodeDammit
from filelock import FileLock, Timeout

from tiltmeter_dagster.core.errors import TiltmeterError

WINDOWS_ENCODING = "windows-1252"

_PLAIN_TEXT = ("", ".cff", ".checkpoint", ".jsonl", ".pub", ".sig")
# Python's own table, not the machine's, so that a release is described alike everywhere.
_MEDIA_TYPES = mimetypes.MimeTypes().types_map[True]


def read_text(path: Path) -> str:
    """In whatever encoding an editor or a shell saved it."""
    return decode(path.read_bytes())


def media_type(name: str) -> str:
    suffix = Path(name).suffix
    return "text/plain" if suffix in _PLAIN_TEXT else _MEDIA_TYPES.get(suffix, "application/octet-stream")


def write_atomically(path: Path, content: bytes, *, mode: int = 0o666) -> None:
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch(mode)
        _write_durably(scratch, content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def staged_folder(staging: Path, files: Mapping[str, bytes], *, durable: bool = True) -> Iterator[Path]:
    """A complete folder of `files` under `staging`, for the caller to rename into place.

    Waiting for the disk costs seconds over thousands of pages. What can be made again need not be `durable`.
    """
    folder = staging / uuid.uuid4().hex
    try:
        for parent in {(folder / name).parent for name in files}:
            parent.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (_write_durably if durable else Path.write_bytes)(folder / name, content)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def lock_or_refuse(path: Path, if_held: str) -> AbstractContextManager[object]:
    try:
        return FileLock(path).acquire(blocking=False)
    except Timeout:
        raise TiltmeterError(if_held) from None


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def encoding_of(content: bytes) -> str:
    """As editors and spreadsheets save text: with a byte-order mark, as UTF-8, or in Windows' encoding."""
    return str(UnicodeDammit(content, user_encodings=["utf-8", WINDOWS_ENCODING]).original_encoding or "utf-8")


def decode(content: bytes) -> str:
    return str(UnicodeDammit(content, user_encodings=["utf-8", WINDOWS_ENCODING]).unicode_markup)
