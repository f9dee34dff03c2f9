"""A score as a sum that a reader can check."""

import math
from dataclasses import dataclass

from tiltmeter_dagster.pipeline.evidence import OutletEvidence, StoryEvidence

_UNIT = 1000
_OTHERS = {
    "covered_leftward": "All other shared stories that pulled it left",
    "covered_rightward": "All other shared stories that pulled it right",
    "covered_alone": "Its articles that are in no shared story",
    "not_covered": "All other stories, in which none of its articles was grouped",
    "start": "The panel's average, from which the choice of stories is measured",
}


@dataclass(frozen=True)
class Part:
    what: StoryEvidence | str
    value: float


def parts_of(found: OutletEvidence, score: float) -> list[Part]:
    """To three decimals, rounded together so that they give the score's three exactly."""
    shown = sorted([*found.stories, *found.skipped], key=lambda story: story.part or 0)
    parts = [Part(story, story.part or 0) for story in shown]
    parts += [Part(label, value) for name, label in _OTHERS.items() if (value := getattr(found.other_parts, name, 0))]
    exact = [part.value * _UNIT for part in parts]
    whole = [math.floor(round(value, 6)) for value in exact]
    nearest_to_next = sorted(range(len(parts)), key=lambda at: whole[at] - exact[at])
    for at in nearest_to_next[: max(round(round(score, 3) * _UNIT) - sum(whole), 0)]:
        whole[at] += 1
    return [Part(part.what, value / _UNIT) for part, value in zip(parts, whole, strict=True)]
