"""Stories, axes and orientation on arrays, against independent implementations and against planted truths."""

from dataclasses import replace

import numpy as np
import pytest
from fiction import PASSING
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from test_clustering import quiet

from tiltmeter_dagster.core.manifest import Entry, Manifest, OutletWatch, Unseen, Watch
from tiltmeter_dagster.lean.bootstrap import resampled_scores
from tiltmeter_dagster.lean.combining import Signal
from tiltmeter_dagster.lean.correspondence import correspondence_axes
from tiltmeter_dagster.lean.coverage import Coverage, coverage_matrix
from tiltmeter_dagster.lean.orientation import orient
from tiltmeter_dagster.lean.statistics import PermutationTest
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters, cluster, shortening
from tiltmeter_dagster.text.stories.likeness import word_vectors
from tiltmeter_dagster.text.stories.neighbours import nearest_neighbours

seeds = st.integers(0, 2**32 - 1)
PARTIES_DIFFER = PermutationTest(1.0, 0.6, 0.001, 100)


def test_a_story_counts_once_and_is_not_skipped_if_it_broke_while_we_were_not_looking(method):
    outlets, stories = np.array([0, 0, 1, 2, 0, 1, 0, 1, 0, 1]), np.array([0, 0, 0, 0, 1, 1, 2, 2, 3, 3])
    political, copies = stories < 3, np.zeros(10, bool)
    times = [f"2024-03-0{4 + story}T12:00:00Z" for story in stories]
    entries = [Entry("abc"[outlet], "", "", "", time, "") for outlet, time in zip(outlets, times, strict=True)]
    watch = Watch(1, {"c": OutletWatch(0.1, [Unseen("2024-03-05T00:00:00Z", "2024-03-06T00:00:00Z", "down")])})
    manifest = Manifest(snapshot_id="", corpus_hash="", outlets=[*"abc"], completeness=watch, articles=entries)
    coverage = coverage_matrix(manifest, political, copies, Clusters(stories), method.with_setting("min_articles", 1))
    assert (coverage.ran[0].tolist(), coverage.matrix[0].tolist()) == ([1, 1, 1, 1], [1, 1, 1, 0])
    assert (coverage.matrix[2, 1] > 0.2, coverage.matrix[2, 2]) == (True, 0)


@given(seeds, st.integers(2, 150), st.floats(0.05, 0.9), st.sampled_from([0, 1]))
def test_clusters_are_those_of_scikit_learn_in_any_order_and_with_any_copies(seed, count, distance, allowance):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(count, 5 + 10 * allowance))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    shortened = shortening(vectors, nearest_neighbours(vectors), quiet(allowance)) / 2
    distances = 2 - vectors.astype(float) @ vectors.T - shortened - shortened[:, None]
    textbook = AgglomerativeClustering(None, distance_threshold=1 + distance, metric="precomputed", linkage="average")
    ours = cluster(vectors, distance, quiet(allowance)).of_article
    assert adjusted_rand_score(textbook.fit_predict(distances), ours) == 1
    again = np.concatenate([random.permutation(count), random.integers(count, size=count)])
    assert cluster(vectors[again], distance, quiet(allowance)).of_article.tolist() == ours[again].tolist()


def test_a_big_story_is_not_split_by_its_own_crowd():
    vectors = 1 + np.random.default_rng(0).normal(0, 0.7, (200, 50))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    assert cluster(vectors, 0.5, quiet(1)).count == 1


def test_rare_words_and_figures_make_articles_alike_and_a_copy_changes_nothing(method):
    headlines = [
        "Council vote: Skerry dam, 4,200 crowns",
        "Skerry dam costs 4,200",
        "Council vote today",
        "Council vote due",
    ]
    readings = [Reading(headline, "") for headline in [*headlines, "Council vote fails", ""]]
    vectors = word_vectors(readings, method)
    assert vectors[0] @ vectors[1] > 1.5 * (vectors[0] @ vectors[2]) > 0
    assert word_vectors(readings + readings[:1] * 9, method)[:6].tobytes() == vectors.tobytes()


@given(seeds)
def test_axes_are_those_of_the_singular_value_decomposition(seed):
    counts = np.random.default_rng(seed).integers(1, 5, size=(8, 30))
    shares = counts / counts.sum()
    expected = np.outer(shares.sum(axis=1), shares.sum(axis=0))
    left, values, _ = np.linalg.svd((shares - expected) / np.sqrt(expected), full_matrices=False)
    axes = correspondence_axes(counts, 3)
    assert np.abs(axes.outlets) == pytest.approx(np.abs(left * values)[:, :3] / np.sqrt(shares.sum(axis=1))[:, None])
    assert axes.outlets == pytest.approx(counts / counts.sum(axis=1, keepdims=True) @ axes.stories)
    assert axes.inertia_shares == pytest.approx(values[:3] ** 2 / (values**2).sum())


def coverage_along(leans, random):
    return (random.random((len(leans), 400)) < 0.5 + 0.5 * np.outer(leans, random.uniform(-1, 1, 400))).astype(int)


def signals_from(counts, language, method):
    stories = counts.shape[1]
    coverage = Coverage(np.arange(stories), counts, 0 * counts, 0.0 * counts, np.ones(stories, bool))
    amounts = np.outer(~np.isnan(language), np.ones(stories))
    tables = (sparse.csr_array(each) for each in (amounts * np.nan_to_num(language)[:, None], amounts))
    given = {"coverage_matrix": coverage, "story_clusters": Clusters(np.arange(stories))}
    given["language"] = replace(Signal.mean_of(*tables, weight=1), is_required=True)
    return Evaluation(method=method, panel=None, window=PASSING, given=given).value("signals")


def oriented(counts, language, method, held_out=PARTIES_DIFFER):
    return orient(signals_from(counts, language, method), held_out, method)


@pytest.mark.parametrize("sign", [1, -1])
def test_language_gives_the_axes_their_direction(method, sign):
    random, leans = np.random.default_rng(0), np.linspace(-1, 1, 20)
    language = sign * (leans + random.normal(0, 0.3, 20))
    found = oriented(coverage_along(leans, random), language, method.with_setting("leading_axes", 4))
    assert found.weights["selection"] > 0.5
    assert np.corrcoef(found.signals["first_axis"], sign * leans)[0, 1] > 0.95
    assert np.corrcoef(found.score, sign * leans)[0, 1] > np.corrcoef(found.signals["language"], sign * leans)[0, 1]


def test_selection_that_agrees_only_by_chance_seldom_counts(method):
    random = np.random.default_rng(0)
    counts, alone = coverage_along(np.linspace(-1, 1, 12), random), method.with_setting("score", "first_axis")
    languages = random.normal(size=(100, 12))
    assert sum(oriented(counts, each, method).weights["selection"] > 0 for each in languages) <= 10
    assert sum(oriented(counts, each, alone).doubt is None for each in languages) <= 10


def test_orientation_is_doubted_when_the_parties_cannot_be_told_apart(method):
    leans = np.linspace(-1, 1, 12)
    counts = coverage_along(leans, np.random.default_rng(0))
    assert oriented(counts, leans, method).doubt is None
    assert "held-out members" in oriented(counts, leans, method, replace(PARTIES_DIFFER, p_value=0.2)).doubt


def test_outlets_that_all_cover_the_same_stories_are_scored_by_language(method):
    language = np.array([-0.5, 0.1, 0.4])
    found = oriented(np.ones((3, 9), int), language, method)
    assert np.isnan(found.signals["first_axis"]).all()
    assert found.score == pytest.approx(np.tanh(language))


@given(seeds, st.integers(2, 14), st.integers(1, 40), st.sampled_from(["joined", "first_axis"]))
def test_a_round_of_the_bootstrap_scores_as_that_sample_does_alone(method, seed, outlets, stories, score):
    random, method = np.random.default_rng(seed), method.with_setting("score", score)
    counts = random.random((outlets, stories)) * (random.random((outlets, stories)) < 0.5)
    counts *= random.random((outlets, 1)) < 0.9
    times = 1 + random.poisson(1, (4, stories)).astype(float)
    language = np.where(random.random(outlets) < 0.1, np.nan, random.normal(size=outlets))
    signals = signals_from(counts, language, method)
    for drawn, together in zip(times, resampled_scores(signals, times, {}, method), strict=True):
        alone = oriented(counts * drawn, language, method)
        # A round keeps the window's level of chance, so only the fit and its R² are compared.
        fitted = signals["selection"].resample(drawn[None], language[None])[0][0]
        np.testing.assert_allclose(np.tanh(fitted), alone.signals["selection"], atol=1e-7)
        if score == "first_axis":
            np.testing.assert_allclose(np.abs(together), np.abs(alone.score), atol=1e-7)
    (once,) = resampled_scores(signals, np.ones((1, stories)), {}, method)
    np.testing.assert_allclose(np.abs(once), np.abs(orient(signals, PARTIES_DIFFER, method).score), atol=1e-7)
