"""Where in the custody chain an article stands."""

from dataclasses import dataclass

from tiltmeter_dagster.store.corpus import custody
from tiltmeter_dagster.store.corpus.store import Corpus


@dataclass(frozen=True)
class Custody:
    record: int  # counted from one; the tree's leaf is one less
    entry: int
    entry_hash: str
    recorded_at: str
    provenance: str


def custody_of(corpus: Corpus, outlet: str, url: str, observed_at: str, payload: str) -> Custody | None:
    """None unless the row is there and still has its fingerprint."""
    query = "SELECT * FROM articles WHERE outlet = ? AND url = ? AND observed_at = ? AND payload = ? ORDER BY id"
    for row in corpus.execute(query, (outlet, url, observed_at, payload)):
        sealed = corpus.execute(
            "SELECT position, seq, entry_hash, recorded_at FROM custody_records JOIN custody_log USING (seq) "
            "WHERE table_name = 'articles' AND row_id = ? AND fingerprint = ?",
            (row["id"], custody.fingerprint("articles", row)),
        ).fetchone()
        if sealed:
            return Custody(
                sealed["position"], sealed["seq"], sealed["entry_hash"], sealed["recorded_at"], row["provenance"]
            )
    return None
