"""The step of `verify` that runs the sweep again."""

from dataclasses import replace

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.lean.scale import party_phrases
from tiltmeter_dagster.pipeline.measuring import clusters_from, measure
from tiltmeter_dagster.pipeline.rescoring import Rescorer, scores_of
from tiltmeter_dagster.pipeline.sweep import NO_MODEL, Sweep, Variant, compared, run_variant
from tiltmeter_dagster.release.verification.differences import document_must_agree
from tiltmeter_dagster.release.verification.subject import NO_CORPUS, Done, Omitted, Subject

_SWEEP = "sweep.json"
# The settings that act after the published vectors and counts. Any other needs the text.
_OF_STORIES = ("word_share", "story_distance", "quiet_allowance")
_OF_WEIGHTS = ("talk_damping", "phrase_shrinkage", "phrase_power", "party_name_credit", "seed")
_OF_SIGNALS = ("leading_axes", "depth_credit", "political_share", "story_control", "max_story_pull", "min_phrases")


def sweep_again(subject: Subject) -> Done:
    published, ratings = subject.contents.sweep, subject.contents.ratings
    if not published.covers(subject.method):
        raise TiltmeterError(f"{_SWEEP} does not have the settings that the method in release.json sweeps.")
    rescorer = Rescorer(subject.home) if subject.corpus else None
    variants, omitted = [], dict[str, list[str]]()
    for variant in published.variants:
        again = _again(subject, variant, rescorer)
        if isinstance(again, str):
            omitted.setdefault(again, []).append(variant.label.replace(":", ""))
            # Its scores stand as published, but what the pages say of them must follow.
            figures = compared(variant.setting, variant.value, variant.scores, ratings.scores())
            again = replace(figures, reason=variant.reason) if variant.scores else _unmeasured(variant)
        variants.append(again)
    document_must_agree(subject.folder, _SWEEP, Sweep(snapshot_id=ratings.snapshot_id, variants=variants))
    recomputed = len(variants) - sum(map(len, omitted.values()))
    return Done(
        f"Sweep: {recomputed} of its {len(variants)} variants were scored again.",
        [_SWEEP],
        [Omitted(f"in {_SWEEP}, {', '.join(labels)}", why) for why, labels in omitted.items()],
    )


def _unmeasured(variant: Variant) -> Variant:
    return Variant(variant.setting, variant.value, variant.reason)


def _again(subject: Subject, variant: Variant, rescorer: Rescorer | None) -> Variant | str:
    """The variant, or why it was not recomputed."""
    change, ratings = (subject.method, variant.setting, variant.value), subject.contents.ratings
    if variant.setting in (*_OF_STORIES, *_OF_WEIGHTS, *_OF_SIGNALS):
        return run_variant(*change, ratings, lambda method, window: _from_inputs(subject, method, variant.setting))
    if not rescorer:
        return NO_CORPUS
    if variant.setting == "embedding_model" and variant.reason == NO_MODEL:
        return "because the release says that its model could not be loaded"
    again = run_variant(*change, ratings, rescorer.scores)
    return "because its model could not be loaded here" if again.reason == NO_MODEL else again


def _from_inputs(subject: Subject, method: Method, setting: str) -> dict[str, float]:
    inputs, measured = subject.inputs, subject.measured
    congress = party_phrases(inputs.counts, method) if setting in _OF_WEIGHTS else measured.congress
    clusters = clusters_from(method, inputs.meanings, inputs.words) if setting in _OF_STORIES else measured.clusters
    return scores_of(measure(method, measured.manifest, inputs.found, inputs.counts, congress, clusters))
