"""The running process: its code, its libraries, and how it collects garbage."""

import atexit
import gc
import os
import platform
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import tiltmeter_dagster
from tiltmeter_dagster.core.hashing import content_hash, sha256

_SOURCE_SUFFIXES = (".py", ".sql", ".html", ".css", ".js", ".svg", ".xml", ".yaml")


@dataclass(frozen=True)
class Software:
    pipeline_version: str
    code_sha256: str  # tells apart two states of the code that share a version
    python: str
    platform: str
    libraries: dict[str, str]

    @property
    def content_hash(self) -> str:
        return content_hash(vars(self))


@cache
def running_software() -> Software:
    return Software(
        pipeline_version=tiltmeter_dagster.__version__,
        code_sha256=code_hash(),
        python=platform.python_version(),
        platform=f"{platform.system()} {platform.machine()}",
        libraries=_libraries(),
    )


def code_hash() -> str:
    package = Path(tiltmeter_dagster.__file__).parent
    paths = (Path(folder, name) for folder, _, names in os.walk(package, followlinks=True) for name in names)
    sources = (path for path in paths if path.suffix in _SOURCE_SUFFIXES)
    return content_hash({path.relative_to(package).as_posix(): sha256(path.read_bytes()) for path in sources})


def _libraries() -> dict[str, str]:
    """What tiltmeter requires, and what those require in turn."""
    versions, waiting = {}, ["tiltmeter"]
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in versions and (found := _installed(name)):
            versions[str(name)] = found.version
            required = map(Requirement, found.requires or [])
            waiting += [each.name for each in required if not each.marker or each.marker.evaluate({"extra": ""})]
    return {name: versions[name] for name in sorted(versions) if name != "tiltmeter"}


def _installed(name: str) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name)), None)


_NEW_OBJECTS_PER_ROUND = 50_000


def collect_garbage_seldom() -> None:
    """By default it walks the loaded libraries again and again, and once more at exit: three seconds of a `score`."""
    gc.set_threshold(_NEW_OBJECTS_PER_ROUND)
    atexit.register(gc.freeze)
