"""The members of Congress for a window. In a Congress's first weeks, the last roster stands in for its own."""

from dataclasses import dataclass

from tiltmeter_dagster.core.window import Window, congresses_in, roster_due
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Member
from tiltmeter_dagster.store.corpus.store import Corpus


@dataclass(frozen=True)
class Roster:
    members: list[Member]
    note: str | None  # says so if the last roster stands in


def roster_for(corpus: Corpus, window: Window) -> Roster:
    rows = list(queries.members(corpus))
    stored, used, note = {row["congress"] for row in rows}, set(congresses_in(window)), None
    newest = max(used)
    if newest not in stored and newest - 1 in stored and window.start <= roster_due(newest):
        used.add(newest - 1)
        note = (
            f"No roster of Congress {newest} is stored yet, so that of Congress {newest - 1} stands in: "
            "it lacks the new members, and still has those who left."
        )
    return Roster([Member(**row, provenance="") for row in rows if row["congress"] in used], note)
