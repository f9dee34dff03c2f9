"""presentation.json: the settings that shape a window's pages. They change no score."""

from dataclasses import dataclass
from typing import Literal, Self, get_args

from tiltmeter_dagster.core.configuration.settings import Settings
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.pipeline.ratings import OutletRating
from tiltmeter_dagster.pipeline.story_facts import side_of

Band = Literal["left", "leans left", "centre", "leans right", "right"]
BANDS: tuple[Band, ...] = get_args(Band)
# In a chart of scores, those that are on no side are told apart by their intervals.
Group = Literal["left", "leans left", "near the centre", "leans right", "right", "too uncertain"]
# Times centre_within. "Near the centre" is a claim too, and a wider range fits an outlet that leans as well.
_NEAR_THE_CENTRE = 1.5


@dataclass(frozen=True, kw_only=True)
class Presentation:
    format_version: int = 1
    notice: str = NOTICE
    centre_within: float
    leaning_up_to: float
    blindspot_share: float
    operator_name: str | None
    operator_funding: str | None
    contact: str | None
    site_url: str | None

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(**settings.model_dump(include=set(cls.__dataclass_fields__)))

    def band_of(self, rating: OutletRating) -> Band:
        side = side_of(rating, self.centre_within)
        if side == "centre" or abs(rating.score or 0) > self.leaning_up_to:
            return side
        return "leans left" if side == "left" else "leans right"

    @property
    def centre_reach(self) -> float:
        return round(_NEAR_THE_CENTRE * self.centre_within, 2)

    def group_of(self, rating: OutletRating) -> Group:
        if (band := self.band_of(rating)) != "centre":
            return band
        ends = (rating.ci_low, rating.score, rating.ci_high)
        is_near = all(end is not None and abs(round(end, 2)) <= self.centre_reach for end in ends)
        return "near the centre" if is_near else "too uncertain"

    def by_group(self, ratings: list[OutletRating]) -> dict[Group, list[OutletRating]]:
        """Those that have an outlet."""
        scored = _scored(ratings)
        groups = {group: [each for each in scored if self.group_of(each) == group] for group in get_args(Group)}
        return {group: found for group, found in groups.items() if found}

    def by_band(self, ratings: list[OutletRating]) -> dict[Band, list[OutletRating]]:
        scored = _scored(ratings)
        return {band: [rating for rating in scored if self.band_of(rating) == band] for band in BANDS}


def _scored(ratings: list[OutletRating]) -> list[OutletRating]:
    """By name: any other order would read as a ranking."""
    return sorted((rating for rating in ratings if rating.score is not None), key=by_name)


def by_name(rating: OutletRating) -> tuple[str, str]:
    return sorted_as(rating.name), rating.outlet


def sorted_as(name: str) -> str:
    return name.casefold().removeprefix("the ")
