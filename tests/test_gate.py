from dataclasses import replace

import pytest
from fiction import PASSING

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.references import References
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.release.drafts import read_draft
from tiltmeter_dagster.validation.gate import judge


@pytest.fixture
def verdict(scored_once):
    """Judges a panel whose outlets score in the order of their numbers."""
    draft = read_draft(scored_once, PASSING)[0]

    def build(allsides, adfontes, size=20, unscored=0, verified=True, reliable=True, peek=False):
        scores = [None if number < unscored else number / 100 for number in range(size)]
        ratings = replace(
            draft,
            outlets=[replace(draft.outlets[0], outlet=f"o{n}", score=score) for n, score in enumerate(scores)],
            orientation=replace(draft.orientation, reliable=reliable),
        )
        source = {"retrieved": "2024-01-01", "source": "fictional", "verified": verified}
        values = [
            {"outlet": f"o{number}", "rater": rater, "value": value / 100} | source
            for rater, ranks in (("allsides", allsides), ("adfontes", adfontes))
            for number, value in enumerate(ranks)
        ]
        return judge(documents.readable(ratings), References(version=1, ratings=values), peek=peek)

    return build


AGREE = range(20)


def test_agreement_with_both_passes(verdict):
    result = verdict(AGREE, AGREE)
    assert result.passed
    assert [(rater.rho, rater.n) for rater in result.raters] == [(1, 20), (1, 20)]


def test_one_rater_is_not_enough_and_the_failure_is_explained(verdict):
    result = verdict(AGREE, AGREE[::-1])
    assert not result.passed
    assert "Ad Fontes: ρ = -1.000 over 20 outlets" in result.reasons[0]
    assert "change the method" in result.explanation()


def test_the_threshold_is_exactly_seven_tenths(verdict):
    # Over 11 outlets, squared rank differences of 66 give ρ = 0.7, and of 68 give 0.691.
    at, under = [4, 1, 2, 3, 0, 9, 7, 6, 8, 5, 10], [4, 2, 1, 3, 0, 9, 7, 6, 8, 5, 10]
    assert verdict(at, at, size=11).passed
    assert not verdict(at, under, size=11).passed


@pytest.mark.parametrize(
    ("rated", "unscored", "passed"),
    [(18, 0, True), (17, 0, False), (20, 2, True), (20, 3, False), (19, 2, False)],
)
def test_nine_tenths_of_the_panel_must_be_compared(verdict, rated, unscored, passed):
    assert verdict(AGREE, range(rated), unscored=unscored).passed == passed


@pytest.mark.parametrize(("size", "passed"), [(10, True), (9, False)])
def test_ten_outlets_must_be_compared(verdict, size, passed):
    assert verdict(AGREE, AGREE, size=size).passed == passed


@pytest.mark.parametrize("flaw", [{"verified": False}, {"reliable": False}, {"peek": True}])
def test_perfect_agreement_does_not_make_up_for(verdict, flaw):
    assert not verdict(AGREE, AGREE, **flaw).passed


@pytest.mark.parametrize("values", [[], [1] * 20])
def test_a_missing_or_constant_rater_fails_without_a_figure(verdict, values):
    result = verdict(values, AGREE)
    assert (result.passed, result.raters[0].rho) == (False, None)


def test_tied_ranks_are_averaged():
    ours, theirs = dict(enumerate([1, 2, 3, 4])), dict(enumerate([0, 0, 1, 1]))
    assert spearman(ours, theirs) == pytest.approx(2 / 5**0.5)
