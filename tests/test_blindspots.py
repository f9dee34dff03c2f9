"""The test for blindspots, on invented panels."""

import random
from dataclasses import replace

import pytest
from invented_events import with_events
from newsroom import Piece, window_of

from tiltmeter_dagster.events.blindspots import find_blindspots

LEFT, RIGHT = [f"left{n}" for n in range(9)], [f"right{n}" for n in range(6)]
SIDES = dict.fromkeys(LEFT, "left") | dict.fromkeys(RIGHT, "right") | {"unclear": "centre"}


def blindspots(*events, sides=SIDES, share=0.7, search=None, volume=None):
    """Each event is the outlets of its articles. Every outlet has ten more, or what `volume` gives."""
    alone = [Piece(outlet) for outlet in SIDES for _ in range((volume or {}).get(outlet, 10))]
    data = with_events(window_of([list(map(Piece, event)) for event in events], alone=alone), search)
    return {each.event: each.ran_by for each in find_blindspots(data.events, data.manifest, sides, share)}


def test_a_side_is_held_to_what_its_volume_predicts():
    assert blindspots([*LEFT[:6], *RIGHT[:4]], RIGHT) == {1: "right"}
    assert blindspots(LEFT) == {0: "left"}
    assert blindspots(LEFT, volume=dict.fromkeys(LEFT, 100)) == {}


@pytest.mark.parametrize(("outlets", "found"), [(2, {}), (3, {0: "right"})])
def test_it_takes_three_outlets_of_the_side_however_much_they_write(outlets, found):
    sides = SIDES | dict.fromkeys(RIGHT[3:], "centre")
    assert blindspots([*RIGHT[:outlets], "unclear"] * 9, sides=sides) == found


def test_one_outlets_campaign_counts_for_three_articles():
    assert blindspots([*RIGHT * 3, "left0"]) == blindspots([*RIGHT * 3, *["left0"] * 40]) == {0: "right"}


@pytest.mark.parametrize("kind", ["related", "unseen", "expected"])
def test_it_takes_two_absences_on_the_other_side(kind):
    def search(_, found):
        return replace(found, **{kind: found.absent}, absent={"left0": 0})

    assert blindspots(RIGHT, search=search) == {}


def test_a_side_whose_largest_outlet_ran_it_or_something_related_has_not_missed_it():
    def related(_, found):
        return replace(found, related={"left0": found.absent.pop("left0")})

    large = {"left0": 200}
    assert blindspots([*RIGHT * 3, "left1"], volume=large) == {0: "right"}
    assert blindspots([*RIGHT * 3, "left0"], volume=large) == blindspots(RIGHT * 3, volume=large, search=related) == {}
    assert blindspots([*RIGHT * 3, "left0"], volume=large, share=0.55) == {0: "right"}


def test_coverage_that_ignores_sides_seldom_gives_a_blindspot_and_hides_no_real_one():
    dice = random.Random(0)

    def by_chance():
        return [dice.sample(list(SIDES), dice.randint(3, 6)) * dice.randint(1, 3) for _ in range(60)]

    assert sum(bool(blindspots(*by_chance())) for _ in range(100)) <= 5
    assert blindspots(RIGHT * 3, *by_chance()) == {0: "right"}
