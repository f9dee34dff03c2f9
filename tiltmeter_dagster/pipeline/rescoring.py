"""Scoring outside the graph, many times over, without repeating the steps that a changed setting does not touch."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.scale import party_phrases
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.measuring import Measurement, measure

Value = TypeVar("Value")


class Rescorer:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._kept: dict[Hashable, Any] = {}

    def measurement(self, method: Method, window: Window) -> Measurement:
        home = self._home

        def once(step: str, settings: str, compute: Callable[[], Value], inputs: Hashable = window) -> Value:
            key = (step, inputs, *(getattr(method, name) for name in settings.split()))
            if key not in self._kept:
                self._kept[key] = compute()
            kept: Value = self._kept[key]
            return kept

        spoken = "speech_days min_members_per_phrase"
        manifest = once("manifest", "min_articles max_unseen_share", lambda: steps.manifest_of(home, method, window))
        readings = once("readings", "", lambda: steps.readings_of(home, manifest))
        counts = once(
            "members' phrases",
            spoken,
            lambda: steps.member_phrases_of(home, method, steps.speeches_of(home, method, window)),
            window.end,
        )
        congress = once(
            "weights",
            f"{spoken} talk_damping phrase_shrinkage phrase_power party_name_credit seed",
            lambda: party_phrases(counts, method),
            window.end,
        )
        found = once(
            "articles' phrases",
            f"{spoken} read_words read_quotations",
            lambda: steps.article_phrases_of(method, manifest, readings, counts),
        )
        clusters = once(
            "clusters",
            "lede_words embedding_model word_share story_distance quiet_allowance",
            lambda: steps.clusters_of(home, method, readings),
        )
        return measure(method, manifest, found, counts, congress, clusters)

    def scores(self, method: Method, window: Window) -> dict[str, float]:
        return scores_of(self.measurement(method, window))


def scores_of(measured: Measurement) -> dict[str, float]:
    pairs = zip(measured.manifest.outlets, map(rounded, measured.orientation.signals.score), strict=True)
    return {outlet: score for outlet, score in pairs if score is not None}
