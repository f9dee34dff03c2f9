"""A window's intermediate results on disk, each with the hashes of all that it was made from.

Dagster will hand a step whatever was last saved upstream. Loading here refuses a result whose ancestors,
method, panel or code have changed since, so that no hand-picked step can mix two states of a window.
"""

import gzip
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.settings import CPU
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import canonical_json, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.ratings import method_hash

Value = TypeVar("Value")

_MOST_BYTES_KEPT = 32_000_000
_MADE_BY = {"series_measures": ("measure_series", "measures"), "sensitivity_sweep": ("publish_window", "publish")}


@dataclass(frozen=True)
class Header:
    name: str
    sha256: str
    made_with: dict[str, str]
    ancestors: dict[str, str]
    run_id: str | None = None  # format 1 has none
    format_version: int = 2


@dataclass(frozen=True)
class Step:
    asset: str
    day: str | None  # for a daily asset
    sha256: str
    run_id: str | None


@dataclass(frozen=True, kw_only=True)
class Lineage:
    format_version: int = 1
    notice: str = NOTICE
    steps: list[Step]


@lru_cache(1)
def _kept_for(folder: Path) -> dict[str, tuple[object, Header, Any]]:
    return {}


class Artifacts:
    """Each file is gzipped JSON Lines: the header, then the value."""

    def __init__(self, home: Home, window: Window) -> None:
        self.window = window
        self._folder = home.artifacts(window)
        self._made_with = {
            "pipeline version": __version__,
            "method": method_hash(home.method),
            "panel": home.panel.content_hash,
        }
        if (device := home.settings.embedding_device) != CPU:  # results saved before there was a choice stay usable
            self._made_with["embedding device"] = device

    def save(self, name: str, value: object, inputs: Iterable[Header], run_id: str | None = None) -> Header:
        content = documents.compact(value)
        ancestors: dict[str, str] = {}
        for parent in inputs:
            for ancestor, digest in (parent.ancestors | {parent.name: parent.sha256}).items():
                if ancestors.setdefault(ancestor, digest) != digest:
                    raise self._unusable(name, f"was being made while another run changed {ancestor}")
        header = Header(name, sha256(content), self._made_with, ancestors, run_id)
        lines = canonical_json(vars(header)) + b"\n" + content
        write_atomically(self._path(name), gzip.compress(lines, compresslevel=1, mtime=0))
        stamp = self._stamp(name, type(value))
        if len(content) <= _MOST_BYTES_KEPT and self._read(name)[0] == header:  # else another run wrote it meanwhile
            _kept_for(self._folder)[name] = stamp, header, value
        return header

    def load(self, name: str, kind: type[Value]) -> tuple[Value, Header]:
        header, value = self._parsed(name, kind)
        then, now = header.made_with, self._made_with
        changed = [what for what in now | then if then.get(what) != now.get(what)]
        changed += [what for what, digest in header.ancestors.items() if self._read(what)[0].sha256 != digest]
        if changed:
            raise self._unusable(name, f"is out of date: {changed[0]} has changed since it was made")
        return value, header

    def steps_behind(self, name: str) -> list[Step]:
        """A result and its ancestors, each before those that it was made from."""
        _, last = self.load(name, object)
        headers = [last, *(self._read(ancestor)[0] for ancestor in last.ancestors)]
        headers.sort(key=lambda header: (-len(header.ancestors), header.name))
        return [Step(header.name, None, header.sha256, header.run_id) for header in headers]

    def _parsed(self, name: str, kind: type[Value]) -> tuple[Header, Value]:
        """Several steps take the same result, so this window's stay in memory while their files stay as they are."""
        stamp, kept = self._stamp(name, kind), _kept_for(self._folder)
        if name in kept and kept[name][0] == stamp:
            return kept[name][1:]
        header, content = self._read(name, with_value=True)
        if sha256(content) != header.sha256:
            raise self._unusable(name, "does not match its hash")
        value = documents.parse(kind, content)
        if len(content) <= _MOST_BYTES_KEPT:
            kept[name] = stamp, header, value
        return header, value

    def _stamp(self, name: str, kind: type) -> object:
        try:
            status = self._path(name).stat()
        except FileNotFoundError:
            raise self._unusable(name, "has not been materialised") from None
        return kind, status.st_ino, status.st_size, status.st_ctime_ns

    def _read(self, name: str, *, with_value: bool = False) -> tuple[Header, bytes]:
        try:
            with gzip.open(self._path(name)) as file:
                return Header(**json.loads(file.readline())), file.read() if with_value else b""
        except FileNotFoundError:
            raise self._unusable(name, "has not been materialised") from None
        except (EOFError, TypeError, ValueError, gzip.BadGzipFile, zlib.error) as error:
            raise self._unusable(name, f"is damaged ({error})") from error

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.jsonl.gz"

    def _unusable(self, name: str, why: str) -> TiltmeterError:
        window = self.window
        job, command = _MADE_BY.get(name, ("score_window", "score"))
        return TiltmeterError(
            f"{name} for {window.snapshot_id} {why}. Run the {job} job, or "
            f"`tiltmeter {command} --start {window.start} --end {window.end}`."
        )
