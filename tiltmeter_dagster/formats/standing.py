"""standing.json: the standing score, as far as the gate lets it out."""

from dataclasses import dataclass

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.references import References
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings
from tiltmeter_dagster.pipeline.standing import Pooled, standing_period
from tiltmeter_dagster.validation.gate import Verdict, judge


@dataclass(frozen=True, kw_only=True)
class Standing:
    format_version: int = 1
    snapshot_id: str  # of the 90 days
    notice: str = NOTICE
    reason: str | None  # why there are no ratings
    validation: Verdict | None  # None where it could not be scored
    ratings: Ratings | None  # only if they passed

    def of(self, outlet: str) -> OutletRating | None:
        rated = self.ratings.outlets if self.ratings else []
        return next((rating for rating in rated if rating.outlet == outlet), None)


def gated(pooled: Pooled, window: Window, references: References) -> Standing:
    verdict = judge(documents.readable(pooled.ratings), references) if pooled.ratings else None
    failure = " ".join(["It did not pass the gate.", *verdict.reasons]) if verdict and not verdict.passed else None
    return Standing(
        snapshot_id=standing_period(window).snapshot_id,
        reason=pooled.reason or failure,
        validation=verdict,
        ratings=pooled.ratings if verdict and verdict.passed else None,
    )
