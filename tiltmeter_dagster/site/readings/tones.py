"""How a person or a party comes off, as far as the pages may say."""

from dataclasses import dataclass

from tiltmeter_dagster.analyses.measures.findings import Finding
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.readings.lookup import Row, findings, named, rows

# The ending of a table's name for each kind of text. The two are never compared.
TEXTS = {"articles": "", "headlines": ", in headlines"}


@dataclass(frozen=True)
class Tone:
    texts: str
    overall: Row
    outlets: list[Row]  # each less the other outlets
    sentences: list[Finding]  # none in version 0.9.0, whose quotations often do not show what they were read as

    @property
    def mentions(self) -> int:
        return self._count("mentions")

    @property
    def shares(self) -> dict[str, float]:
        bad, good = self._count("read_as_negative"), self._count("read_as_positive")
        counts = {"badly": bad, "neither": self.mentions - bad - good, "well": good}
        return {way: count / max(self.mentions, 1) for way, count in counts.items()}

    def where(self, way: str) -> list[Row]:
        return [row for row in self.outlets if verdict(row) == way]

    def examples(self, outlet: str | None = None) -> list[Finding]:
        return [each for each in self.sentences if each.outlet == outlet]

    def _count(self, name: str) -> int:
        return int(self.overall.finding.details.get(name) or 0)


def verdict(gap: Row) -> str:
    """Among hundreds of comparisons some ranges miss zero by chance, so only the measure's own test decides."""
    if gap.finding.details.get("beyond_chance") is not True:
        return "same"
    return "better" if gap.value > 0 else "worse"


def tones_of(edition: Edition, measure: str, kind: str) -> dict[str, list[Tone]]:
    found = dict[str, list[Tone]]()
    for texts, ending in TEXTS.items():
        gaps = rows(edition, measure, f"outlet and {kind}{ending}")
        sentences = findings(edition, measure, f"{kind} and sentence{ending}")
        for row in rows(edition, measure, kind + ending):
            own = [each for each in sentences if each.details.get(kind) == row.name]
            found.setdefault(row.name, []).append(Tone(texts, row, named(gaps, row.name), own))
    return found
