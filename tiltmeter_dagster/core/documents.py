"""Typed values as JSON documents, and back."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import read_text
from tiltmeter_dagster.core.hashing import readable_json

Value = TypeVar("Value")
# For a field that earlier releases lack. It is not written when empty, so their files are made again byte for byte.
IF_ANY = Field(exclude_if=lambda value: value is None or value == [])


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def compact(value: object) -> bytes:
    return _adapter(type(value)).dump_json(value)


def readable(value: object) -> bytes:
    return readable_json(json.loads(compact(value)))


def parse(kind: type[Value], content: bytes) -> Value:
    value: Value = _adapter(kind).validate_json(content)
    return value


def read(kind: type[Value], path: Path) -> Value:
    try:
        return parse(kind, read_text(path).encode())
    except ValidationError as error:
        first = error.errors()[0]
        place = f" at {'.'.join(map(str, first['loc']))}" if first["loc"] else ""
        raise TiltmeterError(f"{path} is damaged{place}: {first['msg']}") from error


def schema(kind: type) -> dict[str, Any]:
    return _adapter(kind).json_schema(mode="serialization")
