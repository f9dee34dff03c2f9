"""The raters' values: dated facts about what each rater said, with where they came from (D7)."""

from collections import Counter
from datetime import date
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from tiltmeter_dagster.core import spellings
from tiltmeter_dagster.core.configuration.method import Section
from tiltmeter_dagster.core.configuration.yaml_files import read_yaml
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.times import parse_time

Rater = Literal["allsides", "adfontes"]
RATER_NAMES: dict[Rater, str] = {"allsides": "AllSides", "adfontes": "Ad Fontes"}
_SCALE_ENDS: dict[Rater, int] = {"allsides": 2, "adfontes": 42}


class Reference(Section):
    outlet: str = Field(min_length=1)
    rater: Rater
    value: float
    retrieved: date | None = None
    source: str | None = None
    verified: bool = False

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("rater"), str):
            given = given | {"rater": spellings.rater(given["rater"])}
            if isinstance(given.get("value"), str | bool):
                given["value"] = spellings.rating(str(given["value"]), given["rater"])
            if isinstance(given.get("retrieved"), str | int):
                given["retrieved"] = parse_time(str(given["retrieved"])).date()
        return given

    @model_validator(mode="after")
    def _on_scale_and_sourced(self) -> Self:
        if abs(self.value) > (end := _SCALE_ENDS[self.rater]):
            raise ValueError(f"value {self.value:g} is off the {RATER_NAMES[self.rater]} scale, -{end} to {end}")
        if self.verified and not (self.retrieved and (self.source or "").strip()):
            raise ValueError("a verified value needs its source and the date it was retrieved")
        return self


class References(Section):
    version: Literal[1] = 1
    ratings: list[Reference]

    @field_validator("ratings")
    @classmethod
    def _sorted_and_distinct(cls, ratings: list[Reference]) -> list[Reference]:
        for (outlet, rater), times in Counter((entry.outlet, entry.rater) for entry in ratings).items():
            if times > 1:
                raise ValueError(f"{outlet} has {times} values from {rater}; keep one")
        return sorted(ratings, key=lambda entry: (entry.rater, entry.outlet))

    @property
    def content_hash(self) -> str:
        return content_hash(self.model_dump(mode="json"))

    def usable(self, rater: Rater, *, peek: bool = False) -> list[Reference]:
        return [entry for entry in self.ratings if entry.rater == rater and (entry.verified or peek)]


def read_references(home: Home) -> References:
    return read_yaml(home.references_file, References)
