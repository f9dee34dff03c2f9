"""The sweep (D7): how far the scores move when one setting of the method is changed."""

from dataclasses import dataclass, field
from typing import Any

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable

NO_MODEL = "The pinned model could not be loaded."


@dataclass(frozen=True)
class Variant:
    setting: str
    value: Any
    reason: str | None = None  # why it was not measured
    rho_with_published: float | None = None
    largest_move: float | None = None
    scores: dict[str, float] = field(default_factory=dict)

    @property
    def label(self) -> str:
        named = isinstance(self.value, dict) and (self.value.get("name") or self.value.get("title"))
        value = named.rpartition("/")[2] if named else str(self.value).lower()
        return f"{self.setting.replace('_', ' ')}: {value}"


@dataclass(frozen=True, kw_only=True)
class Sweep:
    format_version: int = 1
    snapshot_id: str
    notice: str = NOTICE
    variants: list[Variant]

    def covers(self, method: Method) -> bool:
        return [(variant.setting, variant.value) for variant in self.variants] == _changes(method)

    def scores_of(self, outlet: str) -> list[float]:
        return [variant.scores[outlet] for variant in self.variants if outlet in variant.scores]


# It takes the home because a variant may read other days, so no key covers it.
@step("sweep", group="release")
def sensitivity_sweep(method: Method, home: Home, evaluation: Evaluation, ratings: Ratings) -> Sweep:
    """The scores again with one setting changed at a time: story distance, model, window length and more."""
    changes, variants = _changes(method), []
    with progress.bar("Sweeping the settings", len(changes)) as advance:
        for name, value in changes:
            variants.append(run_variant(evaluation, name, value, ratings))
            advance(1)
    return Sweep(snapshot_id=ratings.snapshot_id, variants=variants)


def scores_of(evaluation: Evaluation) -> dict[str, float]:
    pairs = zip(evaluation.panel.ids, map(rounded, evaluation[steps.orientation].score), strict=True)
    return {outlet: score for outlet, score in pairs if score is not None}


def run_variant(evaluation: Evaluation, name: str, value: object, ratings: Ratings) -> Variant:
    method, window = evaluation.method.with_setting(name, value), evaluation.window
    if name == "window_days":
        window = Window.ending(window.end, method.window_days)
    try:
        return compared(name, value, scores_of(evaluation.variant(method, window)), ratings.scores())
    except NotMeasurable as error:
        return Variant(name, value, reason=str(error).partition(". ")[0])  # without the advice
    except ModelUnavailable:  # its message may name local folders, which do not belong in a release
        return Variant(name, value, reason=NO_MODEL)


def _changes(method: Method) -> list[tuple[str, Any]]:
    return [(name, value) for name, values in method.sweep.items() for value in values]


def compared(name: str, value: object, scores: dict[str, float], published: dict[str, float]) -> Variant:
    moves = [abs(scores[outlet] - published[outlet]) for outlet in scores.keys() & published.keys()]
    largest = rounded(max(moves, default=float("nan")))
    return Variant(name, value, None, rounded(spearman(scores, published)), largest, scores)
