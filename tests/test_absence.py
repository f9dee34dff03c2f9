"""When an outlet may be called absent from an event: each condition from both sides."""

import pytest
from invented_events import BREAKS, searched
from newsroom import Piece, window_of

HOUR = 3600


def said_of_x(search):
    return [kind for kind in ("related", "absent", "unseen") if "x" in getattr(search, kind)]


def test_an_outlet_that_was_seen_and_ran_nothing_related_is_absent_with_its_nearest_article():
    search = searched(("x", BREAKS, 0.3, 0, None), ("x", BREAKS, 0.4, 0, None))
    assert (search.absent["x"], search.expected, search.related) == (4, [*"abcdx"], {})
    assert sorted(search.absent) == ["d", "x"]


@pytest.mark.parametrize(("meaning", "said"), [(0.57, "absent"), (0.59, "related")])
@pytest.mark.parametrize("hour", [0, BREAKS, 240])
def test_a_like_article_on_any_day_is_related(meaning, hour, said):
    assert said_of_x(searched(("x", hour, meaning, 0, None))) == [said]


@pytest.mark.parametrize(("group", "said"), [(None, "absent"), ("another angle", "related")])
def test_an_article_is_related_through_its_own_event(group, said):
    others = [(outlet, BREAKS, 0.55, 0, group) for outlet in "abc"]
    assert said_of_x(searched(("x", BREAKS, 0.2, 0, group), *others)) == [said]


@pytest.mark.parametrize(("other_uses", "said"), [(4, "related"), (5, "absent")])
def test_one_use_of_a_name_that_is_mostly_the_events_is_related(other_uses, said):
    elsewhere = [("a", 0, 0, 0.05, None)] * other_uses
    assert said_of_x(searched(("x", BREAKS, 0, 0.05, None), *elsewhere)) == [said]


@pytest.mark.parametrize(
    ("spell", "said"),
    [((-40, -25), "absent"), ((-24, -23), "unseen"), ((47, 48), "unseen"), ((90, 91), "unseen"), ((97, 99), "absent")],
)
def test_an_outlet_must_be_seen_from_a_day_before_the_event_to_a_day_after_it(spell, said):
    unseen = {"x": (0.1, [tuple(BREAKS + hour for hour in spell)])}
    assert said_of_x(searched(unseen=unseen, hours=(BREAKS, BREAKS, BREAKS + 72))) == [said]


@pytest.mark.parametrize(("hour", "said"), [(23, "unseen"), (25, "absent"), (191, "absent"), (193, "unseen")])
def test_nobody_is_absent_from_what_broke_at_an_end_of_the_window(hour, said):
    assert said_of_x(searched(unseen={}, hours=(hour,) * 3)) == [said]


@pytest.mark.parametrize(("usual", "said"), [(0.1, ["absent"]), (0.0, [])])
def test_the_silence_of_an_outlet_with_another_beat_is_no_absence(usual, said):
    assert said_of_x(searched(daily={"x": usual})) == said


@pytest.mark.parametrize(("own", "others", "said"), [(3, 0, ["absent"]), (2, 0, []), (3, 16, ["absent"]), (3, 17, [])])
def test_the_silence_of_a_small_outlet_is_no_absence(own, others, said):
    pieces = [("x", BREAKS, 0.1, 0, None)] * own + [("a", BREAKS, 0.1, 0, None)] * others
    assert said_of_x(searched(*pieces, daily={"x": None}, unseen={})) == said


@pytest.mark.parametrize(
    ("hours", "covered"),
    [
        (range(300), True),
        (range(110, 300), False),
        (range(110), False),
        ([*range(100), *range(180, 300)], False),
        ([*range(100), *range(160, 300)], True),
    ],
)
def test_an_archives_late_start_early_stop_or_long_silence_is_a_gap_and_a_weekend_is_not(hours, covered):
    data = window_of([], alone=[Piece("a", 105), *(Piece("x", hour) for hour in hours)])
    start = data.manifest.seen_at()[0]
    assert data.sight["x"].covers(start, start + 10 * HOUR) == covered
