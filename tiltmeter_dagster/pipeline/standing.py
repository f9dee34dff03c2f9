"""The standing score (D6): the 90 days that end with a window, scored as one.

It has every article of those days, whatever became of their own windows. They share one set of phrase weights,
so the error of those is in the interval once, and does not shrink as that of the stories does.
"""

from dataclasses import dataclass

from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus

STANDING_DAYS = 90
_FEWEST_DAYS = 60


@dataclass(frozen=True)
class Pooled:
    ratings: Ratings | None
    reason: str | None  # why there are none


def standing_period(window: Window) -> Window:
    return Window.ending(window.end, STANDING_DAYS)


# It takes the home because it reads other days than the window's, so no key covers it.
@step(group="standing", since=3)
def standing_score(home: Home, panel: Panel, window: Window, evaluation: Evaluation) -> Pooled:
    """The scores of the 90 days that end with the window, withheld windows included. Ungated."""
    period = standing_period(window)
    if window.start <= period.start:
        return Pooled(None, f"The window itself has {STANDING_DAYS} days or more.")
    with open_corpus(home.corpus_file) as corpus:
        days = len(queries.days_with_articles(corpus, panel.ids, period))
    if days < _FEWEST_DAYS:
        return Pooled(
            None, f"There are articles of {days} of the last {STANDING_DAYS} days, and it needs {_FEWEST_DAYS}."
        )
    try:
        return Pooled(evaluation.variant(window=period)[steps.ratings], None)
    except NotMeasurable as error:
        return Pooled(None, str(error).partition(". ")[0].rstrip(".") + ".")  # without the advice
