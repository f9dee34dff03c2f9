"""The step of `verify` that computes the coverage measures again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tiltmeter_dagster.analyses.measures.catalogue import declarations, measures_of
from tiltmeter_dagster.analyses.measures.findings import Measured, Measures
from tiltmeter_dagster.analyses.measures.guard import guarded
from tiltmeter_dagster.analyses.measures.per_window import lean_of, measure_window, stories_of, window_data
from tiltmeter_dagster.analyses.measures.series import series_data
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.release.verification.differences import agree, document_must_agree
from tiltmeter_dagster.release.verification.past_home import earlier_releases, shelve
from tiltmeter_dagster.release.verification.subject import NO_CORPUS, Done, Omitted, Subject

_MEASURES = "measures.json"
# These read only the manifest, the stories and the scores. Any other waits for the corpus.
_WITHOUT_TEXT = ("blindspot_rate", "concentration", "first_report", "lifespan", "polarisation")


def measure_again(subject: Subject) -> Done:
    published = {each.measure.name: each for each in subject.contents.measures.measures}
    declared = {measure.name: measure for measure in declarations()}
    if odd := published.keys() ^ declared.keys():
        fault = "lacks the" if min(odd) in declared else "has an unknown"
        raise TiltmeterError(f"{_MEASURES} {fault} measure {min(odd)}.")
    again = {each.measure.name: each for each in (*_of_window(subject), *_of_series(subject, published))}
    measures, omitted = [], dict[str, list[str]]()
    for name in sorted(declared):
        if why := _why_not(subject, published[name], again.get(name)):
            omitted.setdefault(why, []).append(name)
        measures.append(replace(published[name], measure=declared[name]) if why else again[name])
    recomputed = Measures(snapshot_id=subject.contents.ratings.snapshot_id, measures=measures)
    document_must_agree(subject.folder, _MEASURES, recomputed)
    return Done(
        f"Measures: {len(measures) - sum(map(len, omitted.values()))} of the {len(measures)} were computed again.",
        [_MEASURES],
        [Omitted(f"in {_MEASURES}, {', '.join(names)}", why) for why, names in omitted.items()],
    )


def _why_not(subject: Subject, published: Measured, again: Measured | None) -> str | None:
    if published.failed:
        return "because the release says that it failed"
    if again is None:
        return "because the earlier releases beside this one do not give it" if subject.corpus else NO_CORPUS
    return "because it failed here" if again.failed else None


def _of_window(subject: Subject) -> list[Measured]:
    measured, method, contents = subject.measured, subject.method, subject.contents
    if subject.corpus:
        readings = steps.readings_of(subject.home, measured.manifest)
        data = window_data(subject.home, measured.manifest, readings, measured.clusters)
    else:
        data = WindowData(
            manifest=measured.manifest,
            panel=subject.panel,
            texts=(),
            readings=(),
            stories=stories_of(method, measured.manifest, measured.clusters),
            min_articles=method.min_articles,
            max_unseen_share=method.max_unseen_share,
        )
    lean = lean_of(contents.ratings, contents.presentation.centre_within, measured, subject.intervals)
    return measure_window(replace(data, lean=lean), () if subject.corpus else _WITHOUT_TEXT).measures


def _of_series(subject: Subject, published: dict[str, Measured]) -> Iterator[Measured]:
    """One that reads earlier releases is given only if it agrees: nothing shows that all of them are at hand."""
    if not subject.corpus:
        return
    data, earlier = series_data(subject.home, subject.contents.ratings.window), earlier_releases(subject.folder)
    for measure, run in measures_of("series"):
        if not measure.uses_lean:
            yield guarded(measure, data.period, partial(run, data))
            continue
        # Two runs publish at once, so the last may have landed after this one was measured.
        for releases in (earlier, earlier[:-1]):
            shelve(subject.home, releases)
            again = guarded(measure, data.period, partial(run, replace(data)))  # a copy has read no scores yet
            if agree(published[measure.name], again):
                yield again
                break
