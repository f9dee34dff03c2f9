"""presentation.json: the settings that shape a window's pages. They change no score."""

from dataclasses import dataclass
from typing import Literal, Self, get_args

from tiltmeter_dagster.core.configuration.settings import Settings
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.pipeline.ratings import OutletRating
from tiltmeter_dagster.pipeline.story_facts import side_of

Band = Literal["left", "leans left", "centre", "leans right", "right"]
BANDS: tuple[Band, ...] = get_args(Band)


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

    def by_band(self, ratings: list[OutletRating]) -> dict[Band, list[OutletRating]]:
        """Those with a score, by name within each band: any other order would read as a ranking."""
        scored = sorted((rating for rating in ratings if rating.score is not None), key=by_name)
        return {band: [rating for rating in scored if self.band_of(rating) == band] for band in BANDS}


def by_name(rating: OutletRating) -> tuple[str, str]:
    return rating.name.casefold().removeprefix("the "), rating.outlet
