"""From a window's story clusters to its events."""

from collections.abc import Sequence

import numpy as np

from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.events.absence import DAY, FEWEST_OUTLETS, Searcher
from tiltmeter_dagster.events.document import Article, Event, Events
from tiltmeter_dagster.events.grouping import group_into_events
from tiltmeter_dagster.events.politics import political_log_odds
from tiltmeter_dagster.events.sight import sight_of
from tiltmeter_dagster.events.terms import centred, term_vectors
from tiltmeter_dagster.lean.coverage import articles_in, shared_clusters
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters


def find_events(
    manifest: Manifest, readings: Sequence[Reading], meanings: Vectors, clusters: Clusters, method: Method
) -> Events:
    terms, day_of = term_vectors(readings, meanings, method.anchor), (manifest.seen_at() // DAY).astype(np.int64)
    event_of = group_into_events(clusters.of_article, terms, centred(meanings), day_of)
    members = articles_in(Clusters(event_of), np.unique(event_of))

    odds = political_log_odds(meanings, method.embedding_model)
    political = [None] * len(members) if odds is None else (np.bincount(event_of, odds) > 0).tolist()
    reach = (len({manifest.articles[article].outlet for article in own}) for own in members)
    examined = [event for event, outlets in enumerate(reach) if political[event] and outlets >= FEWEST_OUTLETS]
    sight = sight_of(manifest, method.min_articles, method.max_unseen_share)
    searcher = Searcher(manifest, sight, event_of, terms, meanings.astype(np.float64))
    searches = dict(zip(examined, searcher.search(examined), strict=True))

    stories = shared_clusters(manifest, clusters, manifest.eligible(method))[1]
    story_of = {cluster: story for story, cluster in enumerate(stories.tolist())}
    return Events(
        snapshot_id=manifest.snapshot_id,
        imported=[outlet for outlet in manifest.outlets if outlet not in manifest.completeness.outlets],
        events=[Event(own, political[event], searches.get(event)) for event, own in enumerate(members)],
        articles=[
            Article(entry.outlet, entry.url, entry.title, story_of.get(cluster))
            for entry, cluster in zip(manifest.articles, clusters.of_article.tolist(), strict=True)
        ],
    )
