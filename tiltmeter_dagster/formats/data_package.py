"""Describing a release's files as a Data Package of version 2, with a JSON Schema for each document."""

from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from tiltmeter_dagster.analyses.measures.rows import MEASURE_COLUMNS
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.files import media_type
from tiltmeter_dagster.core.hashing import readable_json, sha256
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.formats.contents import DOCUMENTS, RATINGS_COLUMNS, ScoreDocuments, Stories, title_of
from tiltmeter_dagster.formats.table_files import column_types
from tiltmeter_dagster.store.transparency.proofs import ConsistencyProof

PACKAGE = "datapackage.json"

_PROFILE = "https://datapackage.org/profiles/2.0/datapackage.json"
_BEFORE_STANDARD_2 = ("0.2.0", "0.3.0")  # `verify` describes their releases again
_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_KINDS = DOCUMENTS | {"stories": Stories, "consistency": ConsistencyProof}
_COLUMNS = {"ratings.csv": RATINGS_COLUMNS, "measures.csv": MEASURE_COLUMNS}


def described(contents: ScoreDocuments, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """`files`, with their schemas and datapackage.json."""
    files = {**files, **schema_files(files)}
    return files | {PACKAGE: descriptor(contents, files)}


def schema_files(names: Collection[str]) -> dict[str, bytes]:
    return {
        _schema_path(f"{name}.json"): readable_json({"$schema": _DIALECT, **documents.schema(kind), "$comment": NOTICE})
        for name, kind in _KINDS.items()
        if f"{name}.json" in names
    }


def descriptor(contents: ScoreDocuments, files: Mapping[str, bytes]) -> bytes:
    """As the version that made the release writes it."""
    package = {
        "name": f"tiltmeter-{contents.release.name}",
        "title": title_of(contents),
        "description": f"{NOTICE} {contents.ratings.frame} {contents.ratings.scale}",
        "created": contents.release.released_at,
    }
    resources = [_resource(path, files) for path in sorted(files)]
    if contents.ratings.pipeline_version in _BEFORE_STANDARD_2:
        return readable_json(package | {"resources": resources})
    return readable_json({"$schema": _PROFILE, **package, "resources": list(map(_in_standard_2, resources))})


def _in_standard_2(resource: dict[str, object]) -> dict[str, object]:
    """Its only type is table, and an encoding must have a name that IANA lists."""
    if resource["type"] == "table":
        return resource | {"encoding": "utf-8"}
    untyped = {name: value for name, value in resource.items() if name != "type"}
    # frictionless takes a "json" file with no type for a descriptor of its own, if it has a field such as `steps`.
    return untyped | {"format": "JSON"} if resource["format"] == "json" else untyped


def _schema_path(path: str) -> str:
    return f"schemas/{path.removesuffix('.json')}.schema.json"


def _resource(path: str, files: Mapping[str, bytes]) -> dict[str, object]:
    resource: dict[str, object] = {
        "name": path.lower().replace("/", "-"),
        "type": "file",
        "path": path,
        "format": PurePosixPath(path).suffix.removeprefix("."),
        "mediatype": media_type(path),
        "bytes": len(files[path]),
        "hash": f"sha256:{sha256(files[path])}",
    }
    if _schema_path(path) in files:
        return resource | {"type": "json", "jsonSchema": _schema_path(path)}
    if path.endswith(".csv"):
        columns = _COLUMNS.get(path) or column_types(PurePosixPath(path).stem, files[path])
        fields = [{"name": name, "type": kind} for name, kind in columns.items()]
        schema = {"fields": fields} | ({"primaryKey": ["outlet"]} if path == "ratings.csv" else {})
        return resource | {"type": "table", "encoding": "utf-8-sig", "schema": schema}
    return resource
