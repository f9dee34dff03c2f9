"""A window's events and absences as rows, for `export`, the Python API and the server alike."""

from collections.abc import Iterator, Sequence

from tiltmeter_dagster.events.document import Events
from tiltmeter_dagster.formats.exports import Row
from tiltmeter_dagster.pipeline.story_facts import most_typical

EVENT_COLUMNS = ("snapshot_id", "event", "story", "outlet", "url", "title", "political")
ABSENCE_COLUMNS = ("snapshot_id", "event", "outlet", "claim", "headline", "nearest_title", "nearest_url")


def event_rows(events: Events, ids: Sequence[str]) -> Iterator[Row]:
    for event, name in zip(events.events, ids, strict=True):
        for article in event.articles:
            row = {"snapshot_id": events.snapshot_id, "event": name, "political": event.political}
            yield dict.fromkeys(EVENT_COLUMNS) | row | vars(events.articles[article])


def absence_rows(events: Events, ids: Sequence[str]) -> Iterator[Row]:
    headlines: dict[int, str] = {}
    for event, outlet, nearest in events.absences():
        if event not in headlines:
            own = [(each.outlet, each.title) for each in events.articles_of(events.events[event])]
            headlines[event] = own[most_typical(own)][1]
        article = events.articles[nearest]
        values = (
            events.snapshot_id,
            ids[event],
            outlet,
            events.claim(outlet),
            headlines[event],
            article.title,
            article.url,
        )
        yield dict(zip(ABSENCE_COLUMNS, values, strict=True))
