"""The steps of `verify` for the files that only repeat or describe others: the PNG, the schemas, the data package."""

from collections.abc import Sequence
from pathlib import Path

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.formats.contents import PageDocuments
from tiltmeter_dagster.formats.data_package import PACKAGE, descriptor, schema_files
from tiltmeter_dagster.release.verification.differences import must_be_equal, must_match, published_bytes
from tiltmeter_dagster.release.verification.subject import OTHER_CODE, Done, Omitted, Subject
from tiltmeter_dagster.site.chart_image import as_png

_CHART = "chart.png"
# A schema follows from the code alone, and documents gain fields, so an earlier version's is known by its SHA-256.
_EARLIER_SCHEMAS = {
    "0.3.0": {
        "consistency": "1e3cd84c15cfcda8cc30c6ed38f2ff955412883a913319e1f5b167a73f46edc8",
        "evidence": "fbf98b58b27e1f04d51cc61a590201959c40dbc070fa11c3ccfcc4888e48eab2",
        "fields": "4db6089d197b97b7fd795ae420ac4a3a476a8b4a87646d8a94dcda4fda6aaf81",
        "lineage": "a392df839d9ea2ba7b94ac4c6d9d774730022862d9097aac1ea56849ab0cf8cb",
        "manifest": "64b9861da3c5e742150b3152fa6722efd5434465d29a4ad459c8766b609981d9",
        "measures": "68fe007240beec9d36c91e7ecbb37dd044401e2708c0ae8b42d3203c20fc21cc",
        "presentation": "10e2209e1311505934412e8bcc3b398da8ce024b13f854b5f825f7d2e31b8607",
        "ratings": "f23eb4ded9e30749fa3946cee1051b7db8ef89cf08967e2c4537039b3f8ab272",
        "release": "5b5363e4b53c555bd8aa13fecc745416f70e4ca26bc874df615f9d11d2b7017d",
        "speech_examples": "9f1ae7e99562fc82db7ab96713fc9f1990aeb2142e77419f493638780f59f843",
        "speeches": "71edf81a809413838d6534d64b5cb7ccc03e17960566771e7a0bc4e79a6afc8c",
        "stories": "808fa14f11da85b2f8868444bcc1a3e632bdc67f9fc8c964af0477b624f3b689",
        "sweep": "9059f04f8ebb40cec92b0b253cd3a973279b8c620f017612b2e29ff93b8c81df",
        "validation": "28b68433b26c170fcc2bb2d94a67224fde9441b66d597c5212a8325cd8bca1d9",
    }
}


def draw_chart_again(subject: Subject) -> Done:
    if not isinstance(subject.contents, PageDocuments):
        return Done("Image: it was made before there was one.")
    if published_bytes(subject.folder, _CHART) == as_png(published_bytes(subject.folder, "chart.svg")):
        return Done(f"Image: {_CHART} is chart.svg, drawn again byte for byte.", [_CHART])
    other_platform = subject.contents.release.software.platform != running_software().platform
    other = _other_library(subject, "resvg-py", "font-source-sans-pro") or "platform" * other_platform
    if not other:
        raise TiltmeterError(f"{_CHART} is not the picture that chart.svg gives.")
    why = f"because it differs here and release.json names another {other}"
    return Done(f"Image: {_CHART} is NOT the one drawn here.", [_CHART], [Omitted(_CHART, why)])


def check_schemas(subject: Subject) -> Done:
    folder, omitted = subject.folder, []
    schemas = schema_files([path.name for path in folder.iterdir()])
    earlier = _EARLIER_SCHEMAS.get(subject.contents.ratings.pipeline_version, {})
    other = _other_library(subject, "pydantic") or "state of the code" * (not subject.is_by_this_code)
    for name, content in schemas.items():
        if sha256(published_bytes(folder, name)) in (sha256(content), earlier.get(Path(name).name.partition(".")[0])):
            continue
        if not other:
            must_match(folder, name, content)
        omitted.append(Omitted(name, f"because it differs here and release.json names another {other}"))
    return Done(f"Schemas: {len(schemas) - len(omitted)} of {len(schemas)} are tiltmeter's own.", [*schemas], omitted)


def describe_again(subject: Subject, names: Sequence[str]) -> Done:
    files = {name: published_bytes(subject.folder, name) for name in names if name != PACKAGE}
    both = published_bytes(subject.folder, PACKAGE), descriptor(subject.contents, files)
    # Python 3.12 renamed this media type.
    ours, theirs = (each.replace(b'"application/javascript"', b'"text/javascript"') for each in both)
    if subject.agrees(lambda: must_be_equal(PACKAGE, ours, theirs)):
        return Done(f"Data package: {PACKAGE} describes these files and no other.")
    return Done(f"Data package: {PACKAGE} is NOT the one written here.", omitted=[Omitted(PACKAGE, OTHER_CODE)])


def _other_library(subject: Subject, *names: str) -> str:
    then, now = subject.contents.release.software.libraries, running_software().libraries
    return next((f"version of {name}" for name in names if then.get(name) != now.get(name)), "")
