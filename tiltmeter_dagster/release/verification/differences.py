"""Naming the first place at which a published file differs from its recomputation."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError

# CPUs sum in different orders, which can tip a figure that lies between two roundings.
LAST_DECIMAL = 0.0001
# The embedding model computes in 32 bits.
VECTOR_TOLERANCE = 0.00001
_ROUNDING = 1e-9


def published_bytes(folder: Path, name: str) -> bytes:
    if not (folder / name).is_file():
        raise TiltmeterError(f"{name} is missing.")
    return (folder / name).read_bytes()


def must_match(folder: Path, name: str, recomputed: bytes) -> None:
    """Raises unless the release's file has these very bytes."""
    must_be_equal(name, published_bytes(folder, name), recomputed)


def must_be_equal(name: str, published: bytes, recomputed: bytes) -> None:
    if published == recomputed:
        return
    if name.endswith(".json"):
        with suppress(ValueError):  # then the line says where it is not JSON
            must_agree(name, json.loads(published), json.loads(recomputed))
    lines = zip_longest(published.splitlines(keepends=True), recomputed.splitlines(keepends=True))
    number = next(number for number, (ours, theirs) in enumerate(lines, start=1) if ours != theirs)
    raise TiltmeterError(f"{name} differs from its recomputation at line {number}.")


def must_agree(
    name: str,
    published: Any,
    recomputed: Any,
    tolerance: float = 0,
    but: Collection[str] = (),
    later: Collection[str] = (),
) -> None:
    """For values as JSON gives them. Fields in `but` are not compared, and those in `later` may be missing."""

    def differences(ours: Any, theirs: Any, place: str) -> Iterator[str]:
        if ours == theirs:
            return
        if isinstance(ours, list) and isinstance(theirs, list):
            ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
        if isinstance(ours, dict) and isinstance(theirs, dict):
            for key in (key for key in ours | theirs if key not in but and (key in ours or key not in later)):
                yield from differences(ours.get(key), theirs.get(key), f"{place}.{key}" if place else str(key))
        elif not (type(ours) is type(theirs) is float and tolerance and abs(ours - theirs) <= tolerance + _ROUNDING):
            yield f"{place}: published {ours!r:.80}, recomputed {theirs!r:.80}"

    if place := next(differences(published, recomputed, ""), None):
        raise TiltmeterError(f"{name} differs from its recomputation at {place}.")


def document_must_agree(
    folder: Path, name: str, recomputed: object, but: Collection[str] = (), later: Collection[str] = ()
) -> None:
    """To the last decimal. The file is read as plain JSON, so that a field which was added is noticed."""
    must_agree(name, documents.read(object, folder / name), _as_json(recomputed), LAST_DECIMAL, but, later)


def agree(published: object, recomputed: object) -> bool:
    try:
        must_agree("", _as_json(published), _as_json(recomputed), LAST_DECIMAL)
    except TiltmeterError:
        return False
    return True


def _as_json(value: object) -> Any:
    return json.loads(documents.compact(value))


def first_other_row(published: NDArray[Any], recomputed: NDArray[Any]) -> int | None:
    """Vectors have their tolerance. Counts have none."""
    rows = min(len(published), len(recomputed))
    if published.shape[1:] != recomputed.shape[1:]:
        return 0
    same = np.isclose(published[:rows], recomputed[:rows], rtol=0, atol=VECTOR_TOLERANCE)
    other = np.flatnonzero(~same.all(axis=tuple(range(1, same.ndim))))
    return int(other[0]) if len(other) else None if len(published) == len(recomputed) else rows
