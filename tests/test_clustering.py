"""Clustering's shortcuts (tiles, shortlists, single precision) change no result."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

from tiltmeter_dagster.text.stories import cluster_means, clusters, linkage, neighbours
from tiltmeter_dagster.text.stories.cluster_means import ClusterMeans
from tiltmeter_dagster.text.stories.clusters import QuietAllowance, cluster, shortening
from tiltmeter_dagster.text.stories.neighbours import nearest_neighbours


def quiet(strength):
    return QuietAllowance(strength, neighbours=10, quiet=0.3, crowded=0.45)


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def cosines_of(vectors):
    return vectors.astype(float) @ vectors.T


def textbook_quietness(vectors):
    others = cosines_of(vectors) - np.diag(np.full(len(vectors), np.inf))
    return 0.45 - np.clip(np.sort(others)[:, -10:].mean(axis=1), 0.3, 0.45)


def is_textbook(vectors, distance, allowance):
    shortened = allowance * textbook_quietness(vectors) / 2
    distances = 2 - cosines_of(vectors) - shortened - shortened[:, None]
    textbook = AgglomerativeClustering(None, distance_threshold=1 + distance, metric="precomputed", linkage="average")
    return (
        adjusted_rand_score(textbook.fit_predict(distances), cluster(vectors, distance, quiet(allowance)).of_article)
        == 1
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(3, 60), st.floats(0.1, 1), st.sampled_from([0, 1, 3]), st.integers(1, 30))
def test_clusters_are_scikit_learns_across_tiles_and_past_the_shortlists(seed, width, distance, allowance, subjects):
    random = np.random.default_rng(seed)
    centres = random.normal(size=(subjects, width))[random.integers(subjects, size=200)]
    vectors = unit(centres + random.normal(size=centres.shape) * random.uniform(0.2, 3))
    with pytest.MonkeyPatch.context() as patch:
        for module in (neighbours, cluster_means, clusters):
            patch.setattr(module, "TILE", 48)
        patch.setattr(linkage, "_SEARCHED_AT_ONCE", 1000)
        assert is_textbook(vectors, distance, allowance)


def test_differences_too_fine_for_single_precision_still_decide():
    vectors = unit(1 + np.random.default_rng(0).normal(0, 3e-4, (120, 64)))
    distance = np.quantile(1 - cosines_of(vectors), 0.3)
    assert 1 < cluster(vectors, distance).count < 100
    assert is_textbook(vectors, distance, 0)


def test_a_near_tie_far_from_the_threshold_is_judged_in_double_precision():
    ends = unit(np.random.default_rng(0).normal(size=(60, 400)))
    assert is_textbook(np.vstack([ends, unit(ends[::2] + ends[1::2])]), 0.4, 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_nearest_is_found_when_near_ties_outnumber_the_shortlist(seed):
    spokes = np.column_stack([np.full(200, 0.8), 0.6 * np.eye(200)])
    hub = [1, *np.random.default_rng(seed).normal(0, 1e-9, 200)]
    assert is_textbook(unit(np.vstack([hub, spokes])), 0.25, 0)


def test_the_threshold_is_judged_in_double_precision():
    pair = unit(np.random.default_rng(0).normal(1, 1, (2, 300)))
    distance = 1 - cosines_of(pair)[0, 1]
    assert [cluster(pair, distance + nudge).count for nudge in (-1e-12, 1e-12)] == [2, 1]


def test_quietness_is_exact_when_near_ties_outnumber_the_shortlist():
    noise = np.random.default_rng(0).normal(0, 1e-9, (150, 151))
    vectors = unit(np.column_stack([np.eye(150), np.full(150, 0.8)]) + noise)
    assert shortening(vectors, nearest_neighbours(vectors), quiet(1)) == pytest.approx(
        textbook_quietness(vectors), abs=1e-14, rel=0
    )


def test_a_tie_goes_by_content_and_not_by_arrival():
    ends_and_middle = unit(np.array([[1, 0], [0, 1], [1, 1]]))
    for order in ([0, 1, 2], [1, 0, 2], [2, 1, 0]):
        assert cluster(ends_and_middle[order], 0.4).of_article.tolist() == np.array([1, 0, 0])[order].tolist()


def test_exact_similarities_do_not_depend_on_the_order_of_summing():
    random, rows = np.random.default_rng(0), np.arange(50)
    vectors = unit(random.normal(size=(50, 896)))
    one, other = (
        ClusterMeans(each, np.zeros(50)).exact_nearest(rows, rows)[1]
        for each in (vectors, vectors[:, random.permutation(896)])
    )
    assert one.tobytes() == other.tobytes()


def test_memory_stays_below_a_matrix_of_all_pairs_when_everything_is_alike():
    vectors = unit(1 + np.random.default_rng(0).normal(0, 0.5, (6000, 8)))
    tracemalloc.start()
    try:
        assert cluster(vectors, 0.9, quiet(1)).count == 1
        assert tracemalloc.get_traced_memory()[1] < 4 * len(vectors) ** 2 / 2
    finally:
        tracemalloc.stop()
