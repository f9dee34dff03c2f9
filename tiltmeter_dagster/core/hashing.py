"""One spelling of JSON for hashing and one for reading, so that equal content gives equal bytes."""

import hashlib
import json
from collections.abc import Iterable

_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def canonical_json(value: object) -> bytes:
    return _CANONICAL.encode(value).encode()


def readable_json(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n").encode()


def content_hash(value: object) -> str:
    return sha256(canonical_json(value))


def rows_hash(rows: Iterable[object]) -> str:
    """The hash of rows written one to a line, in the order given."""
    digest = hashlib.sha256()
    for row in rows:
        digest.update(canonical_json(row) + b"\n")
    return digest.hexdigest()
