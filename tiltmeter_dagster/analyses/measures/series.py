"""Running the measures that need months of data."""

from functools import partial

from tiltmeter_dagster.analyses.measures.catalogue import measures_of
from tiltmeter_dagster.analyses.measures.findings import Measured
from tiltmeter_dagster.analyses.measures.guard import guarded
from tiltmeter_dagster.analyses.measures.over_time.data import SeriesData, Topic
from tiltmeter_dagster.analyses.measures.over_time.score_history import score_history
from tiltmeter_dagster.analyses.measures.over_time.seen_days import seen_days
from tiltmeter_dagster.core.arrays import Mask
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus.store import open_corpus

HALF_YEAR_DAYS = 26 * 7


def measure_series(home: Home, window: Window) -> list[Measured]:
    """Over the half year that ends with the window, or the window itself if that is longer."""
    data = series_data(home, window)
    return [guarded(measure, data.period, partial(of_series, data)) for measure, of_series in measures_of("series")]


def series_data(home: Home, window: Window) -> SeriesData:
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
