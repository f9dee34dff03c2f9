"""Running the series measures for a window, and knowing when their saved result still holds."""

from tiltmeter_dagster.analyses.measures.catalogue import measures_of
from tiltmeter_dagster.analyses.measures.findings import Measured, Measures
from tiltmeter_dagster.analyses.measures.guard import LOG, failure
from tiltmeter_dagster.analyses.measures.series import measure_series
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.store.corpus import custody
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.listing import releases

SERIES, _INPUTS = "series_measures", "series_measures_inputs"


def measure_half_year(home: Home, window: Window) -> Measures:
    inputs = _inputs(home)
    found = Measures(snapshot_id=window.snapshot_id, measures=_measured(home, window))
    # The corpus and the releases are not saved results, so Artifacts would not notice a change in them.
    Artifacts(home, window).save(_INPUTS, [inputs, sha256(documents.compact(found))], [])
    return found


def saved_half_year(home: Home, window: Window) -> Measures | None:
    """None if it was never measured, a measure failed, or anything has been stored or released since."""
    artifacts = Artifacts(home, window)
    try:
        (found, header), (inputs, _) = artifacts.load(SERIES, Measures), artifacts.load(_INPUTS, list[str])
    except TiltmeterError:
        return None
    sound = not any(measured.failed for measured in found.measures)
    return found if sound and inputs == [_inputs(home), header.sha256] else None


def _inputs(home: Home) -> str:
    with open_corpus(home.corpus_file) as corpus:
        return content_hash([custody.head(corpus).entry_hash, [release.name for release in releases(home)]])


def _measured(home: Home, window: Window) -> list[Measured]:
    try:
        return measure_series(home, window)
    except Exception as error:
        LOG.exception("The series could not be read.")
        return [failure(measure, window, error) for measure, _ in measures_of("series")]
