"""The shape of method.yaml. Its values live only there; config/method.yaml explains each."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

Days = Annotated[int, Field(ge=1, le=3660)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class EmbeddingModel(Section):
    name: str
    revision: str = Field(pattern="^[0-9a-f]{40}$")
    weights_sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Method(Section):
    version: Literal[1]
    score: Literal["joined", "first_axis"]
    window_days: Days
    release_every_days: Days
    min_articles: int = Field(ge=1)
    min_phrases: int = Field(ge=1)
    max_unseen_share: float = Field(ge=0, lt=1)
    lede_words: int = Field(ge=0)
    embedding_model: EmbeddingModel
    story_distance: float = Field(gt=0, lt=1)
    word_share: float = Field(ge=0, le=1)
    quiet_allowance: float = Field(ge=0, le=2)
    leading_axes: int = Field(ge=1, le=20)
    speech_days: Days
    min_members_per_phrase: int = Field(ge=1)
    talk_damping: float = Field(ge=0, le=1)
    phrase_shrinkage: float = Field(gt=0)
    phrase_power: float = Field(ge=1, le=5)
    party_name_credit: float = Field(ge=0, le=2)
    read_words: int = Field(ge=0, le=500)
    read_quotations: bool
    depth_credit: float = Field(ge=0, le=1)
    political_share: float = Field(ge=0, lt=1)
    story_control: float = Field(ge=0, le=1)
    max_story_pull: float = Field(gt=0)
    bootstrap_rounds: int = Field(ge=100, le=10_000)
    seed: int = Field(ge=0)
    sweep: dict[str, list[Any]]

    def with_setting(self, name: str, value: object) -> Self:
        """This method with one setting changed, and nothing to sweep."""
        return self.model_validate(self.model_dump() | {name: value, "sweep": {}})

    @model_validator(mode="after")
    def _swept_values_are_valid(self) -> Self:
        for name, values in self.sweep.items():
            for value in values:
                try:
                    self.with_setting(name, value)
                except ValidationError as error:
                    raise ValueError(f"sweep.{name}: {value!r}: {error.errors()[0]['msg']}") from None
        return self
