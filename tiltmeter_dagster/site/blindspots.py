"""Political stories that one side's outlets ran and the others mostly did not."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from tiltmeter_dagster.pipeline.story_facts import Side
from tiltmeter_dagster.site.stories import StoryCoverage

# One outlet's habits are not a side's, and two outlets make a story but not a pattern.
FEWEST_A_SIDE = 2
FEWEST_OUTLETS = 3


@dataclass(frozen=True)
class Blindspot:
    story: StoryCoverage
    ran_by: Side
    share: float


def can_be_judged(story: StoryCoverage) -> bool:
    sides = story.sides
    ran = sum(len(group.ran) for group in sides.values())
    return story.political and ran >= FEWEST_OUTLETS and min(sides["left"].seen, sides["right"].seen) >= FEWEST_A_SIDE


def find_blindspots(stories: Iterable[StoryCoverage], least_share: float) -> list[Blindspot]:
    """A side counts by the share of its outlets that ran the story, so the panel's own imbalance cancels."""
    found = []
    for story in filter(can_be_judged, stories):
        rates = {side: Fraction(len(group.ran), group.seen or 1) for side, group in story.sides.items()}
        for side, rate in rates.items():
            share = float(rate / sum(rates.values()))
            if side != "centre" and share >= least_share and len(story.sides[side].ran) >= FEWEST_A_SIDE:
                found.append(Blindspot(story, side, share))
    return sorted(found, key=lambda each: (-len(each.story.sides[each.ran_by].ran), -each.share, each.story.story))
