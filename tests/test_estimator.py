"""The estimator and its intervals, on simulated worlds whose true scores are known."""

from dataclasses import replace

import numpy as np
import pytest
import trials
from simulation import World, true_scores

from tiltmeter_dagster.lean.bootstrap import bootstrap_intervals
from tiltmeter_dagster.lean.language import pull_of_uses
from tiltmeter_dagster.lean.scale import Leans
from tiltmeter_dagster.lean.weights import PhraseModel
from tiltmeter_dagster.pipeline import steps

POSITIONS = np.linspace(-0.8, 0.8, 16)
VOLUMES = np.resize([0.15, 0.55, 0.3, 0.15, 0.3], 16)


@pytest.fixture(scope="module")
def quick(method):
    return method.with_setting("bootstrap_rounds", 200)


@pytest.fixture(scope="module")
def measured(quick):
    return World(0).window(quick, POSITIONS, VOLUMES)


def test_95_percent_intervals_cover_the_planted_truth_92_to_98_percent_of_the_time(quick):
    truth, covered = true_scores(POSITIONS), []
    for seed in range(50):
        intervals = World(seed).window(quick, POSITIONS, VOLUMES)[steps.bootstrap_cis]
        covered.append((intervals.low <= truth) & (truth <= intervals.high))
    print(f"covered {np.mean(covered):.3f} of {np.size(covered)}")
    assert 0.92 <= np.mean(covered) <= 0.98


def test_with_few_members_and_many_stories_only_the_weights_uncertainty_keeps_intervals_honest(quick):
    truth, covered = true_scores(POSITIONS[::5]), {1: [], 0: []}
    for seed in range(12):
        found = World(seed, members=60).window(quick, POSITIONS[::5], [0.6] * 4, stories=1500)
        signals = found.value("signals")
        without = signals | {"language": replace(signals["language"], errors=None)}
        for carried, hits in covered.items():
            intervals = bootstrap_intervals(signals if carried else without, trials.scores(found), quick)
            hits.append((intervals.low <= truth) & (truth <= intervals.high))
    print({carried: np.mean(hits) for carried, hits in covered.items()})
    assert np.mean(covered[0]) < 0.8 < 0.88 < np.mean(covered[1])


def test_a_small_outlet_and_a_busy_one_with_the_same_lean_score_the_same(quick):
    positions, volumes = np.repeat([-0.6, 0.6], 6), np.resize([0.08, 0.6], 12)
    language = np.array(
        [World(seed).window(quick, positions, volumes)[steps.orientation].signals["language"] for seed in range(20)]
    )
    outward = language * np.sign(positions)
    assert np.nanmean(outward[:, ::2]) == pytest.approx(0.5, abs=0.06)
    assert np.nanmean(outward[:, 1::2]) == pytest.approx(0.5, abs=0.06)


def test_a_one_sided_panel_is_not_centred_and_a_new_outlet_barely_moves_the_rest(quick, measured):
    right_only = World(0).window(quick, np.linspace(0.4, 0.8, 8), [0.4] * 8)
    assert trials.scores(right_only).mean() == pytest.approx(true_scores([0.6])[0], abs=0.12)
    assert max(trials.moves_when_an_outlet_joins(measured)) < 0.05


def test_the_parties_average_members_sit_at_a_half(measured):
    leans = measured[steps.party_phrases].member_leans
    assert np.tanh([leans[::2].mean(), leans[1::2].mean()]) == pytest.approx([-0.5, 0.5], abs=0.04)


def test_parties_that_speak_alike_look_far_apart_in_sample_and_not_when_left_out(quick):
    alike = World(0, partisanship=0).window(quick, POSITIONS, VOLUMES)
    model = PhraseModel(alike[steps.member_phrases], quick)
    in_sample = model.scores(model.weights(np.ones(len(model.fold), bool)))
    gaps = [
        scores[1::2].mean() - scores[::2].mean() for scores in (in_sample, alike[steps.party_phrases].held_out_scores)
    ]
    assert abs(gaps[1]) < gaps[0] / 5
    assert "held-out members" in alike[steps.orientation].doubt


def test_swapping_the_parties_mirrors_the_scores(measured):
    assert trials.mirror_correlation(measured) == pytest.approx(-1)


def test_shuffled_parties_are_seldom_called_reliable(quick):
    assert trials.reliable_with_parties_shuffled(World(1).window(quick, POSITIONS[::4], [0.3] * 4, 100), 200) <= 16


def test_shuffled_articles_seldom_set_an_outlet_apart(measured):
    assert trials.apart_with_articles_shuffled(measured, 15).mean() <= 0.05


def test_one_stuffed_story_cannot_move_an_outlet_past_the_limit(measured):
    found, own = measured[steps.article_phrases], measured[steps.party_phrases].leans.own
    story = measured[steps.story_clusters].of_article[0]
    articles = np.flatnonzero(
        (measured[steps.story_clusters].of_article == story)
        & (measured[steps.snapshot_manifest].outlet_of_article() == 0)
    )
    slogans = np.argsort(own)[-100:]
    added = {"article": np.full(100, articles[0]), "phrase": slogans, "depth": np.zeros(100, int)}
    stuffed = replace(found, **{name: np.concatenate([getattr(found, name), more]) for name, more in added.items()})

    def move(method):
        before, after = (
            trials.rescored(measured, method=method, article_phrases=each)[steps.language_scores]
            for each in (found, stuffed)
        )
        assert after.estimate.share.max() < 0.1001
        return after.scores[0] - before.scores[0]

    assert move(measured.method) < 1.5 * measured.method.max_story_pull
    assert move(measured.method.with_setting("max_story_pull", 100)) > 3 * measured.method.max_story_pull


def test_one_talkative_member_cannot_move_an_outlet(measured):
    counts = measured[steps.member_phrases]
    louder = replace(counts, speeches=counts.speeches * np.where(counts.users == 0, 1000, 1))
    moved = trials.scores(trials.rescored(measured, member_phrases=louder)) - trials.scores(measured)
    assert np.abs(moved).max() < 0.05


def test_subjects_that_pull_one_way_in_congress_do_not_put_the_press_on_that_side(measured):
    leans = measured[steps.party_phrases].leans
    lopsided = Leans(
        np.where(leans.own < 0, 2 * leans.own, leans.own / 2), 2 * leans.subject_left, leans.subject_right / 2
    )
    again = trials.rescored(measured, party_phrases=replace(measured[steps.party_phrases], leans=lopsided))
    assert trials.scores(again) == pytest.approx(trials.scores(measured))


def test_an_outlets_parts_add_up_and_one_with_too_little_politics_is_not_put_at_zero(measured):
    uses, outlet = measured[steps.language_scores].uses, measured[steps.snapshot_manifest].outlet_of_article()
    pulls = pull_of_uses(measured[steps.language_scores])
    assert np.bincount(outlet[uses.article], pulls) == pytest.approx(measured[steps.language_scores].scores)
    for political, measurable in ((9, False), (10, True)):
        long_openings = 1000 * ((outlet == 0) & (np.arange(len(outlet)) >= political))
        thin = trials.rescored(
            measured, article_phrases=replace(measured[steps.article_phrases], opening_pairs=long_openings)
        )
        assert np.isnan(trials.scores(thin)[0]) != measurable
