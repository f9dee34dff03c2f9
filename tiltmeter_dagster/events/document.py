"""events.json: every article of a window in its event, and what is known of each outlet that has none there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.notices import NOTICE

NOT_SEARCHED = "politics and absences are judged only with the shipped embedding model"


@dataclass(frozen=True)
class Article:
    outlet: str
    url: str
    title: str
    story: int | None  # as in stories.json


@dataclass(frozen=True)
class Search:
    """`related`, `absent` and `unseen` are of the outlets that have no article in the event."""

    # Seen throughout, and with enough news of its kind for silence to count. Only these can be absent.
    expected: list[str] = field(default_factory=list)
    related: dict[str, int] = field(default_factory=dict)  # each with its nearest article
    absent: dict[str, int] = field(default_factory=dict)  # each with its nearest article, for a reader to check
    unseen: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Event:
    articles: list[int]
    political: bool | None  # None if the window's vectors are of a model that the test was not fitted on
    search: Search | None = None  # None if no absence was looked for


class Absence(NamedTuple):
    event: int
    outlet: str
    nearest: int


@dataclass(frozen=True, kw_only=True)
class Events:
    """An article's number is its place in `articles`, as in the manifest, and an event's its place in `events`."""

    format_version: int = 1
    snapshot_id: str
    notice: str = NOTICE
    imported: list[str]  # the outlets that were not polled. An archive may hold only a sample of what they ran
    events: list[Event]  # the largest first
    articles: list[Article]

    def event_of_article(self) -> Ints:
        event_of = np.zeros(len(self.articles), np.int64)
        for number, event in enumerate(self.events):
            event_of[event.articles] = number
        return event_of

    def event_of_story(self) -> dict[int, int]:
        pairs = zip(self.articles, self.event_of_article().tolist(), strict=True)
        return {article.story: event for article, event in pairs if article.story is not None}

    def articles_of(self, event: Event) -> list[Article]:
        return [self.articles[article] for article in event.articles]

    def shared(self) -> dict[int, Event]:
        """By number, those that two outlets ran."""
        numbered = enumerate(self.events)
        return {at: event for at, event in numbered if len({each.outlet for each in self.articles_of(event)}) > 1}

    def claim(self, outlet: str) -> str:
        """All that an absence says."""
        return "not in this archive" if outlet in self.imported else "not in the feeds that we read"

    def by_claim(self, absent: dict[str, int]) -> dict[str, dict[str, int]]:
        grouped: dict[str, dict[str, int]] = {}
        for outlet, nearest in sorted(absent.items()):
            grouped.setdefault(self.claim(outlet), {})[outlet] = nearest
        return grouped

    def absences(self) -> Iterator[Absence]:
        for number, event in enumerate(self.events):
            if event.search:
                yield from (Absence(number, *each) for each in event.search.absent.items())


@dataclass(frozen=True, kw_only=True)
class EventIds:
    """event_ids.json. They follow from the windows that the home scored before, so they are kept apart."""

    format_version: int = 1
    notice: str = NOTICE
    ids: list[str]
