"""A release of any version, as the site reads it. Nothing is shown that does not have its listed hash."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, get_type_hints

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.formats.contents import Contents, EventDocuments, StandingDocuments
from tiltmeter_dagster.formats.seal import CHECKSUMS, listed_hashes
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.site.edition import Edition, edition_of
from tiltmeter_dagster.store.listing import Document, ScoredWindow
from tiltmeter_dagster.validation.gate import Verdict

Value = TypeVar("Value")


@dataclass(frozen=True)
class PublishedRelease(ScoredWindow):
    @cached_property
    def hashes(self) -> dict[str, str]:
        return listed_hashes(self.folder)

    @cached_property
    def ratings(self) -> Ratings:
        return self._parse(Ratings, "ratings")

    @cached_property
    def verdict(self) -> Verdict:
        return self._parse(Verdict, "validation")

    @cached_property
    def about(self) -> Document:
        """Format 1 has neither a correction nor a list of what is custom."""
        return {"corrects": None, "custom": []} | self._parse(Document, "release")

    def edition(self) -> Edition | None:
        """None for a release of an earlier version, which lacks some of what today's pages show."""
        for contents in (Contents, StandingDocuments, EventDocuments):
            kinds = get_type_hints(contents)
            if all(f"{name}.json" in self.hashes for name in kinds):
                return edition_of(contents(**{name: self._parse(kind, name) for name, kind in kinds.items()}))
        return None

    def file(self, name: str) -> bytes:
        path = self.folder / name
        inside = path.resolve().is_relative_to(self.folder.resolve()) and ".." not in name.split("/")
        if not (inside and path.is_file() and sha256(content := path.read_bytes()) == self.hashes.get(name)):
            raise TiltmeterError(
                f"{path} is missing or does not have the hash that {CHECKSUMS} gives, so the site was not built. "
                "Restore the release from a backup."
            )
        return content

    def _parse(self, kind: type[Value], name: str) -> Value:
        return documents.parse(kind, self.file(f"{name}.json"))
