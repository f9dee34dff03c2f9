"""What the pages say of each person who is much in the news."""

from dataclasses import dataclass

from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.readings.lookup import Row, events_of, largest_first, named, page_paths, rows
from tiltmeter_dagster.site.readings.tones import Tone, tones_of
from tiltmeter_dagster.site.stories import News

# Of the articles that name someone. A building or a firm that was taken for a person is hardly ever "he" or "she".
_WITH_HE_OR_SHE = 0.02


@dataclass(frozen=True, kw_only=True)
class Person:
    name: str  # as the articles spell it
    path: str
    share: Row | None  # of all articles. None in version 0.9.0, which counts only those whose tone it read
    tones: list[Tone]
    events: list[News]
    quoted: Row | None
    quoted_by: list[Row]

    @property
    def articles(self) -> int:
        return self._count("articles") if self.share else max(tone.overall.finding.n for tone in self.tones)

    @property
    def outlets(self) -> int:
        return self._count("outlets")

    def _count(self, name: str) -> int:
        counted = [self.share] if self.share else [tone.overall for tone in self.tones]
        return max(int(row.finding.details.get(name) or 0) for row in counted)


def people_of(edition: Edition) -> dict[str, Person]:
    """By the measures' name for them, the most named first."""
    shares = {row.name: row for row in rows(edition, "tone_toward_people", "person, wherever named")}
    tones = tones_of(edition, "tone_toward_people", "person")
    paths = page_paths("people", [name for name in shares if _is_a_person(shares[name])] if shares else tones)
    quoted = {row.name: row for row in rows(edition, "voices", "speaker")}
    quoted_by = rows(edition, "voices", "person and outlet") or rows(edition, "voices", "outlet and speaker")
    people = {
        name: Person(
            name=spelled(shares[name]) if shares else name,
            path=path,
            share=shares.get(name),
            tones=tones.get(name, []),
            events=events_of(edition, "tone_toward_people", "person", name, name.rpartition(" ")[2]),
            quoted=quoted.get(name),
            quoted_by=largest_first(named(quoted_by, name)),
        )
        for name, path in paths.items()
    }
    return dict(sorted(people.items(), key=lambda each: -each[1].articles))


def spelled(row: Row) -> str:
    return str(row.finding.details.get("written_as") or row.name)


def _is_a_person(share: Row) -> bool:
    details = share.finding.details
    return int(details.get("articles_with_he_or_she") or 0) >= _WITH_HE_OR_SHE * int(details.get("articles") or 0)
