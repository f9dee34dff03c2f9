"""The measures of stories and outlets: each floor from both sides, and each "broken if" case."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented_events import with_events
from newsroom import MIDNIGHT, Piece, window_of

from tiltmeter_dagster.analyses.measures.catalogue import (
    blindspot_rate,
    concentration,
    first_report,
    lifespan,
    news_and_opinion,
    polarisation,
)
from tiltmeter_dagster.events.document import Event


def table(measure, data, by=None):
    return next(each for each in measure.of_window(data) if by in (None, each.by))


def only(measure, data, by=None):
    [finding] = table(measure, data, by).findings
    return finding


def of(subject, measure, data, by=None):
    return next(finding for finding in table(measure, data, by).findings if finding.subject == subject)


def answer(finding):
    assert (finding.outcome == "not measured") == (finding.value is None) == bool(finding.reason)
    return finding.value, finding.n


@pytest.mark.parametrize(
    ("outlets", "expected"), [("abcdefghij", (0.1, 10)), ("abcdefghi", (None, 9)), ("aaaaaaaaab", (0.82, 10))]
)
def test_concentration_of_ten_equal_outlets_is_a_tenth_and_nine_articles_are_too_few(outlets, expected):
    assert answer(only(concentration, window_of([list(map(Piece, outlets))]))) == expected


def test_outlets_of_one_owner_count_as_one_and_those_without_one_by_themselves():
    story = list(map(Piece, "abcdefghij"))
    owners = {outlet: {"owner": "Gull Group"} for outlet in "abcd"} | {"e": {"owner": "gull  group"}}
    assert answer(only(concentration, window_of([story], panel=owners), "story and owner")) == (0.3, 10)
    assert table(concentration, window_of([story]), "story and owner").reason == "the panel names no owners"


def test_small_stories_share_a_row_for_each_count():
    findings = table(concentration, window_of([list(map(Piece, each)) for each in ("ab", "abc", "bc")])).findings
    assert [(each.story, each.n, each.details) for each in findings] == [(1, 3, {}), (None, 2, {"stories": 2})]


@pytest.mark.parametrize("measure", [concentration, lifespan, polarisation])
def test_a_window_without_stories_is_not_measured(measure):
    assert "no two outlets" in table(measure, window_of([], alone=[Piece("a")])).reason


def polarised(scores, outlets="abcdefg"):
    return only(polarisation, window_of([[Piece(o, score=s) for o, s in zip(outlets, scores, strict=False)]]))


@pytest.mark.parametrize("scores", [[0.3] * 6, [0.1 + 0.2] * 3 + [0.3] * 3, [0.3001] * 3 + [0.3] * 3])
def test_identical_scores_do_not_look_polarised(scores):
    found = polarised(scores)
    assert found.value == pytest.approx(0, abs=1e-3)
    assert (found.details["widest_gap_share"], found.details["two_camps"]) == (0, False)


@pytest.mark.parametrize(
    ("scores", "gap", "camps"),
    [
        ([-0.5, -0.4, 0.3, 0.4, 0.5], 0.7, True),
        ([-0.5, 0.2, 0.3, 0.4, 0.5], 0.7, False),
        ([-0.5, -0.4, -0.3, -0.2, 0.5], 0.7, False),
        ([-0.5, -0.3, 0.2, 0.4, 0.5], 0.5, False),
    ],
)
def test_two_camps_need_a_gap_above_half_and_two_articles_a_side(scores, gap, camps):
    details = polarised(scores).details
    assert (details["widest_gap_share"], details["two_camps"]) == (gap, camps)


def test_polarisation_needs_five_scored_articles_of_three_outlets():
    scores = [-0.5, -0.5, 0, 0.5, 0.5]
    assert answer(polarised(scores, "aabbc")) == (0.5, 5)
    assert answer(polarised([*scores[:4], float("nan")])) == (None, 4)
    assert answer(polarised([*scores, float("nan")], "aabbbc")) == (None, 5)


def wide_events(count, ran_by_x, *more, search=None, **options):
    """One an hour, from three outlets."""
    stories = [[Piece(outlet, hour) for outlet in "abc" + "x" * (hour in ran_by_x)] for hour in range(count)]
    return with_events(window_of([*stories, *more], **options), search)


@pytest.mark.parametrize(("count", "expected"), [(20, (0.75, 20)), (19, (None, 19))])
def test_a_blindspot_rate_needs_twenty_widely_covered_events(count, expected):
    narrow = [Piece("a"), Piece("b"), Piece("x")]
    assert answer(of("x", blindspot_rate, wide_events(count, range(5), narrow, unseen={}))) == expected


def test_an_outlet_that_ran_something_related_each_time_has_a_rate_of_zero():
    data = wide_events(20, [0], search=lambda _, found: replace(found, absent={}, related=found.absent), unseen={})
    assert answer(of("x", blindspot_rate, data)) == (0, 20)


@pytest.mark.parametrize(
    ("ran", "unseen", "why"),
    [
        ([], {}, "none of its articles"),
        ([], None, "none of its articles"),
        ([0], {"x": (0.34, [(100, 300)])}, "could not see it for 34%"),
        ([0, 59], None, "only 2 of its articles"),
        (range(25), None, "could not see it for 59%"),
    ],
)
def test_an_outlet_we_could_not_see_gets_no_rate(ran, unseen, why):
    data = wide_events(60, ran, panel={"x": {"owner_type": "trust"}}, unseen=unseen, sides={"x": "left"})
    data = replace(data, min_articles=20)
    assert why in of("x", blindspot_rate, data).reason
    assert (
        answer(only(blindspot_rate, data, "side")) == answer(only(blindspot_rate, data, "type of owner")) == (None, 0)
    )


def test_an_event_that_an_outlet_could_not_be_expected_to_run_counts_neither_way():
    def search(number, found):
        return found if number < 20 else replace(found, expected=[], absent={})

    data = wide_events(40, range(10, 30), search=search, unseen={})
    assert answer(of("x", blindspot_rate, data)) == (0.5, 20)


@pytest.mark.parametrize(("count", "expected"), [(20, (0.75, 20)), (19, (None, 19))])
def test_sides_and_types_of_owner_pool_their_outlets_and_no_clear_lean_is_no_side(count, expected):
    panel = {"x": {"owner_type": "Trust"}, "y": {"owner_type": "trust"}}
    sides = {"x": "left", "y": "left", "a": "centre"}
    data = wide_events(count, range(10), alone=[Piece("y")], panel=panel, unseen={}, sides=sides)
    assert answer(only(blindspot_rate, data, "side")) == answer(only(blindspot_rate, data, "type of owner")) == expected


def test_without_lean_only_the_table_by_side_is_missing():
    data = wide_events(20, range(10), panel={"x": {"owner_type": "trust"}}, unseen={})
    tables = blindspot_rate.of_window(replace(data, lean=None, why_no_lean="withheld"))
    assert [(bool(each.findings), each.reason) for each in tables] == [(True, None), (False, "withheld"), (True, None)]


def test_the_measures_take_an_event_whole_and_name_its_largest_story():
    first, later = [Piece("a", 0), Piece("b", 1)], [Piece(outlet, 30 + hour) for hour, outlet in enumerate("cdefghij")]
    data = with_events(window_of([first, later], unseen={}))
    data = replace(data, events=replace(data.events, events=[Event(list(range(10)), True)]))
    whole = only(lifespan, data, "event")
    assert (answer(whole), whole.story, answer(table(lifespan, data, "story").findings[0])) == ((32, 10), 1, (3, 8))
    assert answer(only(concentration, data, "event")) == (0.1, 10)
    assert "a leader in 1 of 1 events" in table(first_report, data).note


def lived(hours):
    return only(lifespan, window_of([[Piece("ab"[number % 2], hour) for number, hour in enumerate(hours)]]))


def test_lifespan_needs_six_articles():
    found = lived([30, 1, 2, 4, 7, 11])
    assert (*answer(found), found.details["span_hours"]) == (3, 6, 29)
    assert answer(lived([1, 2, 4, 7, 11])) == (None, 5)


TIMES = st.tuples(st.none() | st.floats(0, 300) | st.sampled_from([MIDNIGHT, MIDNIGHT + 24]), st.floats(0, 300))


@given(st.lists(TIMES, min_size=6, max_size=12))
def test_half_life_never_exceeds_span(times):
    found = only(lifespan, window_of([[Piece("ab"[number % 2], *each) for number, each in enumerate(times)]]))
    assert "cannot tell" in found.reason if found.value is None else 0 <= found.value <= found.details["span_hours"]


def test_one_bare_date_is_no_lifespan_of_zero():
    assert answer(lived([MIDNIGHT] * 6)) == (None, 6)
    assert lived([MIDNIGHT] * 2 + [MIDNIGHT + 24] * 4).details["resolution_hours"] == 24


def races(count, first, second, every=25):
    """Each outlet's time of publication and of sighting, counted from the start of each story."""

    def piece(outlet, start, hour, seen=None):
        return Piece(outlet, None if hour is None else start + hour, None if seen is None else start + seen)

    return [[piece("a", start, *first), piece("b", start, *second)] for start in range(0, count * every, every)]


def led(stories, **options):
    data = window_of(stories, **{"unseen": {}} | options)
    return {
        each.outlet: (*answer(each), each.details.get("median_lead_hours"))
        for each in table(first_report, data).findings
    }


def test_first_report_needs_ten_stories_and_never_leading_is_zero():
    assert led(races(10, [0], [1.5])) == {"a": (10, 10, 1.5), "b": (0, 10, None)}
    assert led(races(9, [0], [1.5])) == {"a": (None, 9, None), "b": (None, 9, None)}


def test_the_publishers_time_counts_and_not_who_was_polled_first():
    assert led(races(10, [1, 2], [0.5, 2.1]))["b"] == (10, 10, 0.5)


@pytest.mark.parametrize(
    ("first", "second", "every"),
    [
        pytest.param([None, 1], [None, 1.2], 25, id="one round of polling"),
        pytest.param([1, 1.2], [None, 1.2], 25, id="one has no time"),
        pytest.param([5, 1], [6, 1.2], 25, id="times in the future"),
        pytest.param([-9000, 1], [0.5, 1], 25, id="an absurd date"),
        pytest.param([1], [1.01], 25, id="the same minute"),
        pytest.param([MIDNIGHT], [MIDNIGHT], 24, id="bare dates"),
        pytest.param([MIDNIGHT + 4], [MIDNIGHT + 12], 24, id="each stamps its own time of day"),
    ],
)
def test_no_lead_comes_from_our_polling_order_or_from_a_placeholder(first, second, every):
    assert led(races(12, first, second, every)) == {"a": (None, 0, None), "b": (None, 0, None)}


def test_an_untimed_article_came_out_after_the_round_before():
    same_round = [Piece("b", None, start + 4.9) for start in range(0, 250, 25)]
    round_before = [Piece("b", None, start + 3) for start in range(0, 250, 25)]
    assert led(races(10, [1], [None, 5]), alone=same_round + round_before)["a"] == (10, 10, 2)


def test_bare_dates_lead_by_whole_days_between_and_allow_for_time_zones():
    assert led(races(10, [MIDNIGHT], [MIDNIGHT + 48], 24))["a"] == (10, 10, 24)
    next_morning = [[Piece("a", MIDNIGHT + 24 * day), Piece("b", 24 * day + 25 + day / 10)] for day in range(10)]
    assert led(next_morning)["a"] == (None, 0, None)


def test_a_slow_clock_wins_no_lead():
    assert led(races(20, [-5, 0.1], [-1, -0.9]))["a"] == (None, 0, None)
    assert led(races(20, [-5, 0.1], [2.1, 2.2]))["a"] == (20, 20, 2)


def test_nobody_leads_an_outlet_that_we_could_not_see():
    assert led(races(11, [0], [2]), unseen={"b": (0.01, [(-1, 1)])})["a"] == (10, 10, 2)


@given(st.lists(st.lists(TIMES, min_size=2, max_size=3), min_size=25, max_size=30))
def test_no_lead_is_negative(stories):
    pieces = [[Piece(outlet, *times) for outlet, times in zip("aba", story, strict=False)] for story in stories]
    found = led(pieces).values()
    assert all(lead is None or lead >= 0 for _, _, lead in found)
    assert sum(value or 0 for value, _, _ in found) <= len(stories)


@pytest.mark.parametrize(
    ("path", "categories", "expected"),
    [
        ("/Opinion/2024/dredging", (), True),
        ("/blogs/op-ed/dredging/", (), True),
        ("/dredging", ("Ports", "Opinion > Guest essays"), True),
        ("/dredging", ("Editorials",), True),
        ("/dredging", (), False),
        ("/politics/opinion", (), False),
        ("/politics/court-opinion-on-dredging/", (), False),
        ("/public-opinion/dredging?from=/opinion/", (), False),
        ("/analysis/dredging", ("Polls and Public Opinion", "Editorial independence"), False),
    ],
)
def test_an_unmarked_article_is_never_guessed_to_be_opinion(path, categories, expected):
    assert news_and_opinion.is_opinion(f"https://gull.example{path}", categories) is expected


@pytest.mark.parametrize(
    ("news", "opinion", "expected"), [(25, 25, [(0.1, 25), (0.6, 25)]), (24, 25, [(None, 24)]), (25, 24, [(None, 24)])]
)
def test_news_and_opinion_need_twenty_five_scored_articles_each(news, opinion, expected):
    pieces = [Piece("a", score=0.1)] * news + [Piece("a", score=0.6, path="/opinion/1")] * (opinion - 1)
    pieces += [Piece("a", score=0.6, categories=("Opinion",)), Piece("a"), Piece("a", path="/opinion/unscored")]
    assert list(map(answer, table(news_and_opinion, window_of([], alone=pieces)).findings)) == expected
