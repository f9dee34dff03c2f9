"""From the corpus to each topic's daily counts."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

import numpy as np

from tiltmeter_dagster.analyses.measures.over_time.data import Topic
from tiltmeter_dagster.analyses.measures.over_time.seen_days import parts_of, period_day
from tiltmeter_dagster.analyses.measures.over_time.topic_names import topic_names
from tiltmeter_dagster.analyses.measures.over_time.topics import FEWEST_ARTICLES, Articles, Grouping, group
from tiltmeter_dagster.core.arrays import Ints, Mask
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.story_facts import most_typical
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text.reading import ArticleText, Reading, read_blind

_LEDE_WORDS = 40
# Enough to leave a lede once boilerplate is cut. Reading whole bodies would take ten times as long.
_CHARACTERS_READ = 800
_STORIES_FOR_A_HEADLINE = 20


def topics_of(corpus: Corpus, panel: Panel, period: Window, seen: Mask) -> list[Topic]:
    read = [each for each in _read(corpus, panel, period) if seen[each[0], each[1]]]
    if len(read) < FEWEST_ARTICLES:
        return []
    outlets, days, titles, readings = zip(*read, strict=True)
    articles = Articles(readings, titles, np.array(outlets), np.array(days))
    grouping, topics = group(articles), []
    for number, name in enumerate(topic_names(articles, grouping, panel.outlets)):
        rows = np.flatnonzero(grouping.topic == number)
        counts = np.zeros(seen.shape, np.int64)
        np.add.at(counts, (articles.outlet[rows], articles.day[rows]), 1)
        stories, headline = len(np.unique(grouping.story[rows])), _typical_headline(articles, grouping, rows)
        topics.append(Topic(name=name, articles=counts, stories=stories, headline=headline))
    return topics


def _typical_headline(articles: Articles, grouping: Grouping, rows: Ints) -> str:
    """From the story that is most like the topic, among its largest."""
    stories, first, sizes = np.unique(grouping.story[rows], return_index=True, return_counts=True)
    largest = np.argsort(-sizes, kind="stable")[:_STORIES_FOR_A_HEADLINE]
    story = stories[largest[grouping.likeness[rows[first[largest]]].round(4).argmax()]]
    own: list[int] = rows[grouping.story[rows] == story].tolist()
    headlines = [(str(articles.outlet[row]), articles.titles[row]) for row in own]
    return headlines[most_typical(headlines)][1]


def _read(corpus: Corpus, panel: Panel, period: Window) -> Iterator[tuple[int, int, str, Reading]]:
    """Each article's outlet, day, title and blind lede. Only a fortnight of one outlet's texts is held at a time."""
    row_of = {outlet: row for row, outlet in enumerate(panel.ids)}
    for fortnight in parts_of(period, 14):
        for outlet_id, of_outlet in groupby(queries.articles(corpus, fortnight), attrgetter("outlet")):
            if (row := row_of.get(outlet_id)) is None:
                continue
            outlet, stored = panel.outlets[row], list(of_outlet)
            texts = [_opening(corpus, article) for article in stored]
            readings = read_blind(texts, [outlet.name or "", outlet.domain or ""], shipped_method())
            for article, text, reading in zip(stored, texts, readings, strict=True):
                lede = " ".join(reading.text.split()[:_LEDE_WORDS])
                yield row, period_day(period, article.observed_at), text.title, Reading(reading.headline, lede)


def _opening(corpus: Corpus, article: queries.StoredArticle) -> ArticleText:
    text = queries.payload(corpus, article.payload)
    return ArticleText(text.title, text.summary[:_CHARACTERS_READ], text.body[:_CHARACTERS_READ], article.byline)
