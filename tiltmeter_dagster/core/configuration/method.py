"""The shape of method.yaml. Its values live only there; config/method.yaml explains each."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

Days = Annotated[int, Field(ge=1, le=3660)]
Share = Annotated[float, Field(ge=0, le=1)]

MIN_OUTLETS = 3  # to score a window


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class EmbeddingModel(Section):
    name: str
    revision: str = Field(pattern="^[0-9a-f]{40}$")
    weights_sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Pole(Section):
    party: str = Field(min_length=1)
    member: str
    names: list[Annotated[str, Field(pattern=r"^[^\W\d_A-Z]{2,}$")]] = Field(min_length=1)


class Anchor(Section):
    """The speeches that give the scale its direction, its zero and its unit."""

    corpus: str
    title: str
    positions: Literal["nominate", "party"]
    left: Pole
    right: Pole
    words_before_name: int = Field(ge=0, le=10)
    words_after_name: int = Field(ge=0, le=10)

    @model_validator(mode="after")
    def _poles_differ(self) -> Self:
        if self.left.party == self.right.party or set(self.left.names) & set(self.right.names):
            raise ValueError("left and right must have different parties and names")
        return self


class Method(Section):
    version: Literal[1]
    score: Literal["joined", "first_axis"]
    window_days: Days
    release_every_days: Days
    min_articles: int = Field(ge=1)
    min_phrases: int = Field(ge=1)
    max_unseen_share: float = Field(ge=0, lt=1)
    min_political_share: Share
    max_text_words: int = Field(ge=1, le=10_000)
    boilerplate_paragraph_repeats: int = Field(ge=2)
    boilerplate_repeats: int = Field(ge=2)
    boilerplate_run_words: int = Field(ge=3, le=20)
    boilerplate_share: Share
    slogan_share: Share
    lede_words: int = Field(ge=0)
    embedding_model: EmbeddingModel
    story_distance: float = Field(gt=0, lt=1)
    word_share: float = Field(ge=0, le=1)
    quiet_allowance: float = Field(ge=0, le=2)
    quiet_neighbours: int = Field(ge=1, le=20)
    quiet_cosine: Share
    crowded_cosine: Share
    compared_words: int = Field(ge=0)
    word_dimensions: int = Field(ge=1, le=2048)
    political_story_share: Share
    unseen_ridge: float = Field(gt=0)
    leading_axes: int = Field(ge=1, le=20)
    outlets_per_axis: int = Field(ge=2)
    chance_quantile: float = Field(gt=0, lt=1)
    anchor: Anchor
    speech_days: Days
    statement_days: int = Field(ge=0, le=3660)
    phrases: Literal["expressions", "stem_pairs"]
    min_members_per_phrase: int = Field(ge=1)
    false_discovery_rate: float = Field(gt=0, le=1)
    discovery_shuffles: int = Field(ge=1, le=100)
    talk_damping: float = Field(ge=0, le=1)
    phrase_shrinkage: float = Field(gt=0)
    phrase_power: float = Field(ge=1, le=5)
    party_name_credit: float = Field(ge=0, le=2)
    max_phrase_repeats: int = Field(ge=1)
    max_talk_quantile: float = Field(gt=0, le=1)
    member_folds: int = Field(ge=2, le=100)
    min_party_distance: Share
    subject_pseudo_count: float = Field(gt=0)
    max_subject_factor: float = Field(ge=1)
    read_words: int = Field(ge=0, le=500)
    read_quotations: bool
    read_furniture: bool
    depth_credit: float = Field(ge=0, le=1)
    depth_starts: list[Annotated[int, Field(ge=1)]] = Field(min_length=1, max_length=10)
    match_depths: bool
    depth_pseudo_count: float = Field(gt=0)
    political_share: float = Field(ge=0, lt=1)
    story_control: float = Field(ge=0, le=1)
    max_story_pull: float = Field(gt=0)
    story_half_weight_credit: float = Field(gt=0)
    story_pseudo_count: float = Field(gt=0)
    max_story_share: float = Field(gt=0, le=1)
    iterations: int = Field(ge=1, le=1000)
    bootstrap_rounds: int = Field(ge=100, le=10_000)
    widen_small_samples: bool
    permutations: int = Field(ge=199, le=99_999)
    seed: int = Field(ge=0)
    sweep: dict[str, list[Any]]

    def with_setting(self, name: str, value: object) -> Self:
        """This method with one setting changed, and nothing to sweep."""
        return self.model_validate(self.model_dump() | {name: value, "sweep": {}})

    @model_validator(mode="after")
    def _bounds_are_in_order(self) -> Self:
        if self.quiet_cosine > self.crowded_cosine:
            raise ValueError("quiet_cosine must not be more than crowded_cosine")
        if self.depth_starts != sorted(set(self.depth_starts)):
            raise ValueError("depth_starts must rise")
        return self

    @model_validator(mode="after")
    def _swept_values_are_valid(self) -> Self:
        for name, values in self.sweep.items():
            for value in values:
                try:
                    self.with_setting(name, value)
                except ValidationError as error:
                    raise ValueError(f"sweep.{name}: {value!r}: {error.errors()[0]['msg']}") from None
        return self
