"""Grouping stories into topics, by their words alone: the model would have to embed half a year of text again."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils import gen_batches
from sklearn.utils.extmath import randomized_svd

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, Vectors
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.text.phrases import Lexicon
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import cluster
from tiltmeter_dagster.text.stories.likeness import word_vectors

NO_TOPIC = -1
MOST_TOPICS = 50
FEWEST_ARTICLES = 30
# A topic holds across windows if its stories run in this many fortnights.
FEWEST_FORTNIGHTS = 3

_STORY_DISTANCE, _TOPIC_DISTANCE = 0.7, 0.75
# Only the widest stories are clustered, which bounds the work. Every story then joins a topic that is this near.
_MOST_SEEDS = 8000
_LEAST_LIKENESS = 0.5
_MOST_OF_ONE_OUTLET = 0.8


@dataclass(frozen=True)
class Articles:
    readings: Sequence[Reading]
    titles: Sequence[str]  # as published
    outlet: Ints
    day: Ints


@dataclass(frozen=True)
class Grouping:
    story: Ints  # of each article
    topic: Ints  # of each article, the largest being 0; or NO_TOPIC
    likeness: Floats  # of each article's story to its topic
    stems: list[str]
    words: sparse.csr_array  # which article has which of the stems


def group(articles: Articles) -> Grouping:
    story = _stories(articles)
    stems, words = _shared_words(articles)
    breadth = _incidence(story, articles.outlet).sign().sum(axis=1)
    seeds = np.argsort(-breadth, kind="stable")[: min(_MOST_SEEDS, int((breadth > 1).sum()))]
    if len(seeds) < FEWEST_FORTNIGHTS or len(stems) < 2:
        return Grouping(story, np.full(len(story), NO_TOPIC), np.zeros(len(story)), stems, words)
    stories = normalize(_incidence(story, np.arange(len(story))) @ TfidfTransformer().fit_transform(words))
    # Latent semantic analysis: stories on one subject come near each other even where they share no word.
    # Few stories get few axes, or the axes would tell apart the stories and not their subjects.
    axes = randomized_svd(stories[seeds], min(isqrt(len(seeds)) + 1, len(stems)), random_state=0)[2]
    vectors: Vectors = normalize(stories.astype(np.float32) @ axes.T.astype(np.float32))
    of_seed = cluster(vectors[seeds], _TOPIC_DISTANCE).of_article
    centres = normalize(_incidence(of_seed, np.arange(len(seeds))) @ vectors[seeds]).astype(np.float32)
    nearest = np.concatenate([(vectors[rows] @ centres.T).argmax(axis=1) for rows in gen_batches(len(vectors), 4096)])
    likeness = np.einsum("ij,ij->i", vectors, centres[nearest]).astype(np.float64)[story]
    topic = np.where(likeness >= _LEAST_LIKENESS, nearest[story], NO_TOPIC)
    return Grouping(story, _lasting(topic, articles.day), likeness, stems, words)


def _stories(articles: Articles) -> Ints:
    """Each day is clustered apart, so that no day's count depends on what was written later."""
    story, count = np.zeros(len(articles.day), np.int64), 0
    for day in np.unique(articles.day):
        rows = np.flatnonzero(articles.day == day)
        vectors = word_vectors([articles.readings[row] for row in rows.tolist()], shipped_method())
        clusters = cluster(vectors, _STORY_DISTANCE)
        story[rows] = count + clusters.of_article
        count += clusters.count
    return story


def _shared_words(articles: Articles) -> tuple[list[str], sparse.csr_array]:
    """A word that is nearly all one outlet's is its house style, not a subject."""
    lexicon = Lexicon(shipped_method().anchor)
    counter = CountVectorizer(
        analyzer=lambda each: lexicon.stems_in(f"{each.headline}\n{each.text}") or [""], binary=True
    )
    words = sparse.csr_array(counter.fit_transform(articles.readings))
    uses = _incidence(articles.outlet, np.arange(len(articles.outlet))) @ words
    # An outlet that writes most of the articles has most of every word.
    most = max(_MOST_OF_ONE_OUTLET, (1 + np.bincount(articles.outlet).max() / len(articles.outlet)) / 2)
    shared = np.flatnonzero(uses.max(axis=0).toarray().ravel() <= most * uses.sum(axis=0))
    return list(counter.get_feature_names_out()[shared]), words[:, shared]


def _incidence(rows: Ints, columns: Ints) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)))


def _lasting(topic: Ints, day: Ints) -> Ints:
    placed: Mask = topic != NO_TOPIC
    numbered = np.full(len(topic), NO_TOPIC)
    if placed.any():
        by_fortnight = _incidence(topic[placed], day[placed] // 14)
        sizes = by_fortnight.sum(axis=1) * (by_fortnight.sign().sum(axis=1) >= FEWEST_FORTNIGHTS)
        for number, each in enumerate(np.argsort(-sizes, kind="stable")[:MOST_TOPICS]):
            if sizes[each] >= FEWEST_ARTICLES:
                numbered[topic == each] = number
    return numbered
