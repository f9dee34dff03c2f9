"""Explaining a text from what is public alone: the newest release's counts, or else the ready scale.

It never opens the corpus or a draft, and writes no file.
"""

import io
import logging
from dataclasses import dataclass, field, replace

import numpy as np
from starlette.exceptions import HTTPException

from tiltmeter_dagster.analyses.explaining.evidence import Explainer, with_readings
from tiltmeter_dagster.analyses.explaining.explanation import Explanation
from tiltmeter_dagster.analyses.explaining.reading import Text
from tiltmeter_dagster.analyses.explaining.weights import Weights, weights_from
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.methods import released_method, shipped_method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.formats.inputs import MEMBER_COUNTS, PHRASES
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, vocabulary_of
from tiltmeter_dagster.lean.scale import party_phrases
from tiltmeter_dagster.pipeline.reference_corpus import ReadyScale, ReferenceCorpus
from tiltmeter_dagster.pipeline.scale_file import ready_scale
from tiltmeter_dagster.pipeline.speech_examples import SpeechExample, SpeechExamples
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.store.listing import ScoredWindow
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable

_NO_MODELS = "This server cannot read for topic, people, quotations or loaded words at present, so those are left out."
_FICTIONAL = "This site is a demonstration: its Congress, and all that its members said, are invented."
_log = logging.getLogger("uvicorn.error")


@dataclass(frozen=True)
class _Scale:
    reference: ReferenceCorpus
    weights: Weights
    method: Method
    examples: dict[str, SpeechExample] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class PublicExplainer:
    """For one thread."""

    def __init__(self, index: ReleaseIndex) -> None:
        self._index, self._has_models = index, True
        self._latest: tuple[ScoredWindow | None, _Scale] | None = None

    def explain(self, text: Text) -> Explanation:
        scale = self._scale()
        explainer = Explainer(None, scale.reference, scale.weights, scale.method, examples=scale.examples)
        found = replace(explainer.explain(text, read_quotations=scale.method.read_quotations), notes=scale.notes)
        if self._has_models:
            try:
                return with_readings(found, explainer.people())
            except ModelUnavailable as error:  # or every reader would set off a download, and wait for it to fail
                self._has_models = False
                _log.warning("The paste box gives only phrases until the server is started again. %s", error)
        return replace(found, not_read=_NO_MODELS)

    def _scale(self) -> _Scale:
        newest = next(reversed(self._index.releases()), None)
        if self._latest is None or self._latest[0] != newest:
            self._latest = newest, (newest and _released(self._index, newest)) or _ready()
        return self._latest[1]


def _released(index: ReleaseIndex, release: ScoredWindow) -> _Scale | None:
    """None for one that is too early to have the counts, or whose sides are not the parties in Congress."""
    try:
        said = dict(np.load(io.BytesIO(index.file(release, MEMBER_COUNTS)), allow_pickle=False))
        if "is_name" not in said:
            return None
        method = released_method(index.document(release, "release")["method"])
        phrases = index.file(release, PHRASES).decode().split("\n")[1:-1]
        reference = documents.parse(ReferenceCorpus, index.file(release, "speeches.json"))
        examples = documents.parse(SpeechExamples, index.file(release, "speech_examples.json")).examples
        notes = [_FICTIONAL] * index.document(release, "ratings")["fictional"]
    except HTTPException:
        return None
    except (TiltmeterError, OSError) as error:
        _log.error("The paste box uses the ready scale. %s", error)
        return None
    if method.anchor != shipped_method().anchor:
        return None
    table = {name: said[name].astype(np.int64) for name in ("user_counts", "users", "speeches", "statements")}
    vocabulary = vocabulary_of(phrases, said["known"], method)
    counts = MemberPhrases(reference.speakers, vocabulary, **table, is_name=said["is_name"])
    return _Scale(reference, weights_from(counts, party_phrases(counts, method), method), method, examples, notes)


def _ready() -> _Scale:
    scale, method = ready_scale(), shipped_method()
    reference = ReferenceCorpus(
        **{name: getattr(scale.about, name) for name in ("first_day", "last_day", "speakers")},
        speeches=[],
        speaker_of_speech=[],
        ready_scale=ReadyScale(scale.sha256, scale.about.speeches),
    )
    return _Scale(reference, weights_from(scale.counts, party_phrases(scale.counts, method), method), method)
