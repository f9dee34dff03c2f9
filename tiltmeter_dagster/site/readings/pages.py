"""The pages of topics and people, and the map."""

from collections.abc import Iterator

from tiltmeter_dagster.analyses.atlas.coverage import FEWEST_ABOUT
from tiltmeter_dagster.analyses.atlas.document import CREDITS
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.links import Page
from tiltmeter_dagster.site.readings.lookup import named, rows
from tiltmeter_dagster.site.readings.outlets import Readings
from tiltmeter_dagster.site.readings.state_map import STEPS, states_of
from tiltmeter_dagster.site.readings.topics import NO_TOPIC

_ON_OUTLET_PAGES = {"topic_mix", "profile", "voices", "loaded_language", "tone_toward_people", "tone_toward_parties"}


def reading_values(edition: Edition) -> dict[str, object]:
    """For every template that has the edition."""
    annotated = any(each.tables for each in edition.measures.measures if each.measure.name in _ON_OUTLET_PAGES)
    return {"has_readings": annotated, "readings": Readings(edition)}


def reading_pages(edition: Edition) -> Iterator[Page]:
    readings = Readings(edition)
    if topics := {topic.path: topic for topic in readings.topics.values() if topic.path}:
        rest = named(rows(edition, "topic_mix", "topic"), NO_TOPIC)
        yield Page("topics.html", "readings/topics.html", {"without_topic": rest[0] if rest else None})
        yield from (Page(path, "readings/topic.html", {"topic": topic}) for path, topic in topics.items())
    if people := readings.people.values():
        yield Page("people.html", "readings/people.html", {})
        yield from (Page(person.path, "readings/person.html", {"person": person}) for person in people)
    if states := states_of(edition):
        values = {"states": states, "steps": STEPS, "fewest": FEWEST_ABOUT, "credits": CREDITS}
        yield Page("map.html", "readings/map.html", values)
