"""Taking back a mistaken import. Its rows stay in the file and in the chain, and stop counting."""

from dataclasses import dataclass
from datetime import datetime

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.notices import STATEMENTS
from tiltmeter_dagster.store.corpus.migrations import SPEECH_CORPUS, format_of
from tiltmeter_dagster.store.corpus.records import Retraction
from tiltmeter_dagster.store.corpus.store import Corpus, append


@dataclass(frozen=True)
class ImportedBatch:
    batch: int
    kind: str
    rows: int
    stored_at: str
    files: str
    retracted_because: str | None


def imported_batches(corpus: Corpus) -> list[ImportedBatch]:
    kinds = {"articles": "'articles'", "speeches": "'speeches'", "members": "'members'"}
    if format_of(corpus) >= SPEECH_CORPUS:
        kinds["speeches"] = f"iif(corpus IS '{STATEMENTS}', 'statements', 'speeches')"
    batches = " UNION ALL ".join(
        f"SELECT batch, {kind}, count(*), min(fetched_at), group_concat(DISTINCT substr(provenance, 8)), "
        f"(SELECT reason FROM retractions WHERE retracted_batch = {table}.batch) "
        f"FROM {table} WHERE provenance LIKE 'import:%' GROUP BY batch"
        for table, kind in kinds.items()
    )
    return [ImportedBatch(*row) for row in corpus.execute(f"{batches} ORDER BY 1")]


def retract(corpus: Corpus, batch: int, reason: str, now: datetime) -> ImportedBatch:
    """Only an import can be retracted: dropping collected articles would be a way to choose the sample."""
    found = next((each for each in imported_batches(corpus) if each.batch == batch), None)
    if found is None:
        raise TiltmeterError(f"There is no import {batch}. `tiltmeter retract` lists those that there are.")
    append(corpus, [Retraction(batch, reason)], now)
    return found
