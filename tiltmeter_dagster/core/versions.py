"""The versions of tiltmeter and of its method. A new version needs a line here, or `verify` refuses its releases."""

from typing import NamedTuple

from tiltmeter_dagster import __version__


class Version(NamedTuple):
    release_format: int
    method: int
    standard_method: str = ""  # how the hash of its shipped settings begins, sweep included. Any other is custom
    new_fields: tuple[str, ...] = ()  # in ratings.json and evidence.json


VERSIONS = {
    "0.1.0": Version(1, 1),
    "0.2.0": Version(2, 2, "8309a72a52fb0701"),
    "0.3.0": Version(2, 2, "8309a72a52fb0701", ("political", "part", "phrase", "other_parts")),
    "0.4.0": Version(2, 2, "8309a72a52fb0701"),
    "0.5.0": Version(2, 2, "70f47f71b75a92fe", ("method_version", "signal_weights", "by_signal")),
    "0.6.0": Version(2, 2, "70f47f71b75a92fe"),
    "0.7.0": Version(2, 3, "3b54fea535fc4f87", ("anchors",)),
    "0.8.0": Version(2, 3, "3b54fea535fc4f87"),
    "0.9.0": Version(2, 3, "3b54fea535fc4f87"),
    "0.10.0": Version(2, 3, "3b54fea535fc4f87", ("every_part",)),
}
METHOD_VERSION = VERSIONS[__version__].method


def prefers_the_fuller(version: str) -> bool:
    """Of two versions of an article that were observed at once. Before, the lower hash counted."""
    return list(VERSIONS).index(version) >= list(VERSIONS).index("0.8.0")


def fields_added_after(version: str) -> set[str]:
    later = list(VERSIONS)[list(VERSIONS).index(version) + 1 :] if version in VERSIONS else []
    return {name for each in later for name in VERSIONS[each].new_fields}
