"""A home at a glance: what it holds, and what stands between it and a release."""

from dataclasses import dataclass
from datetime import datetime

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import RATER_NAMES, read_references
from tiltmeter_dagster.ingest.completeness.health import OutletHealth, outlet_health
from tiltmeter_dagster.ingest.completeness.tallies import current_tallies
from tiltmeter_dagster.store.corpus import custody, queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.listing import ScoredWindow, scored_windows


@dataclass(frozen=True)
class Status:
    home: str
    outlets: list[OutletHealth]
    speeches: int
    first_speech: str | None
    last_speech: str | None
    members: int
    verified_references: dict[str, int]  # by rater, among the panel's outlets
    windows: dict[str, str]  # by snapshot id: released, passed or withheld
    to_correct: list[str]  # the windows whose newest release says who skipped what without evidence
    retracted_imports: list[int]
    custody: custody.Head


def home_status(home: Home, now: datetime) -> Status:
    references, panel = read_references(home), set(home.panel.ids)
    verified = {rater: sum(entry.outlet in panel for entry in references.usable(rater)) for rater in RATER_NAMES}
    speeches, first_speech, last_speech = current_tallies(home, now).speeches
    windows = scored_windows(home)
    with open_corpus(home.corpus_file) as corpus:
        return Status(
            home=str(home.root),
            outlets=outlet_health(home, now),
            speeches=speeches,
            first_speech=first_speech,
            last_speech=last_speech,
            members=queries.member_count(corpus),
            verified_references={str(rater): count for rater, count in verified.items()},
            windows={scored.window.snapshot_id: _state(scored) for scored in windows},
            to_correct=[each.window.snapshot_id for each in windows if each.released and not each.has_events],
            retracted_imports=queries.retracted_batches(corpus),
            custody=custody.head(corpus),
        )


def _state(scored: ScoredWindow) -> str:
    if scored.released:
        return "released"
    return "passed" if scored.document("validation")["passed"] else "withheld"
