"""A release's place in the site: its own pages under the site's bar, and the whole signed folder as a zip file."""

import io
import zipfile
from dataclasses import dataclass
from functools import cache

from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.formats.seal import CHECKSUMS, SIGNATURE
from tiltmeter_dagster.site.links import page_path, way_up
from tiltmeter_dagster.site.published import PublishedRelease
from tiltmeter_dagster.site.rendering import render

_BODY = b"<body>\n"
_SKIP = b'<a class="skip" href="#content">Skip to the content</a>\n'
# Only `verify` reads these, and it needs the untouched folder in the zip file.
_ZIP_ONLY = ("inputs/", "schemas/", "datapackage.json")


@dataclass(frozen=True)
class Copy:
    release: PublishedRelease
    newest_revision: PublishedRelease
    has_paste_box: bool

    @property
    def stamp(self) -> str:
        """Changes whenever the files would."""
        return content_hash([self.release.hashes, sha256(self._bar("", None))])

    def files(self) -> dict[str, bytes]:
        release, bar = self.release, cache(self._bar)
        files = {name: release.file(name) for name in release.hashes}
        seal = [name for name in (CHECKSUMS, SIGNATURE) if (release.folder / name).is_file()]
        archive = _zipped(release.name, files | {name: (release.folder / name).read_bytes() for name in seal})
        outlets = {page_path(rating.outlet): rating.outlet for rating in self.newest_revision.ratings.outlets}
        return {f"{release.name}.zip": archive} | {
            name: _under(bar(way_up(name), outlets.get(name)), content) if name.endswith(".html") else content
            for name, content in files.items()
            if not name.startswith(_ZIP_ONLY)
        }

    def _bar(self, to_release: str, outlet: str | None) -> bytes:
        """It says nothing that a later window could outdate."""
        return render(
            "site/bar.html",
            root=f"{to_release}../../",
            shown=self.release,
            corrected=None if self.newest_revision == self.release else self.newest_revision,
            outlet=outlet,
            has_paste_box=self.has_paste_box,
        )


def _under(bar: bytes, page: bytes) -> bytes:
    """The skip link comes before the bar, wherever the page's version had it."""
    return page.replace(_SKIP, b"", 1).replace(_BODY, _BODY + _SKIP * (_SKIP in page) + bar, 1)


def _zipped(folder: str, files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(f"{folder}/{name}")  # dated 1980, so that the clock does not show
            entry.external_attr = 0o644 << 16
            packed = name.endswith((".npz", ".png"))
            archive.writestr(entry, files[name], zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    return content.getvalue()
