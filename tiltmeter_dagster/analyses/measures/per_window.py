"""Running the per-window measures. This is the one place that decides whether they may see a lean score."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tiltmeter_dagster.analyses.measures.catalogue import measures_of
from tiltmeter_dagster.analyses.measures.findings import Measures
from tiltmeter_dagster.analyses.measures.guard import guarded, not_computed
from tiltmeter_dagster.analyses.measures.window_data import Lean, WindowData
from tiltmeter_dagster.core.arrays import group_sums
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.bootstrap import Intervals
from tiltmeter_dagster.lean.coverage import coverage_matrix
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.pipeline.measuring import Measurement
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.pipeline.rosters import roster_for
from tiltmeter_dagster.pipeline.saved import working_behind
from tiltmeter_dagster.pipeline.sides import sides_of
from tiltmeter_dagster.pipeline.tables import working_tables
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters

GATE_NOT_PASSED = "it rests on lean scores, and this window did not pass the gate"
NOT_SCORED = "it rests on lean scores: run `tiltmeter score` for this window"


def measure_scored(home: Home, ratings: Ratings, *, passed: bool) -> Measures:
    working = working_behind(home, ratings)
    data = window_data(home, working.measured.manifest, working.readings, working.measured.clusters)
    lean = lean_of(ratings, home.settings.centre_within, working.measured, working.intervals) if passed else None
    return measure_window(replace(data, lean=lean, why_no_lean=GATE_NOT_PASSED))


def measure_unscored(home: Home, window: Window, names: Collection[str] = ()) -> Measures:
    """Needs no speeches, and writes no draft."""
    manifest = steps.any_manifest_of(home, window)
    if not manifest.articles:
        raise NotMeasurable(
            f"The panel's outlets have no articles from {window.start} to {window.end}. "
            "`tiltmeter status` shows what is stored: choose with --start and --end."
        )
    readings = steps.readings_of(home, manifest)
    data = window_data(home, manifest, readings, steps.clusters_of(home, home.method, readings))
    return measure_window(replace(data, why_no_lean=NOT_SCORED), names)


def measure_window(data: WindowData, names: Collection[str] = ()) -> Measures:
    window, without_lean = Window.from_snapshot_id(data.manifest.snapshot_id), replace(data, lean=None)
    found = [
        not_computed(measure, window, data.why_no_lean)
        if measure.uses_lean and data.lean is None
        else guarded(measure, window, partial(run, data if measure.uses_lean or measure.partly_lean else without_lean))
        for measure, run in measures_of("window")
        if measure.name in names or not names
    ]
    return Measures(snapshot_id=window.snapshot_id, measures=found)


def window_data(home: Home, manifest: Manifest, readings: Sequence[Reading], clusters: Clusters) -> WindowData:
    window = Window.from_snapshot_id(manifest.snapshot_id)
    with open_corpus(home.corpus_file) as corpus:
        texts = [queries.payload(corpus, entry.sha256) for entry in manifest.articles]
        roster = roster_for(corpus, window)
        marked = queries.article_categories(corpus, window)
    keys = ((entry.outlet, entry.url, entry.observed_at) for entry in manifest.articles)
    return WindowData(
        manifest=manifest,
        panel=home.panel,
        texts=texts,
        readings=readings,
        stories=stories_of(home.method, manifest, clusters),
        members=roster.members,
        roster_note=roster.note,
        min_articles=home.method.min_articles,
        max_unseen_share=home.method.max_unseen_share,
        categories={article: marked[key] for article, key in enumerate(keys) if key in marked},
    )


def stories_of(method: Method, manifest: Manifest, clusters: Clusters) -> list[list[int]]:
    """Which clusters are stories does not depend on which are political, so no speech is needed to number them."""
    none, outlets = np.zeros(len(manifest.articles), dtype=bool), manifest.outlet_of_article()
    try:
        coverage = coverage_matrix(outlets, manifest.seen_at(), none, none, clusters, manifest.eligible(method), [])
    except NotMeasurable:
        return []
    articles = defaultdict(list)
    for article, cluster in enumerate(clusters.of_article.tolist()):
        articles[cluster].append(article)
    return [articles[cluster] for cluster in coverage.story_clusters.tolist()]


def lean_of(ratings: Ratings, centre_within: float, measured: Measurement, intervals: Intervals) -> Lean:
    articles = working_tables(measured, intervals)["article_scores"]
    uses, estimate = measured.language.uses, measured.language.estimate
    within_report = uses.credit / group_sums(uses.report, uses.credit, len(estimate.share))[uses.report]
    return Lean(
        sides=sides_of(ratings, centre_within),
        article_scores=articles.language.to_numpy(),
        article_parts=articles.part.to_numpy(),
        article_shares=group_sums(uses.article, within_report * estimate.share[uses.report], len(articles)),
    )
