"""A release's place in the site: its own pages under the site's bar, and the whole signed folder as a zip file."""

import io
import zipfile

from tiltmeter_dagster.formats.seal import CHECKSUMS, SIGNATURE
from tiltmeter_dagster.site.links import way_up
from tiltmeter_dagster.site.published import PublishedRelease
from tiltmeter_dagster.site.rendering import render

_BODY = b"<body>\n"
# Only `verify` reads these, and it needs the untouched folder in the zip file.
_ZIP_ONLY = ("inputs/", "schemas/", "datapackage.json")


def site_bar(release: PublishedRelease, newest_revision: PublishedRelease, path: str = "") -> bytes:
    """It says nothing that a later window could outdate."""
    corrected = None if newest_revision == release else newest_revision
    return render("site/bar.html", root=way_up(f"releases/{release.name}/{path}"), shown=release, corrected=corrected)


def copied_files(release: PublishedRelease, newest_revision: PublishedRelease) -> dict[str, bytes]:
    files = {name: release.file(name) for name in release.hashes}
    seal = [name for name in (CHECKSUMS, SIGNATURE) if (release.folder / name).is_file()]
    archive = _zipped(release.name, files | {name: (release.folder / name).read_bytes() for name in seal})
    bars = {way_up(name): name for name in files}
    bar_at = {depth: site_bar(release, newest_revision, name) for depth, name in bars.items()}
    return {f"{release.name}.zip": archive} | {
        name: content.replace(_BODY, _BODY + bar_at[way_up(name)], 1) if name.endswith(".html") else content
        for name, content in files.items()
        if not name.startswith(_ZIP_ONLY)
    }


def _zipped(folder: str, files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(f"{folder}/{name}")  # dated 1980, so that the clock does not show
            entry.external_attr = 0o644 << 16
            packed = name.endswith((".npz", ".png"))
            archive.writestr(entry, files[name], zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    return content.getvalue()
