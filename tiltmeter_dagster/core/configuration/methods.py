"""The shipped method, the method of an earlier release, and the hash that tells methods apart."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import yaml

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped, shipped
from tiltmeter_dagster.core.hashing import content_hash


@cache
def shipped_method() -> Method:
    return read_shipped("method.yaml", Method)


def released_method(settings: Mapping[str, Any]) -> Method:
    return Method.model_validate({**_former_constants(), **settings})


def method_hash(method: Method) -> str:
    """A former constant counts only once it is changed, so that naming it changed no hash."""
    settings, former = method.model_dump(mode="json", exclude={"sweep"}), _former_constants()
    return content_hash({name: value for name, value in settings.items() if value != former.get(name)})


@cache
def _former_constants() -> dict[str, Any]:
    return dict(yaml.safe_load(shipped("former_constants.yaml")))
