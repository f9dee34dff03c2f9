"""The method on arrays, against independent implementations and against planted truths."""

from dataclasses import replace

import numpy as np
import pytest
from fiction import LEANS, PASSING
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from tiltmeter_dagster.method.passages import ArticleText, passages

from tiltmeter_dagster import documents
from tiltmeter_dagster.method.attribution import pull_of_uses
from tiltmeter_dagster.method.chance import PermutationTest
from tiltmeter_dagster.method.congress import party_phrases
from tiltmeter_dagster.method.correspondence import correspondence_axes
from tiltmeter_dagster.method.coverage import coverage_matrix
from tiltmeter_dagster.method.language import Language, language_scores
from tiltmeter_dagster.method.orientation import orient
from tiltmeter_dagster.method.phrases import phrases_in, quote
from tiltmeter_dagster.method.stories import Clusters, cluster
from tiltmeter_dagster.scoring import steps
from tiltmeter_dagster.validation.agreement import spearman

seeds = st.integers(0, 2**32 - 1)
PARTIES_DIFFER = PermutationTest(1.0, 0.6, 0.001, 100)


@pytest.fixture(scope="module")
def method(scored_once):
    return scored_once.method


@pytest.fixture(scope="module")
def floor(scored_once, method):
    reference = steps.speeches_of(scored_once, method, PASSING)
    return steps.phrase_counts_of(scored_once, method, reference), reference.speakers


def test_the_lede_comes_from_the_body_else_the_summary():
    articles = [ArticleText("gull", "A", "short sum", "one two three"), ArticleText("gull", "B", "in a word", " ")]
    assert passages(articles, 2) == ["A\none two", "B\nin a"]


def test_a_paragraph_under_many_headlines_of_one_outlet_is_no_lede():
    notice = "Wir nutzen Kekse."
    articles = [ArticleText("gull", title, f"Summary {title}", notice) for title in "AB"]
    articles += [ArticleText("gull", "C", "", f"{notice}\nThe news."), ArticleText("tern", "D", "", notice)]
    assert passages(articles, 9) == ["A\nSummary A", "B\nSummary B", "C\nThe news.", f"D\n{notice}"]


def test_a_story_counts_once_and_is_not_skipped_if_it_broke_while_we_were_not_looking():
    outlets, stories = np.array([0, 0, 1, 2, 0, 1, 0, 1]), np.array([0, 0, 0, 0, 1, 1, 2, 2])
    coverage = coverage_matrix(outlets, stories * 10.0, Clusters(stories), np.ones(3, bool), [(2, 5, 15)])
    assert coverage.matrix[0].tolist() == [1, 1, 1]
    assert (coverage.matrix[2, 1] > 0.2, coverage.matrix[2, 2]) == (True, 0)


def test_phrases_skip_stop_words_and_stay_within_a_clause():
    assert phrases_in("Securing the borders. Taxes rise\nagainst Ann's wish") == {
        "secur border",
        "tax rise",
        "ann wish",
    }


@given(st.text(st.sampled_from([*"abİé😀 .\n'"]), max_size=60))
def test_every_phrase_can_be_quoted_from_its_text(text):
    for phrase in phrases_in(text):
        assert quote(text, phrase) in text
        assert phrases_in(quote(text, phrase)) == {phrase}


@given(seeds, st.integers(2, 150), st.floats(0.05, 0.9))
def test_clusters_are_those_of_scikit_learn_in_any_order(seed, count, distance):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(count, 5))[random.integers(count, size=count)]  # some are copies
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    textbook = AgglomerativeClustering(None, distance_threshold=distance, metric="cosine", linkage="average")
    assert adjusted_rand_score(textbook.fit_predict(vectors), cluster(vectors, distance).of_article) == 1
    assert adjusted_rand_score(textbook.labels_[::-1], cluster(vectors[::-1], distance).of_article) == 1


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


def test_party_phrases_point_the_way_that_they_were_planted(floor, method):
    congress = party_phrases(*floor, method)
    weights = dict(zip(congress.phrases, congress.weights, strict=True))
    assert weights["live wage"] < 0 < weights["death tax"]
    assert congress.held_out.p_value == 0.001


def test_swapping_the_parties_mirrors_the_weights(floor, method):
    counts, speakers = floor
    swapped = [replace(each, party="RD"[each.party == "R"], nominate=-each.nominate) for each in speakers]
    mirrored = party_phrases(counts, swapped, method).weights
    assert mirrored == pytest.approx(-party_phrases(counts, speakers, method).weights)


def test_shuffled_parties_are_seldom_told_apart(floor, method):
    counts, speakers = floor
    random = np.random.default_rng(0)
    shuffled = ([speakers[at] for at in random.permutation(len(speakers))] for _ in range(60))
    assert sum(party_phrases(counts, each, method).held_out.p_value <= 0.05 for each in shuffled) <= 7


def test_language_finds_the_planted_leans_and_its_parts_add_up(scored_once, floor, method):
    manifest = steps.manifest_of(scored_once, method, PASSING)
    language = steps.language_of(scored_once, method, manifest, party_phrases(*floor, method))
    language = documents.parse(Language, documents.compact(language))
    scores = {name: score for name, score in zip(manifest.outlets, language.scores, strict=True) if not np.isnan(score)}
    assert len(scores) == 12
    assert spearman(scores, LEANS) > 0.9
    assert np.bincount(language.uses.outlet, pull_of_uses(language)) == pytest.approx(np.nan_to_num(language.scores))


def test_an_outlet_with_no_party_phrase_is_not_put_at_zero(floor, method):
    texts = ["living wage law", "death tax grab", "school choice program", "xyzzy plugh"]
    language = language_scores(texts, np.arange(4), np.ones(4, bool), party_phrases(*floor, method), 1)
    assert list(np.isnan(language.scores)) == [False, False, False, True]


def coverage_along(leans, random):
    tilts = random.uniform(-1, 1, 400)
    return correspondence_axes((random.random((len(leans), 400)) < 0.5 + 0.5 * np.outer(leans, tilts)).astype(int), 4)


@pytest.mark.parametrize("sign", [1, -1])
def test_language_gives_the_axes_their_direction(method, sign):
    random, leans = np.random.default_rng(0), np.linspace(-1, 1, 20)
    language = sign * (leans + random.normal(0, 0.3, 20))
    signals = orient(coverage_along(leans, random), language, PARTIES_DIFFER, method).signals
    assert signals.selection_weight > 0.5
    assert np.corrcoef(signals.first_axis, sign * leans)[0, 1] > 0.95
    assert np.corrcoef(signals.score, sign * leans)[0, 1] > np.corrcoef(signals.language, sign * leans)[0, 1]


def test_selection_that_agrees_only_by_chance_seldom_counts(method):
    random = np.random.default_rng(0)
    axes, alone = coverage_along(np.linspace(-1, 1, 12), random), method.with_setting("score", "first_axis")
    languages = random.normal(size=(100, 12))
    assert sum(orient(axes, each, PARTIES_DIFFER, method).signals.selection_weight > 0 for each in languages) <= 10
    assert sum(orient(axes, each, PARTIES_DIFFER, alone).doubt is None for each in languages) <= 10


def test_orientation_is_doubted_when_the_parties_cannot_be_told_apart(method):
    leans = np.linspace(-1, 1, 12)
    axes = coverage_along(leans, np.random.default_rng(0))
    assert orient(axes, leans, PARTIES_DIFFER, method).doubt is None
    assert "held-out members" in orient(axes, leans, replace(PARTIES_DIFFER, p_value=0.2), method).doubt


def test_outlets_that_all_cover_the_same_stories_are_scored_by_language(method):
    language = np.array([-0.5, 0.1, 0.4])
    signals = orient(correspondence_axes(np.ones((3, 9), int), 4), language, PARTIES_DIFFER, method).signals
    assert np.isnan(signals.first_axis).all()
    assert signals.score == pytest.approx(np.tanh(language))
