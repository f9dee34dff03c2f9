"""release.json: when, from what and with what a release was made."""

from dataclasses import dataclass
from typing import Any

from tiltmeter_dagster.core.configuration.settings import CPU
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.software import Software
from tiltmeter_dagster.formats.attempts import LogHead
from tiltmeter_dagster.store.corpus.custody import Head
from tiltmeter_dagster.store.corpus.retractions import ImportedBatch
from tiltmeter_dagster.store.listing import release_name

# Format 1 has no signature, checkpoint, revision or data package.
FORMAT_VERSION = 2


@dataclass(frozen=True)
class Correction:
    release: str
    checksums_sha256: str  # of that release's SHA256SUMS
    reason: str


@dataclass(frozen=True, kw_only=True)
class About:
    format_version: int = FORMAT_VERSION
    snapshot_id: str
    revision: int
    corrects: Correction | None
    custom: list[str]  # why it is not a standard release
    notice: str = NOTICE
    released_at: str
    run_id: str | None
    attempts: LogHead
    custody: Head
    retracted_imports: list[ImportedBatch]
    software: Software
    embedding_device: str = CPU  # releases that do not say were made before there was a choice
    panel: dict[str, Any]
    method: dict[str, Any]

    @property
    def name(self) -> str:
        return release_name(self.snapshot_id, self.revision)
