"""Invented counts, scores and articles over half a year, for the series measures."""

from datetime import date, timedelta
from itertools import product

import numpy as np

from tiltmeter_dagster.analyses.measures.over_time.data import Score, SeriesData, Topic
from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.core.window import Window

DAYS = 182
PERIOD = Window.ending(date(2024, 6, 30), DAYS)
FORTNIGHTS = [Window.ending(day, 14) for day in PERIOD.days[13::14]]
SETUP = {"method": "m", "method version": 1, "panel": "p", "feeds": ["https://fictional-0.example/feed"]}


def series(*topics, seen=None, other_articles=40, scores=None):
    """Each topic is an array of outlets by days."""
    topics = [np.array(counts, np.int64) for counts in topics]
    articles = sum(topics) + other_articles
    found = [Topic(name=f"topic {at}", articles=counts, stories=1, headline="") for at, counts in enumerate(topics)]
    return SeriesData(
        period=PERIOD,
        outlets=[Outlet(outlet=f"fictional-{row}") for row in range(len(articles))],
        articles=articles,
        seen=np.ones(articles.shape, bool) if seen is None else seen,
        find_topics=lambda: found,
        read_scores=lambda: scores or {},
    )


def seen_for(days, outlets=2):
    return np.tile(np.arange(DAYS) >= DAYS - days, (outlets, 1))


def bursty(dice, outlets):
    """Independent of each other, but with long swells, sudden spikes and one rhythm of weekdays."""
    swell = np.zeros((outlets, DAYS))
    for day in range(1, DAYS):
        swell[:, day] = 0.93 * swell[:, day - 1] + dice.normal(0, 0.25, outlets)
    spikes = 1 + 12 * (dice.random(swell.shape) < 0.015)
    return dice.poisson(3 * np.exp(swell) * spikes * np.resize([1, 1.6, 1.3, 1, 1, 0.3, 0.2], DAYS))


def scores_of(values, windows=FORTNIGHTS, error=0.02, articles=None, setups=None):
    return [
        Score(
            window=windows[at],
            value=float(value),
            standard_error=error,
            articles=articles[at] if articles else 100,
            setup=setups[at] if setups else SETUP,
        )
        for at, value in enumerate(values)
    ]


def measured(table):
    return [finding for finding in table.findings if finding.outcome == "measured"]


def outcomes(table):
    return [(finding.outcome, finding.n) for finding in table.findings]


OUTLETS = [
    {"outlet": "fictional-a", "name": "Puffin Gazette", "domain": "puffingazette.example"},
    {"outlet": "fictional-b", "name": "Walrus Bugle", "domain": "walrusbugle.example"},
    {"outlet": "fictional-c", "name": "Narwhal Courier", "domain": "narwhalcourier.example"},
]
SUBJECTS = {
    "ferry": ["ferry", "harbour", "timetable", "pier", "crossing", "captain"],
    "orchard": ["orchard", "apples", "harvest", "cider", "blossom", "growers"],
    "glacier": ["glacier", "meltwater", "crevasse", "moraine", "icefall", "surveyors"],
}
_INVENTED = ["".join(parts) for parts in product("bdfgklmnprtvz", "aou", "bdgklmprtvz", "aou", "bdkmpz")]


def stories_on(subject, day, count, outlets, dice):
    """Article rows. A story has words of its own, and most of its subject's."""
    for story in range(count):
        own = [_INVENTED[at] for at in dice.integers(len(_INVENTED), size=5)]
        for outlet in outlets:
            words = [*dice.permutation(SUBJECTS[subject])[:4], *own]
            yield {
                "outlet": outlet["outlet"],
                "url": f"https://{outlet['domain']}/{day}/{subject}/{story}",
                "title": " ".join(dice.permutation(words)),
                "summary": "",
                "observed_at": f"{day}T12:00:00Z",
            }


def last_days(count):
    return [PERIOD.end - timedelta(days=back) for back in range(count)][::-1]
