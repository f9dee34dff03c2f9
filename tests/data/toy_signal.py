"""A toy signal: the longer an outlet's headlines, the further right it is."""

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.lean.combining import Signal
from tiltmeter_dagster.text.stories.clusters import Clusters


@step(is_signal=True)
def headline_length(snapshot_manifest: Manifest, story_clusters: Clusters) -> Signal:
    lengths = np.array([len(entry.title) for entry in snapshot_manifest.articles]) / 50
    places = (snapshot_manifest.outlet_of_article(), story_clusters.of_article)
    shape = (len(snapshot_manifest.outlets), story_clusters.count)
    totals, articles = (sparse.csr_array((each, places), shape=shape) for each in (lengths, np.ones(len(lengths))))
    return Signal.mean_of(totals, articles, weight=0.25)
