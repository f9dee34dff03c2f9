"""The measurement behind a window's ratings, from what the assets saved."""

from dataclasses import dataclass
from typing import TypeVar

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases
from tiltmeter_dagster.lean.bootstrap import Intervals
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.pipeline.measuring import Measurement, measure
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.pipeline.readings import Readings
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters

Value = TypeVar("Value")


@dataclass(frozen=True)
class Working:
    reference: ReferenceCorpus
    readings: list[Reading]
    measured: Measurement
    intervals: Intervals


def working_behind(home: Home, ratings: Ratings) -> Working:
    artifacts = Artifacts(home, ratings.window)
    saved_ratings, last = artifacts.load("ratings", Ratings)

    def load(name: str, kind: type[Value]) -> Value:
        value, header = artifacts.load(name, kind)
        if saved_ratings != ratings or header.sha256 != last.ancestors[name]:
            raise TiltmeterError(f"Another run has scored {ratings.snapshot_id} since. Score it again.")
        return value

    measured = measure(
        home.method,
        load("snapshot_manifest", Manifest),
        load("article_phrases", ArticlePhrases),
        load("member_phrases", MemberPhrases),
        load("party_phrases", PartyPhrases),
        load("story_clusters", Clusters),
    )
    reference, readings = load("reference_corpus", ReferenceCorpus), load("blind_read", Readings)
    return Working(reference, readings.articles, measured, load("bootstrap_cis", Intervals))
