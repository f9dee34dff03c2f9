"""The cache: results by a key that covers all that they follow from. Deleting it costs time and changes no result."""

import gzip
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.home import Home

Value = TypeVar("Value")


class Cache:
    """On disk, whatever was written. In memory, the latest value of each name: nobody may alter one."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._latest = folder, dict[str, tuple[str, Any]]()

    def recall(self, name: str, key: str, compute: Callable[[], Value]) -> Value:
        if (latest := self._latest.get(name)) is None or latest[0] != key:
            latest = self._latest[name] = "", None  # so that two large values are never held at once
            latest = self._latest[name] = key, compute()
        value: Value = latest[1]
        return value

    def forget(self) -> None:
        self._latest.clear()

    def has(self, key: str) -> bool:
        return self._path(key).is_file()

    def read(self, key: str) -> bytes | None:
        """None if it is missing, or damaged, which gzip's checksum shows."""
        try:
            content = gzip.decompress(self._path(key).read_bytes())
        except FileNotFoundError:
            return None
        except (EOFError, gzip.BadGzipFile, zlib.error):
            content = b""
        with suppress(OSError):  # the home may be read-only
            # Touched, so that it is not pruned while it is in use.
            self._path(key).touch() if content else self.discard(key)
        return content or None

    def write(self, key: str, content: bytes, *, compress: bool = True) -> None:
        write_atomically(self._path(key), gzip.compress(content, compresslevel=int(compress), mtime=0))

    def discard(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.gz"


def cache_of(home: Home) -> Cache:
    """One for the process, so that its runs and their steps share what is in memory."""
    return _cache_in(home.step_cache)


_cache_in = lru_cache(1)(Cache)
