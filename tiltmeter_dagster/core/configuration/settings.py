"""The shape of settings.yaml: how a home is run. Nothing here is part of the method."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tiltmeter_dagster.core.configuration.method import Section
from tiltmeter_dagster.core.configuration.panel import WebAddress

CPU = "cpu"

BaseAddress = Annotated[WebAddress, AfterValidator(lambda url: url.rstrip("/"))]


class Settings(Section):
    version: Literal[1]
    allow_private: bool
    request_seconds: float = Field(gt=0)
    max_response_megabytes: float = Field(gt=0)
    host_pause_seconds: float = Field(ge=0)
    retries: int = Field(ge=0, le=10)
    retry_pause_seconds: float = Field(ge=0)
    contact: str | None = Field(pattern="^[ -~]+$")  # it goes into a header
    govinfo_url: BaseAddress
    voteview_url: BaseAddress
    statements_url: BaseAddress | None
    webhook_url: WebAddress | None
    embedding_device: str = Field(pattern=r"^(cpu|mps|(cuda|xpu)(:[0-9]+)?)$")
    catch_up_days: int = Field(ge=1, le=3660)
    checkpoint_repository: str | None = Field(pattern=r"^[^\x00-\x1f]+$")
    keep_polling_runs_days: int = Field(ge=1, le=36_600)
    keep_drafts_days: int = Field(ge=1, le=36_600)
    release_dossiers: bool
    operator_name: str | None
    operator_funding: str | None
    site_url: BaseAddress | None
    public_paste_box: bool
    pastes_per_hour: int = Field(ge=1, le=10_000)
    paste_link_days: int = Field(ge=0, le=90)
    centre_within: float = Field(ge=0, le=1)
    leaning_up_to: float = Field(ge=0, le=1)
    blindspot_share: float = Field(gt=0.5, le=1)

    @model_validator(mode="after")
    def _bands_in_order(self) -> Self:
        if self.leaning_up_to < self.centre_within:
            raise ValueError("leaning_up_to must not be less than centre_within")
        return self
