"""Each outlet's released scores over a period, with what made each. A draft is never read."""

from collections import defaultdict

from tiltmeter_dagster.analyses.measures.over_time.data import Score
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.history import record_of
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.listing import newest_revisions

_STANDARD_ERRORS_IN_AN_INTERVAL = 2 * 1.96


def score_history(home: Home, period: Window) -> dict[str, list[Score]]:
    history, polled = defaultdict(list), _feed_lives(home, period)
    for scored in newest_revisions(home.releases):
        # Not the last window's own, so that its findings are the same before its release and in a correction.
        if scored.window.start < period.start or scored.window.end >= period.end:
            continue
        record = record_of(home, scored)
        ratings = record.ratings
        first, last = queries.bounds(scored.window)
        for rating in ratings.outlets:
            if rating.score is None:
                continue
            outlet, width = rating.outlet, (rating.ci_high or 0) - (rating.ci_low or 0)
            answering = sorted(feed for feed, began, ended in polled[outlet] if began <= last and ended >= first)
            setup: dict[str, object] = {
                "method": ratings.method_hash,
                "method version": ratings.version_of_method,
                "panel": ratings.panel_hash,
                "feeds": answering or record.feeds.get(outlet),
            }
            error = width / _STANDARD_ERRORS_IN_AN_INTERVAL
            history[outlet].append(
                Score(
                    window=scored.window,
                    value=rating.score,
                    standard_error=error,
                    articles=rating.articles,
                    setup=setup,
                )
            )
    return dict(history)


def _feed_lives(home: Home, period: Window) -> dict[str, list[tuple[str, str, str]]]:
    """By outlet, each feed with its first and last answer. A feed that dies changes no panel."""
    lives = defaultdict(list)
    query = (
        "SELECT outlet, feed, min(polled_at), max(polled_at) FROM polls "
        "WHERE polled_at BETWEEN ? AND ? AND role = 'feed' AND problem = '' GROUP BY 1, 2"
    )
    with open_corpus(home.corpus_file) as corpus:
        for outlet, *life in corpus.execute(query, queries.bounds(period)):
            lives[outlet].append(tuple(life))
    return lives
