"""The reports for which a reader asked for a link. Each is one file, whose name says when it expires."""

import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.home import Home

MOST_BYTES = 200_000_000  # of all together
_FORMAT_VERSION = 1
_KEY = re.compile(r"([0-9]{1,11})-[0-9a-f]{32}")


@dataclass(frozen=True)
class SharedReport:
    format_version: int
    html: str  # just what the reader was shown


def expiry_of(key: str) -> datetime:
    return datetime.fromtimestamp(int(key.partition("-")[0]), UTC)


class SharedReports:
    def __init__(self, home: Home) -> None:
        self.folder = home.root / "cache" / "pasted"

    def add(self, html: str, days: int) -> str | None:
        """Its key, or None if there is no room. No earlier link is given up for it."""
        content = documents.compact(SharedReport(_FORMAT_VERSION, html))
        if self._size() + len(content) > MOST_BYTES:
            return None
        key = f"{int(time.time() + timedelta(days).total_seconds())}-{secrets.token_hex(16)}"
        write_atomically(self._path(key), content, mode=0o600)
        return key

    def get(self, key: str) -> str | None:
        if not _is_current(key):
            return None
        try:
            report = documents.parse(SharedReport, self._path(key).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        return report.html if report.format_version == _FORMAT_VERSION else None

    def delete_expired(self) -> None:
        for path in self.folder.glob("*.json"):
            if not _is_current(path.stem):
                path.unlink(missing_ok=True)

    def _size(self) -> int:
        size = 0
        for path in self.folder.glob("*.json"):
            with suppress(FileNotFoundError):  # it has just expired
                size += path.stat().st_size
        return size

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"


def _is_current(key: str) -> bool:
    return (parts := _KEY.fullmatch(key)) is not None and time.time() < int(parts[1])
