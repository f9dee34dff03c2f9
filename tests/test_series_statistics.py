"""Lead-lag, precedence and bursts on invented counts: what is planted is found, and nothing else."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr
from statsmodels.stats.multitest import multipletests
from statsmodels.tsa.stattools import grangercausalitytests
from timelines import DAYS, PERIOD, bursty, measured, outcomes, seen_for, series

from tiltmeter_dagster.analyses.measures.catalogue import bursts, lead_lag, precedence
from tiltmeter_dagster.analyses.measures.over_time import family, granger
from tiltmeter_dagster.core import documents


@pytest.fixture
def dice():
    return np.random.default_rng(1)


def by_week(counts):
    """Each week's articles on its last day."""
    daily = np.zeros((len(counts), DAYS), np.int64)
    daily[:, 6::7] = counts
    return daily


def pair_of(finding):
    return finding.outlet, finding.details["other_outlet"]


def test_the_correction_counts_the_whole_family():
    p_values = [0.001, 0.04, 0.012]
    assert family.q_values(p_values, 10) == pytest.approx(multipletests(p_values + [1] * 7, method="fdr_bh")[1][:3])


@pytest.mark.parametrize("lag", [1, 2, 3])
@pytest.mark.parametrize("order", [1, -1])
def test_a_planted_lead_is_found_once_in_its_direction(dice, lag, order):
    attention = dice.integers(5, 80, 26 + lag)
    weekly = dice.poisson([attention[lag:], attention[:-lag]])
    leads, together, topics = lead_lag.of_series(series(by_week(weekly[::order])))
    (found,) = leads.findings
    assert (pair_of(found), found.details["lag_weeks"]) == (("fictional-0", "fictional-1")[::order], lag)
    assert found.value == pytest.approx(spearmanr(weekly[0, :-lag], weekly[1, lag:])[0], abs=0.02)
    assert "Q = 0.05 over a family of 1 " in leads.note
    assert outcomes(together) == [("none found", 1)]
    assert topics.findings[0].value == 1


def test_a_lead_is_found_in_a_slow_wave(dice):
    attention = 60 + 50 * np.sin(np.arange(28) / 2)
    (found,) = lead_lag.of_series(series(by_week(dice.poisson([attention[2:], attention[:-2]]))))[0].findings
    assert (pair_of(found), found.details["lag_weeks"]) == (("fictional-0", "fictional-1"), 2)


def test_outlets_that_move_together_have_a_lag_of_zero_and_no_leader(dice):
    leads, together, _ = lead_lag.of_series(series(by_week(dice.poisson([dice.integers(5, 80, 26)] * 2))))
    assert outcomes(leads) == [("none found", 1)]
    assert [finding.details["lag_weeks"] for finding in together.findings] == [0]


@pytest.mark.parametrize("cycle", [[10, 60], [10, 30, 90, 50], [10, 40, 90, 20, 70, 55]])
def test_no_pair_leads_and_follows_at_one_lag(dice, cycle):
    """Half a cycle ahead is also half a cycle behind."""
    weekly = dice.poisson([np.resize(cycle, 26), np.resize(np.roll(cycle, len(cycle) // 2), 26)])
    assert outcomes(lead_lag.of_series(series(by_week(weekly)))[0]) == [("none found", 1)]


def test_a_lead_that_fits_no_better_than_none_is_not_claimed(dice):
    attention = dice.integers(5, 80, 27)
    weekly = [attention[1:], attention[1:] * 9 // 10 + attention[:-1]]
    assert not measured(lead_lag.of_series(series(by_week(weekly)))[0])


def test_two_spikes_that_happen_to_be_near_are_no_lead(dice):
    weekly = dice.poisson(10, (2, 26))
    weekly[0, 10] = weekly[1, 12] = 300
    assert not measured(lead_lag.of_series(series(by_week(weekly)))[0])


def test_independent_wandering_series_neither_lead_nor_move_together(dice):
    walks = 200 + dice.normal(0, 8, (40, 26)).cumsum(axis=1)
    leads, together, _ = lead_lag.of_series(series(by_week(walks), bursty(dice, 40)))
    assert outcomes(leads)[0][0] == outcomes(together)[0][0] == "none found"


@pytest.mark.parametrize(("weeks", "outcome"), [(11, "not measured"), (12, "measured")])
def test_lead_lag_needs_twelve_weeks(dice, weeks, outcome):
    attention = dice.permutation(27) + 10
    data = series(by_week([attention[1:], attention[:-1]]), seen=seen_for(7 * weeks))
    assert outcomes(lead_lag.of_series(data)[0]) == [(outcome, weeks)]


def test_a_pair_needs_twelve_weeks_of_its_own(dice):
    seen = np.vstack([seen_for(DAYS), seen_for(7 * 11, 1), seen_for(7 * 12, 1)])
    topics = lead_lag.of_series(series(dice.poisson(3, (4, DAYS)), seen=seen))[-1]
    assert topics.findings[0].details == {"pairs_tested": 3, "pairs_not_measured": 3}


@pytest.mark.parametrize(("missing", "outcome"), [(1, "not measured"), (0, "none found")])
def test_lead_lag_needs_five_articles_a_week(missing, outcome):
    weekly = np.full((2, 26), 5)
    weekly[1, 3] -= missing
    assert lead_lag.of_series(series(by_week(weekly)))[-1].findings[0].outcome == outcome


def test_outages_a_week_apart_are_no_lead(dice):
    seen = np.repeat(~np.isin(np.arange(27), [2, 3, 8, 9, 10, 15, 20, 21]), 7)
    seen = np.array([seen[7:], seen[:-7]])
    data = series(dice.poisson(5, (2, DAYS)) * seen, seen=seen)
    assert outcomes(lead_lag.of_series(data)[0]) == [("none found", 1)]


def test_a_panel_of_two_hundred_gives_counts_and_a_short_list(dice):
    data = series(by_week(dice.poisson([dice.integers(5, 80, 26)] * 200)))
    tables = lead_lag.of_series(data)
    assert "family of 19900 " in tables[1].note
    assert "the strongest 200 of 19900" in tables[1].note
    assert sum(len(documents.compact(table)) for table in tables) < 100_000


def followed(dice, lag=2):
    leader = dice.poisson(np.exp(dice.normal(1.5, 0.8, DAYS + lag)))
    return np.array([leader[lag:], dice.poisson(1 + 1.5 * leader[:-lag])])


@pytest.mark.parametrize("lag", [1, 3, 7])
def test_planted_precedence_is_found_in_one_direction_at_its_lag(dice, lag):
    pairs, topics = precedence.of_series(series(followed(dice, lag)))
    (found,) = pairs.findings
    assert pair_of(found) == ("fictional-0", "fictional-1")
    assert (found.details["lag_days"], found.details["followed_by"], found.details["both_ways"]) == (lag, "more", False)
    assert "Q = 0.05 over a family of 2 " in pairs.note
    assert topics.findings[0].details == {"pairs_tested": 2, "pairs_not_measured": 0}


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_without_holes_the_regression_is_that_of_statsmodels(dice):
    leader, follower = np.sqrt(followed(dice))
    ours = granger.granger(leader, follower)
    own, full, _ = grangercausalitytests(np.column_stack([follower, leader]), [ours.lag])[ours.lag][1]
    assert ours.explained == pytest.approx(1 - full.ssr / own.ssr)


def test_independent_series_yield_no_precedence(dice):
    pairs, _ = precedence.of_series(series(bursty(dice, 14)))
    assert outcomes(pairs) == [("none found", 14 * 13)]


def test_two_spikes_that_happen_to_meet_are_no_precedence(dice):
    counts = dice.poisson(2, (2, DAYS))
    counts[0, 90] = counts[1, 92] = 200
    assert outcomes(precedence.of_series(series(counts))[0]) == [("none found", 2)]


def test_sparse_series_that_happen_never_to_meet_are_no_precedence(dice):
    leader = dice.permutation(DAYS) < 22
    follower = np.isin(np.arange(DAYS), dice.choice(np.flatnonzero(~np.roll(leader, 1)), 22, replace=False))
    assert outcomes(precedence.of_series(series([leader, follower]))[0]) == [("none found", 2)]


def test_weekday_habits_are_no_precedence(dice):
    habits = [np.resize(np.roll([30, 2, 2, 2, 2, 2, 2], day), DAYS) for day in (0, 1)]
    assert outcomes(precedence.of_series(series(dice.poisson(habits)))[0]) == [("none found", 2)]


def test_unseen_days_are_left_out_and_quiet_days_kept(dice):
    outage = np.ones(DAYS + 1, bool)
    for first in range(10, DAYS, 25):
        outage[first : first + 3] = False
    seen = np.array([outage[1:], outage[:-1]])
    counts = dice.poisson(30, (2, DAYS)) * seen
    assert outcomes(precedence.of_series(series(counts, seen=seen))[0]) == [("none found", 2)]
    (quiet,) = measured(precedence.of_series(series(counts))[0])
    assert (pair_of(quiet), quiet.n) == (("fictional-0", "fictional-1"), DAYS)


def test_days_across_a_hole_are_not_neighbours(dice):
    leader, follower = dice.normal(size=(2, DAYS))
    leader[80:100] = follower[80:100] = np.nan
    test = granger.granger(leader, follower)
    assert np.isnan(test.residuals[80 : 100 + test.lag]).all()
    assert np.isfinite(test.residuals[100 + test.lag :]).all()


@pytest.mark.parametrize(("days", "outcome"), [(59, "not measured"), (60, "measured")])
def test_precedence_needs_sixty_days(dice, days, outcome):
    assert outcomes(precedence.of_series(series(followed(dice), seen=seen_for(days)))[0]) == [(outcome, days)]


@pytest.mark.parametrize(("shared", "tested"), [(59, 4), (60, 6)])
def test_a_pair_needs_sixty_days_of_its_own(dice, shared, tested):
    seen = np.vstack([seen_for(DAYS, 1), seen_for(100, 1), ~seen_for(100 - shared, 1)])
    topics = precedence.of_series(series(dice.poisson(3, (3, DAYS)), seen=seen))[-1]
    assert topics.findings[0].details == {"pairs_tested": tested, "pairs_not_measured": 6 - tested}


@pytest.mark.parametrize(("days", "outcome"), [(19, "not measured"), (20, "none found")])
def test_precedence_needs_twenty_days_with_an_article(dice, days, outcome):
    counts = [dice.poisson(3, DAYS), dice.permutation(DAYS) < days]
    assert precedence.of_series(series(counts))[-1].findings[0].outcome == outcome


def test_scattered_days_are_not_measured(dice):
    data = series(followed(dice), seen=np.tile(np.arange(DAYS) % 2 == 0, (2, 1)))
    assert outcomes(precedence.of_series(data)[-1]) == [("not measured", 91)]


def test_only_the_busiest_outlets_are_tested_and_the_rest_are_counted(dice, monkeypatch):
    monkeypatch.setattr(precedence, "MOST_OUTLETS_A_TOPIC", 2)
    pairs, topics = precedence.of_series(series(np.vstack([dice.poisson(1, DAYS), followed(dice)])))
    assert [pair_of(finding) for finding in pairs.findings] == [("fictional-1", "fictional-2")]
    assert topics.findings[0].details == {"pairs_tested": 2, "pairs_not_measured": 4}


def test_constant_and_identical_series_yield_nothing(dice):
    same = dice.poisson(4, DAYS)
    data = series([np.ones(DAYS), np.full(DAYS, 2), same, same])
    assert outcomes(precedence.of_series(data)[0]) == [("none found", 12)]
    assert not measured(lead_lag.of_series(data)[0])


@pytest.mark.parametrize("fault", ["", "Jarque–Bera", "Ljung–Box", "unit root"])
def test_a_failed_diagnostic_is_reported_as_failed(dice, fault):
    signal, noise = dice.normal(size=(2, DAYS))
    faults = {"Jarque–Bera": 9 * (np.arange(DAYS) == 90), "Ljung–Box": np.resize(dice.normal(size=11), DAYS)}
    added = faults.get(fault, np.linspace(0, 80, DAYS) * (fault == "unit root"))
    roots = 20 + np.array([signal, 2 * np.roll(signal, 1) + noise / 2 + added])
    found = precedence.of_series(series(roots**2))[0].findings[0]
    assert pair_of(found) == ("fictional-0", "fictional-1")
    assert fault in found.details["diagnostics"]
    assert (found.details["diagnostics"] == "passed") == (not fault)
    assert found.subject.endswith("(failed diagnostics)") == bool(fault)
    assert {"leader_unit_root_p", "follower_unit_root_p", "ljung_box_p", "jarque_bera_p"} <= found.details.keys()


def test_a_planted_burst_is_found_with_its_dates(dice):
    rate = np.full((3, DAYS), 2)
    rate[:, 70:84], rate[:, 75] = 8, 30
    found, topics = bursts.of_series(series(dice.poisson(rate), dice.poisson(2, (3, DAYS))))
    (burst,) = found.findings
    days = [burst.details[name] for name in ("first_day", "last_day", "busiest_day")]
    assert (burst.details["topic"], days) == ("topic 0", [str(PERIOD.days[at]) for at in (70, 83, 75)])
    assert burst.value > 2
    assert f"Q = 0.05 over a family of {2 * 26 * 27 // 2} " in found.note
    assert [topic.details["bursts"] for topic in topics.findings] == [1, 0]


def test_a_steady_rate_does_not_burst(dice):
    single = [dice.poisson(rate, (3, DAYS)) for rate in (0.05, 0.3, 1, 5, 20) * 4]
    in_stories = [dice.poisson(1, (3, DAYS)) * 25 for _ in range(10)]
    for topics in (single, in_stories):
        assert bursts.of_series(series(*topics, other_articles=500))[0].findings[0].outcome == "none found"


def test_a_steady_share_of_more_news_does_not_burst(dice):
    volume = np.where((np.arange(DAYS) > 60) & (np.arange(DAYS) < 90), 5, 1) * np.ones((3, 1), int)
    assert not measured(bursts.of_series(series(dice.poisson(4 * volume), other_articles=40 * volume))[0])


def test_a_specialist_outlet_that_is_seen_for_a_while_makes_no_burst(dice):
    seen = np.vstack([seen_for(DAYS), seen_for(28, 1)])
    data = series(dice.poisson([[1], [1], [40]], (3, DAYS)) * seen, seen=seen)
    assert not measured(bursts.of_series(data)[0])


@pytest.mark.parametrize(("weeks", "outcome"), [(7, "not measured"), (8, "measured")])
def test_bursts_need_eight_weeks(dice, weeks, outcome):
    rate = np.full((2, DAYS), 3)
    rate[:, -21:-14] = 30
    assert outcomes(bursts.of_series(series(dice.poisson(rate), seen=seen_for(7 * weeks)))[0]) == [(outcome, weeks)]


@pytest.mark.parametrize("measure", [bursts, lead_lag, precedence])
def test_without_topics_nothing_is_measured(measure):
    (table,) = measure.of_series(replace(series(np.zeros((2, DAYS))), find_topics=list))
    assert [(finding.outcome, finding.reason) for finding in table.findings] == [("not measured", family.NO_TOPICS)]
