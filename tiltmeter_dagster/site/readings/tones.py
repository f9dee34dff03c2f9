"""How a person or a party comes off, as far as the pages may say."""

from dataclasses import dataclass

from tiltmeter_dagster.analyses.measures.findings import Finding, Quote
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.readings.lookup import Row, named, rows

# The ending of a table's name for each kind of text. The two are never compared.
TEXTS = {"articles": "", "headlines": ", in headlines"}


@dataclass(frozen=True)
class Tone:
    texts: str
    overall: Row
    outlets: list[Row]  # each less the other outlets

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

    def _count(self, name: str) -> int:
        return int(self.overall.finding.details.get(name) or 0)


def verdict(gap: Row) -> str:
    """Among hundreds of comparisons some ranges miss zero by chance, so only the measure's own test decides."""
    if gap.finding.details.get("beyond_chance") is not True:
        return "same"
    return "better" if gap.value > 0 else "worse"


def examples(finding: Finding) -> dict[str, Quote]:
    """By how each was read. Version 0.9.0 does not say, which is plain only where it has both."""
    if isinstance(said := finding.details.get("quotations_read_as"), str):
        return dict(zip(said.split(", "), finding.quotes, strict=False))
    return dict(zip(("negative", "positive"), finding.quotes, strict=True)) if len(finding.quotes) == 2 else {}


def tones_of(edition: Edition, measure: str, kind: str) -> dict[str, list[Tone]]:
    found = dict[str, list[Tone]]()
    for texts, ending in TEXTS.items():
        gaps = rows(edition, measure, f"outlet and {kind}{ending}")
        for row in rows(edition, measure, kind + ending):
            found.setdefault(row.name, []).append(Tone(texts, row, named(gaps, row.name)))
    return found
