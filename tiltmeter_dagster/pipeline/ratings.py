"""ratings.json: a window's scores. It holds no clock time, run id, chain head or reference value."""

from dataclasses import dataclass
from typing import Annotated

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.methods import method_hash
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.documents import IF_ANY
from tiltmeter_dagster.core.hashing import readable_json
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.notices import NOTICE, frame_of, scale_of
from tiltmeter_dagster.core.versions import VERSIONS, fields_added_after
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases
from tiltmeter_dagster.lean.bootstrap import Intervals
from tiltmeter_dagster.lean.checks import Checks
from tiltmeter_dagster.lean.language import Language, fewest_political_articles
from tiltmeter_dagster.lean.orientation import Orientation
from tiltmeter_dagster.lean.statistics import PermutationTest
from tiltmeter_dagster.pipeline.basis import Basis, bases_of
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, ready_scale_notes


@dataclass(frozen=True)
class OutletRating:
    outlet: str
    name: str
    score: float | None
    ci_low: float | None
    ci_high: float | None
    signals: dict[str, float | None]
    articles: int
    unseen_share: float | None  # None for an imported archive, which has no polls: see `basis`
    reason: str | None  # why there is no score
    political_articles: int | None = None  # None before version 0.2.0
    basis: Annotated[Basis | None, IF_ANY] = None  # None before version 0.7.0


@dataclass(frozen=True)
class CongressSummary:
    first_day: str
    last_day: str
    speeches: int
    members: int
    members_with_nominate: int
    statements: Annotated[int | None, IF_ANY] = None
    ready_scale: Annotated[str | None, IF_ANY] = None  # its SHA-256, if it stood in for the home's own speeches


@dataclass(frozen=True)
class OrientationSummary:
    reliable: bool
    reason: str | None
    selection_weight: float
    held_out_members: PermutationTest
    selection_agreement: PermutationTest
    first_axis_agreement: PermutationTest


@dataclass(frozen=True, kw_only=True)
class Ratings:
    format_version: int = 1
    snapshot_id: str
    pipeline_version: str
    method_version: int | None = None  # None before version 0.5.0, as is signal_weights
    corpus_hash: str
    congress_hash: str
    panel_hash: str
    method_hash: str
    notice: str = NOTICE
    frame: str
    scale: str
    fictional: bool
    score_from: str
    signal_weights: dict[str, float] | None = None
    watched_share: float | None
    anchors: list[str] | None = None  # None before version 0.7.0, which had speeches alone
    congress: CongressSummary
    orientation: OrientationSummary
    checks: Checks | None = None  # None before version 0.2.0
    outlets: list[OutletRating]

    @property
    def window(self) -> Window:
        return Window.from_snapshot_id(self.snapshot_id)

    @property
    def version_of_method(self) -> int | None:
        known = VERSIONS.get(self.pipeline_version)
        return self.method_version or (known.method if known else None)

    def ready_scale_notes(self) -> list[str]:
        if not self.congress.ready_scale:
            return []
        days = [str(day) for day in self.window.days]
        return ready_scale_notes(days, self.congress.first_day, self.congress.last_day)

    def scores(self) -> dict[str, float]:
        return {rating.outlet: rating.score for rating in self.outlets if rating.score is not None}

    def weights(self) -> dict[str, float]:
        """Each signal's, in the score of an outlet that has them all."""
        joined, selection = self.score_from == "joined", self.orientation.selection_weight
        earlier = {"language": joined * round(1 - selection, 4), "selection": joined * selection}
        return self.signal_weights or earlier | {"first_axis": 1.0 - joined}

    def left_to_right(self) -> list[OutletRating]:
        """Those that were not measured come last."""
        return sorted(self.outlets, key=lambda rating: (rating.score is None, rating.score or 0))


def rate_outlets(
    manifest: Manifest,
    found: ArticlePhrases,
    language: Language,
    orientation: Orientation,
    intervals: Intervals,
    panel: Panel,
    method: Method,
) -> list[OutletRating]:
    counts = manifest.article_counts()
    excluded = manifest.exclusions(method)
    outlets, bases = [], {} if found.words is None else bases_of(manifest, found.words)
    for index, outlet in enumerate(panel.outlets):
        score, watch = rounded(orientation.score[index]), manifest.completeness.outlets.get(outlet.outlet)
        reason = excluded.get(outlet.outlet) or _why_not(language, index, method)
        outlets.append(
            OutletRating(
                outlet=outlet.outlet,
                name=outlet.label,
                score=score,
                ci_low=rounded(intervals.low[index]),
                ci_high=rounded(intervals.high[index]),
                signals={name: rounded(values[index]) for name, values in reversed(orientation.signals.items())},
                articles=counts[outlet.outlet],
                unseen_share=watch.unseen_share if watch else None,
                reason=reason if score is None else None,
                political_articles=int(language.political_articles[index]),
                basis=bases.get(outlet.outlet),
            )
        )
    return outlets


def build_ratings(
    outlets: list[OutletRating],
    manifest: Manifest,
    reference: ReferenceCorpus,
    orientation: Orientation,
    checks: Checks,
    panel: Panel,
    method: Method,
    method_version: int,
) -> Ratings:
    return Ratings(
        snapshot_id=manifest.snapshot_id,
        pipeline_version=__version__,
        method_version=method_version,
        corpus_hash=manifest.corpus_hash,
        congress_hash=reference.content_hash,
        panel_hash=panel.content_hash,
        method_hash=method_hash(method),
        frame=frame_of(method.anchor),
        scale=scale_of(method.anchor),
        fictional=panel.fictional,
        score_from=method.score,
        signal_weights={name: round(weight, 4) for name, weight in orientation.weights.items()},
        watched_share=manifest.completeness.watched_share,
        anchors=["speeches", *["statements"] * bool(reference.statements)],
        congress=summarise_congress(reference),
        orientation=summarise_orientation(orientation),
        checks=checks,
        outlets=outlets,
    )


def summarise_congress(reference: ReferenceCorpus) -> CongressSummary:
    return CongressSummary(
        first_day=reference.first_day,
        last_day=reference.last_day,
        speeches=reference.speech_count,
        members=len(reference.speakers),
        members_with_nominate=sum(speaker.nominate is not None for speaker in reference.speakers),
        statements=len(reference.statements.texts) if reference.statements else None,
        ready_scale=reference.ready_scale.sha256 if reference.ready_scale else None,
    )


def summarise_orientation(orientation: Orientation) -> OrientationSummary:
    def published(test: PermutationTest) -> PermutationTest:
        return PermutationTest(**{name: round(value, 4) for name, value in vars(test).items()})

    return OrientationSummary(
        reliable=orientation.doubt is None,
        reason=orientation.doubt,
        selection_weight=round(orientation.weights["selection"] + orientation.weights["first_axis"], 4),
        held_out_members=published(orientation.held_out),
        selection_agreement=published(orientation.agreements["selection"]),
        first_axis_agreement=published(orientation.agreements["first_axis"]),
    )


def _why_not(language: Language, outlet: int, method: Method) -> str:
    if (articles := language.political_articles[outlet]) < (needed := fewest_political_articles(method)):
        return f"too few political articles: {articles}, not counting copies, and a score needs {needed}"
    if (phrases := language.distinct_phrases[outlet]) < method.min_phrases:
        return f"too few phrases that Congress also uses: {phrases}, and a score needs {method.min_phrases}"
    return "its choice of stories has no place on the first axis: it shares none, or all outlets chose alike"


def as_written_by(version: str, ratings: Ratings) -> bytes:
    """The ratings.json that another version of tiltmeter would hold for the same scores."""
    document = documents.parse(dict[str, object], documents.compact(ratings)) | {"pipeline_version": version}
    return readable_json({name: value for name, value in document.items() if name not in fields_added_after(version)})
