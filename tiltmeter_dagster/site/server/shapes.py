"""The types of the server's answers, for /openapi.json. No answer passes through them, so none is changed by them.

A field with a default may be missing, as it is from the releases of the versions before it.
"""

from dataclasses import dataclass

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.formats.about import Correction
from tiltmeter_dagster.formats.attempts import LoggedAttempt
from tiltmeter_dagster.formats.claim_tables import ClaimRow
from tiltmeter_dagster.pipeline.evidence import Story
from tiltmeter_dagster.pipeline.ratings import OutletRating
from tiltmeter_dagster.store.corpus.custody import Head


@dataclass(frozen=True)
class Problem:
    detail: str


@dataclass(frozen=True)
class Health:
    status: str
    version: str
    releases: int
    latest: str | None


@dataclass(frozen=True)
class Custody:
    head: Head
    checkpoint: str | None
    public_key: str | None


@dataclass(frozen=True)
class Paging:
    total: int
    offset: int
    limit: int
    next: str | None


@dataclass(frozen=True, kw_only=True)
class Release:
    release: str
    snapshot_id: str
    revision: int
    pipeline_version: str
    fictional: bool
    released_at: str
    custom: list[str] | None
    corrects: Correction | None


@dataclass(frozen=True, kw_only=True)
class ReleasedRating(Release, OutletRating):
    """An outlet's rating, with the release that it is from."""


@dataclass(frozen=True)
class Outlet:
    outlet: str
    name: str
    latest: ReleasedRating | None


@dataclass(frozen=True)
class EventRow:
    snapshot_id: str
    event: str
    story: int | None
    outlet: str
    url: str
    title: str
    political: bool | None


@dataclass(frozen=True)
class AbsenceRow:
    snapshot_id: str
    event: str
    outlet: str
    claim: str
    headline: str
    nearest_title: str
    nearest_url: str


@dataclass(frozen=True, kw_only=True)
class TableOutline:
    by: str
    unit: str
    note: str | None = None
    reason: str | None = None
    total: int


@dataclass(frozen=True, kw_only=True)
class MeasureOutline:
    measure: Declaration
    first_day: str
    last_day: str
    tables: list[TableOutline]
    reason: str | None = None
    failed: bool = False


@dataclass(frozen=True, kw_only=True)
class FindingRow(Finding):
    by: str


@dataclass(frozen=True, kw_only=True)
class _Page:
    notice: str
    paging: Paging


@dataclass(frozen=True, kw_only=True)
class _PageOfARelease(_Page):
    snapshot_id: str


@dataclass(frozen=True)
class ReleasesPage(_Page):
    releases: list[Release]


@dataclass(frozen=True)
class AttemptsPage(_Page):
    attempts: list[LoggedAttempt]


@dataclass(frozen=True)
class OutletsPage(_Page):
    outlets: list[Outlet]


@dataclass(frozen=True)
class HistoryPage(_Page):
    outlet: str
    history: list[ReleasedRating]


@dataclass(frozen=True, kw_only=True)
class ManifestPage(Manifest):
    paging: Paging


@dataclass(frozen=True)
class StoriesPage(_PageOfARelease):
    stories: list[Story]


@dataclass(frozen=True)
class EventsPage(_PageOfARelease):
    articles: list[EventRow]


@dataclass(frozen=True)
class AbsencesPage(_PageOfARelease):
    absences: list[AbsenceRow]


@dataclass(frozen=True)
class ClaimsPage(_PageOfARelease):
    caution: str
    claims: list[ClaimRow]


@dataclass(frozen=True)
class MeasuresPage(_PageOfARelease):
    measures: list[MeasureOutline]


@dataclass(frozen=True)
class FindingsPage(MeasureOutline, _PageOfARelease):
    findings: list[FindingRow]
