"""Bringing a home's method.yaml up to date. A copy that nobody edited holds no choice of the user's."""

import logging
from contextlib import suppress
from functools import cache
from pathlib import Path

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.core.configuration.yaml_files import read_yaml, shipped
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import decode, write_atomically
from tiltmeter_dagster.core.hashing import sha256

LOG = logging.getLogger(__name__)

# The SHA-256 of every method.yaml that was shipped before this one. A test holds them against git's history.
_EARLIER_FILES = {
    "f9ac753c6a80ca23fadf80d02acd396fda8bdb654e1ac12ae0be72f9f8a4d7d9",
    "a52a98aefa4c6fa53c6aa83deff455856d2ca7980396539c567f55a53dbe1161",
    "88353b7f62d64bb56a22666e0622501ab5a8e89aa61a8da2f68fcd9ea6a8ca42",
    "cd50b24e80ec2a10a181eeab962478351fcf5b5f56b2770365660a3dbc5d2e41",
    "e8deab000b1ad078b52e3dbc817f85a50a82167edc241abab001cceb010f1d83",
    "c4f0d716cd0d93ff1bf1fac90db411bf489433f3624df90225f63778869f857b",
}
_EARLIER_DEFAULTS = {
    "story_distance": 0.45,
    "leading_axes": 4,
    "speech_days": 365,
    "phrase_shrinkage": 3,
    "phrase_power": 3,
}


def upgrade_method_file(path: Path) -> None:
    """Replaces an earlier version's file if it is unedited, and warns if an edited one holds that version's values."""
    content, current = path.read_bytes(), shipped(path.name)
    if content == current:
        return
    with suppress(TiltmeterError):  # a command that needs the method says what is wrong with it
        if _hash_of_lines(content) in _EARLIER_FILES:
            write_atomically(previous := path.with_suffix(".yaml.previous"), content)
            write_atomically(path, current)
            LOG.warning("%s was an earlier version's, unedited. It is replaced, and kept as %s.", path, previous.name)
        else:
            _warn_of_earlier_defaults(path, content)


def _hash_of_lines(content: bytes) -> str:
    """Saving a file with other line ends, or a byte-order mark, is no edit."""
    return sha256("".join(f"{line}\n" for line in decode(content).rstrip().splitlines()).encode())


@cache  # once in a process, which may open its home for every run
def _warn_of_earlier_defaults(path: Path, content: bytes) -> None:
    method = read_yaml(path, Method, over_shipped=True)
    kept = [name for name, value in _EARLIER_DEFAULTS.items() if getattr(method, name) == value]
    if len(kept) > 1:  # one alone is taken for a choice
        standard = shipped_method()
        LOG.warning(
            "%s was edited, so it is kept, with these defaults of an earlier version: %s. "
            "Delete the lines that you did not choose, and `sweep` if you did not change it.",
            path,
            ", ".join(f"{name} {_EARLIER_DEFAULTS[name]} (now {getattr(standard, name):g})" for name in kept),
        )
