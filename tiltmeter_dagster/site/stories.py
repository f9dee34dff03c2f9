"""A window's stories as a reader sees them: who ran each, who did not, and whom we could not see."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from tiltmeter_dagster.core.manifest import Entry, Manifest
from tiltmeter_dagster.formats.presentation import Band, Presentation, by_name
from tiltmeter_dagster.pipeline.evidence import Evidence
from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings
from tiltmeter_dagster.pipeline.story_facts import Side, most_typical, unseen_at_break, words_in

SIDE_OF_BAND: dict[Band, Side] = {
    "left": "left",
    "leans left": "left",
    "centre": "centre",
    "leans right": "right",
    "right": "right",
}


@dataclass(frozen=True)
class Group:
    """The outlets of one band or side, by what they did with a story."""

    ran: list[OutletRating]
    skipped: list[OutletRating]
    unseen: list[OutletRating]

    @property
    def seen(self) -> int:
        return len(self.ran) + len(self.skipped)


@dataclass(frozen=True)
class StoryCoverage:
    story: int
    political: bool
    articles: dict[str, list[Entry]]  # by outlet, the earliest first
    typical: Entry
    bands: dict[Band, Group]
    unscored: list[OutletRating]  # that ran it. Of an outlet without a score we hold too little to say that it did not

    @cached_property
    def sides(self) -> dict[Side, Group]:
        sides = {side: Group([], [], []) for side in SIDE_OF_BAND.values()}
        for band, group in self.bands.items():
            for kind, outlets in vars(group).items():
                vars(sides[SIDE_OF_BAND[band]])[kind].extend(outlets)
        return sides

    @property
    def first_day(self) -> str:
        return min(own[0].observed_at for own in self.articles.values())[:10]

    @property
    def other_words(self) -> list[str]:
        """For searching: those of its headlines that the typical one lacks."""
        titles = (entry.title for own in self.articles.values() for entry in own)
        return sorted(words_in(" ".join(titles)) - words_in(self.typical.title))


def lay_out_stories(
    evidence: Evidence, manifest: Manifest, ratings: Ratings, presentation: Presentation
) -> list[StoryCoverage]:
    place = {(entry.outlet, entry.url): row for row, entry in enumerate(manifest.articles)}
    rows = [[place[line.outlet, line.url] for line in story.headlines] for story in evidence.stories]
    unseen = dict(zip(manifest.outlets, unseen_at_break(manifest, rows).tolist(), strict=True))
    by_band = presentation.by_band(ratings.outlets)
    unscored = sorted((rating for rating in ratings.outlets if rating.score is None), key=by_name)

    laid_out = []
    for story, own_rows in zip(evidence.stories, rows, strict=True):
        entries = sorted((manifest.articles[row] for row in own_rows), key=lambda entry: entry.observed_at)
        articles = defaultdict(list)
        for entry in entries:
            articles[entry.outlet].append(entry)
        bands = {band: Group([], [], []) for band in by_band}
        for band, group in bands.items():
            for rating in by_band[band]:
                absent = group.unseen if unseen[rating.outlet][story.story] else group.skipped
                (group.ran if rating.outlet in articles else absent).append(rating)
        typical = entries[most_typical([(entry.outlet, entry.title) for entry in entries])]
        also = [rating for rating in unscored if rating.outlet in articles]
        laid_out.append(StoryCoverage(story.story, bool(story.political), dict(articles), typical, bands, also))
    return laid_out
