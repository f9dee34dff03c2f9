"""Fetching what is read of a package of the Record: mods.xml and the floor text. Most of its zip is PDFs."""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import PurePosixPath

from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed, Limits
from tiltmeter_dagster.ingest.collect.record_metadata import BadPackage, Package, read_package
from tiltmeter_dagster.ingest.collect.remote_zip import NoRanges, RemoteZip
from tiltmeter_dagster.ingest.collect.web import WebClient

# govinfo may ask us to wait for minutes while it builds a zip.
LIMITS = Limits(seconds=900, megabytes=100, patient=True)
# Rounded up from the 0.9 MB of CREC-2005-07-20, a full day of both chambers.
MEGABYTES_PER_PACKAGE = 1


@dataclass(frozen=True)
class PackageFiles:
    mods: bytes
    package: Package
    texts: dict[str, bytes]  # by granule id, of the floor granules that have one

    @property
    def content_hash(self) -> str:
        return content_hash([sha256(self.mods), {granule: sha256(text) for granule, text in self.texts.items()}])


def text_url(base: str, name: str, granule: str) -> str:
    return f"{base}/content/pkg/{name}/html/{granule}.htm"


def fetch_package(web: WebClient, base: str, name: str) -> PackageFiles:
    """Parts of the zip take a few requests. The files one by one take over a hundred, so they come second."""
    try:
        return _from_zip(web, f"{base}/content/pkg/{name}.zip")
    except NoRanges:
        return _one_by_one(web, base, name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise BadPackage(f"the answer is not a sound zip file: {error}") from error


def _from_zip(web: WebClient, url: str) -> PackageFiles:
    with RemoteZip(web, url, LIMITS) as archive:
        # Shorter paths come last and win, so the package's own mods.xml is not mistaken for a granule's.
        longest_first = sorted(archive.filelist, key=lambda member: -len(member.filename))
        members = {PurePosixPath(member.filename).name: member for member in longest_first}

        def read(files: list[str]) -> list[bytes]:
            for file in files:
                if members[file].file_size > LIMITS.megabytes * 1e6:
                    raise BadPackage(f"{file} is larger than the limit of {LIMITS.megabytes} MB")
            archive.prefetch([members[file] for file in files])
            return [archive.read(members[file]) for file in files]

        if "mods.xml" not in members:
            raise BadPackage("the zip has no mods.xml")
        (mods,) = read(["mods.xml"])
        package = read_package(mods)
        present = [granule.id for granule in package.granules if f"{granule.id}.htm" in members]
        texts = read([f"{granule}.htm" for granule in present])
    return PackageFiles(mods, package, dict(zip(present, texts, strict=True)))


def _one_by_one(web: WebClient, base: str, name: str) -> PackageFiles:
    mods = web.get(f"{base}/metadata/pkg/{name}/mods.xml", limits=LIMITS).content
    package, texts = read_package(mods), {}
    for granule in package.granules:
        try:
            text = web.get(text_url(base, name, granule.id), limits=LIMITS).content
        except FetchFailed as error:
            if error.status == 404:
                continue
            raise
        if b"[Congressional Record" not in text:  # or a page about an outage would pass for silence on the floor
            raise BadPackage(f"the answer for {granule.id} is not a part of the Record")
        texts[granule.id] = text
    return PackageFiles(mods, package, texts)
