"""A simulated Congress and press, as counts, whose true scores are known.

Whoever has position x draws each phrase from one party's stock with chance (1 + x) / 2. The average member of a party
is at ±0.6, so an outlet at x has the true score tanh(atanh(0.5) · x / 0.6), whatever the phrase weights are.
"""

import numpy as np
from fiction import PASSING
from scipy import sparse

from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.core.manifest import Entry, Manifest, Watch
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Speaker, vocabulary_of
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.text.stories.clusters import Clusters

PHRASES, PARTY_MEAN = 3000, 0.6
VOCABULARY = vocabulary_of(
    [f"first{number} second{number}" for number in range(PHRASES)], np.ones(PHRASES, bool), shipped_method()
)


def true_scores(positions):
    return np.tanh(np.arctanh(0.5) * np.asarray(positions) / PARTY_MEAN)


class World:
    def __init__(self, seed, partisanship=1.0, members=160):
        self.random = random = np.random.default_rng(seed)
        common, tilt = 1 / (np.arange(PHRASES) + 100), partisanship * random.laplace(0, 0.6, PHRASES)
        self.stocks = np.array([common / (1 + np.exp(side * tilt)) for side in (1, -1)])
        self.stocks /= self.stocks.sum(axis=1, keepdims=True)
        positions = np.resize([-1, 1], members) * random.uniform(PARTY_MEAN - 0.3, PARTY_MEAN + 0.3, members)
        said = sparse.csr_array(random.poisson(self.rates(positions) * random.lognormal(5.5, 0.7, (members, 1))).T)
        speakers = [Speaker(f"fictional {n}", "DR"[int(x > 0)], x) for n, x in enumerate(positions)]
        self.counts = MemberPhrases(speakers, VOCABULARY, np.diff(said.indptr), said.indices, said.data)

    def rates(self, positions):
        return np.column_stack([1 - positions, 1 + positions]) / 2 @ self.stocks

    def window(self, method, positions, volumes, stories=300):
        """`volumes` are the outlets' chances of running a story. A side is keener on the stories that tilt its way."""
        random, positions = self.random, np.asarray(positions)
        keenness = 1 + 0.6 * np.outer(positions, random.uniform(-1, 1, stories))
        ran = random.random(keenness.shape) < np.asarray(volumes)[:, None] * keenness
        outlet, story = np.nonzero(ran)
        outlet, story = (np.repeat(each, 1 + (story % 5 == 0) * 2) for each in (outlet, story))
        # Each story has its own favourite phrases, so its articles are not independent.
        favourites = random.gamma(0.02, 50, (stories, PHRASES))
        article, phrase = np.nonzero(random.poisson(20 * self.rates(positions)[outlet] * (1 + favourites[story]) / 2))
        none = np.zeros(len(outlet), np.int64)
        found = ArticlePhrases(article, phrase, random.integers(3, size=len(article)), none, none > 0)
        names = [f"fictional-{number:02}" for number in range(len(positions))]
        entries = [Entry(names[each], "", "", "", "2024-03-04T00:00:00Z", "") for each in outlet]
        manifest = Manifest(
            snapshot_id="", corpus_hash="", outlets=names, completeness=Watch(None, {}), articles=entries
        )
        clusters = Clusters(np.unique(story, return_inverse=True)[1])
        given = {"snapshot_manifest": manifest, "article_phrases": found, "story_clusters": clusters}
        return Evaluation(method=method, panel=None, window=PASSING, given=given | {"member_phrases": self.counts})
