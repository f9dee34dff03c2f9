"""The headline that a story or an event goes by. It is an outlet's own, and should take neither party's words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tiltmeter_dagster.analyses.annotation.codebooks.head import stems_of
from tiltmeter_dagster.core.manifest import Entry
from tiltmeter_dagster.pipeline.evidence import Evidence
from tiltmeter_dagster.pipeline.story_facts import most_typical


@dataclass(frozen=True)
class Headlines:
    evidence: Evidence

    def choose(self, entries: Sequence[Entry], plain: Entry | None = None) -> Entry:
        """`plain` is a dossier's choice. A party's phrase that half of the outlets used is the name of the news."""
        used = [self._phrases_in(entry.title) for entry in entries]
        pairs = {(entry.outlet, phrase) for entry, own in zip(entries, used, strict=True) for phrase in own}
        outlets, using = len({entry.outlet for entry in entries}), Counter(phrase for _, phrase in pairs)
        fit = [e for e, own in zip(entries, used, strict=True) if all(2 * using[each] >= outlets for each in own)]
        if plain and (plain in fit or not fit):
            return plain
        among = fit or entries
        return among[most_typical([(entry.outlet, entry.title) for entry in among])]

    def _phrases_in(self, title: str) -> set[str]:
        words = _stemmed(title)
        return {phrase for phrase in self._party_wording if phrase in words}

    @cached_property
    def _party_wording(self) -> set[str]:
        """Those that the outlets' pages show."""
        return {_stemmed(each.quote) for found in self.evidence.outlets.values() for each in found.phrases}


def _stemmed(text: str) -> str:
    """So that "taxing the rich" is "tax the rich" too."""
    return f" {' '.join(stems_of(text))} "
