"""What an outlet's page says of its topics, its profile and its voices."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tiltmeter_dagster.analyses.measures.findings import Finding
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.readings.lookup import Row, largest_first, named, of_outlet, rows, typical
from tiltmeter_dagster.site.readings.people import Person, people_of, spelled
from tiltmeter_dagster.site.readings.tones import TEXTS, Tone, tones_of, verdict
from tiltmeter_dagster.site.readings.topics import FEWEST_FOR_MOST, Topic, topics_of

_MOST_TOPICS = 6
_TRAITS = {
    "abroad": ("profile", "places abroad"),
    "official": ("profile", "official sources"),
    "moral": ("profile", "moral or religious framing"),
    "loaded": ("loaded_language", "outlet"),
}


class Beside(NamedTuple):
    """An outlet's figure, and the middle outlet's from the same kind of text."""

    name: str
    path: str | None
    own: Row
    typical: float | None


class Treated(NamedTuple):
    name: str
    path: str | None
    gap: Row
    examples: list[Finding]

    @property
    def verdict(self) -> str:
        return verdict(self.gap)


class Readings:
    """Nothing is worked out until a page asks."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._tables = edition, dict[tuple[str, str], list[Row]]()

    @cached_property
    def topics(self) -> dict[str, Topic]:
        return topics_of(self._edition)

    @cached_property
    def people(self) -> dict[str, Person]:
        return people_of(self._edition)

    def leans(self, outlet: str) -> list[Beside]:
        return [
            Beside(topic.name, topic.path, row, None)
            for topic in self.topics.values()
            for row in of_outlet(topic.leans, outlet)
        ]

    def main_topics(self, outlet: str) -> list[Beside]:
        own = (
            Beside(topic.name, topic.path, row, typical(topic.outlets))
            for topic in self.topics.values()
            for row in of_outlet(topic.outlets, outlet)
            if row.articles >= FEWEST_FOR_MOST
        )
        return sorted(own, key=lambda each: -each.own.value)[:_MOST_TOPICS]

    def profile(self, outlet: str) -> tuple[str, list[Beside]]:
        """From whole articles if it has enough, else from headlines, and which that is."""
        for texts, ending in TEXTS.items():
            tables = {trait: self._rows(measure, by + ending) for trait, (measure, by) in _TRAITS.items()}
            if own := [
                Beside(trait, None, row, typical(table))
                for trait, table in tables.items()
                for row in of_outlet(table, outlet)
            ]:
                return texts, own
        return "", []

    def most_quoted(self, outlet: str) -> Iterator[Beside]:
        """Only who is known to be a person: a speaker may be an institution, or a dateline that was taken for one."""
        for row in largest_first(of_outlet(self._rows("voices", "outlet and speaker"), outlet)):
            if person := self.people.get(row.name):
                yield Beside(person.name, person.path, row, None)
            elif row.finding.details.get("is_a_person"):
                yield Beside(spelled(row), None, row, None)

    def parties_quoted(self, outlet: str) -> list[Beside]:
        table = self._rows("voices", "outlet and party")
        return [Beside(row.name, None, row, typical(named(table, row.name))) for row in of_outlet(table, outlet)]

    def treatment(self, outlet: str) -> tuple[str, list[Treated]]:
        """Of the parties and the much-named, likewise in one kind of text."""
        subjects = [(name, None, tones) for name, tones in self._parties.items()]
        people = [(person.name, person.path, person.tones) for person in self.people.values()]
        for texts in TEXTS:
            if own := [
                Treated(name, path, row, tone.examples(outlet))
                for name, path, tones in (*subjects, *people)
                for tone in tones
                if tone.texts == texts
                for row in of_outlet(tone.outlets, outlet)
            ]:
                return texts, own
        return "", []

    @cached_property
    def _parties(self) -> dict[str, list[Tone]]:
        return tones_of(self._edition, "tone_toward_parties", "party")

    def _rows(self, measure: str, by: str) -> list[Row]:
        if (measure, by) not in self._tables:
            self._tables[measure, by] = rows(self._edition, measure, by)
        return self._tables[measure, by]
