"""Running the measures that need months of data."""

from functools import partial

from tiltmeter_dagster.analyses.measures.catalogue import measures_of
from tiltmeter_dagster.analyses.measures.findings import Measures
from tiltmeter_dagster.analyses.measures.guard import LOG, failure, guarded
from tiltmeter_dagster.analyses.measures.over_time.data import SeriesData, Topic
from tiltmeter_dagster.analyses.measures.over_time.score_history import score_history
from tiltmeter_dagster.analyses.measures.over_time.seen_days import seen_days
from tiltmeter_dagster.core.arrays import Mask
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.store.corpus.store import open_corpus

HALF_YEAR_DAYS = 26 * 7


@step(group="measures")
def series_measures(home: Home, window: Window) -> Measures:
    """The measures over the half year that ends with the window. They read no score that was not released."""
    try:
        data = series_data(home, window)
        found = [guarded(measure, data.period, partial(run, data)) for measure, run in measures_of("series")]
    except Exception as error:
        LOG.exception("The series could not be read.")
        found = [failure(measure, window, error) for measure, _ in measures_of("series")]
    return Measures(snapshot_id=window.snapshot_id, measures=found)


def saved_series(home: Home, window: Window) -> Measures | None:
    """None if they were never measured, one failed, or anything has been stored or released since."""
    artifacts = Artifacts(home, window)
    found = artifacts[series_measures] if artifacts.is_current(series_measures) else None
    return found if found and not any(each.failed for each in found.measures) else None


def series_data(home: Home, window: Window) -> SeriesData:
    """Of the half year that ends with the window, or of the window itself if that is longer."""
    period = Window.ending(window.end, max(HALF_YEAR_DAYS, len(window.days)))
    with open_corpus(home.corpus_file) as corpus:
        articles, seen = seen_days(corpus, home.panel.ids, period)
    return SeriesData(
        period=period,
        outlets=home.panel.outlets,
        articles=articles,
        seen=seen,
        read_scores=partial(score_history, home, period),
        find_topics=partial(_topics, home, period, seen),
    )


def _topics(home: Home, period: Window, seen: Mask) -> list[Topic]:
    from tiltmeter_dagster.analyses.measures.over_time.topic_counts import topics_of  # scikit-learn is slow to import

    with open_corpus(home.corpus_file) as corpus:
        return topics_of(corpus, home.panel, period, seen)
