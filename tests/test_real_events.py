"""Events on real news: the false statements that were once released, and the model-labelled samples."""

import events as benchmark
import pandas as pd
import pytest
from common import DATA
from windows import import_window

from tiltmeter_dagster.events.blindspots import find_blindspots
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.story_facts import sides_of

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not DATA.is_dir(), reason=f"no real data at {DATA}; set TILTMETER_TEST_DATA"),
]

WINDOW = "web-2019-04"


def test_no_outlet_is_absent_from_news_that_it_ran(tmp_path, share_vectors):
    window = import_window(DATA / "benchmark" / WINDOW, tmp_path)
    share_vectors(window.home)
    evaluation = evaluate(window.home, window.window)
    events, manifest = evaluation[steps.news_events], evaluation[steps.snapshot_manifest]
    articles = pd.DataFrame(map(vars, events.articles)).assign(event=events.event_of_article())
    articles["political"] = [events.events[event].political for event in articles.event]
    absent = {each[:2] for each in events.absences()}

    def about(words):
        return articles[articles.title.str.contains(words, case=False)]

    for words in ("assange", "netanyahu", "trump.*tax returns|release his taxes", "omar.*9/11"):
        ran = about(words)
        # The events that are mostly on it. One stray headline does not make an event this news.
        own = [
            event for event, count in ran.event.value_counts().items() if 2 * count > len(events.events[event].articles)
        ]
        assert own and {(event, outlet) for event in own for outlet in ran.outlet}.isdisjoint(absent), words
    arrest = about("assange").event.mode()[0]
    assert (about("assange").event == arrest).mean() > 0.7
    assert "daily-beast" in set(articles[articles.event == arrest].outlet)
    assert about("trump").event.value_counts(normalize=True).max() < 0.1
    for words in ("blizzard|snowstorm|bomb cyclone", "game of thrones", "restaurant"):
        assert about(words).political.mean() < 0.15, words

    figures, judged = (
        benchmark.grouping_figures(WINDOW, events, manifest),
        benchmark.judged_absences(WINDOW, events, manifest),
    )
    assert (figures["belong"] >= benchmark.LEAST_PURE, figures["twice"]) == (True, 0)
    assert len(absent) >= 100 and len(judged) >= 50
    assert (judged.verdict == "false").mean() <= benchmark.MOST_FALSE
    sides = sides_of(evaluation[steps.ratings], window.home.settings.centre_within)
    assert find_blindspots(events, manifest, sides, 0.7) == []
    assert benchmark.false_alarms(events, manifest, sides, 0.7, 100) <= benchmark.MOST_ALARMS
