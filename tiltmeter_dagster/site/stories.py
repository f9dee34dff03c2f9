"""A window's stories and events as a reader sees them: who ran each, with what headlines."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from tiltmeter_dagster.core.manifest import Entry
from tiltmeter_dagster.formats.presentation import Band
from tiltmeter_dagster.pipeline.ratings import OutletRating
from tiltmeter_dagster.pipeline.story_facts import Side, words_in

SIDE_OF_BAND: dict[Band, Side] = {
    "left": "left",
    "leans left": "left",
    "centre": "centre",
    "leans right": "right",
    "right": "right",
}


@dataclass(frozen=True)
class News:
    """A story or an event. It says nothing of the outlets that have no article in it."""

    number: int
    articles: dict[str, list[Entry]]  # by outlet, the earliest first
    typical: Entry
    sides: dict[Side, list[OutletRating]]

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for own in self.articles.values() for entry in own]

    @property
    def first_day(self) -> str:
        return min(own[0].observed_at for own in self.articles.values())[:10]

    @property
    def last_day(self) -> str:
        return max(own[-1].observed_at for own in self.articles.values())[:10]

    @property
    def other_words(self) -> list[str]:
        """For searching: those of its headlines that the typical one lacks."""
        return sorted(words_in(" ".join(entry.title for entry in self.entries)) - words_in(self.typical.title))


def lay_out(
    number: int,
    entries: Iterable[Entry],
    by_band: Mapping[Band, list[OutletRating]],
    choose_headline: Callable[[list[Entry]], Entry],
) -> News:
    in_order, articles = sorted(entries, key=lambda entry: entry.observed_at), defaultdict(list)
    for entry in in_order:
        articles[entry.outlet].append(entry)
    sides: dict[Side, list[OutletRating]] = {side: [] for side in SIDE_OF_BAND.values()}
    for band, ratings in by_band.items():
        sides[SIDE_OF_BAND[band]] += [rating for rating in ratings if rating.outlet in articles]
    return News(number, dict(articles), choose_headline(in_order), sides)
