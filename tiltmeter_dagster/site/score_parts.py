"""A score as a sum that a reader can check."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tiltmeter_dagster.core.manifest import Entry
from tiltmeter_dagster.pipeline.evidence import OutletEvidence, StoryEvidence
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.stories import News

_UNIT = 1000
OTHERS = {
    "covered_leftward": "Its other shared stories that pulled it left",
    "covered_rightward": "Its other shared stories that pulled it right",
    "covered_alone": "Its articles that are in no shared story",
    "not_covered": "Stories made up of other outlets' articles",
    "start": "The starting point that all outlets share",
}


@dataclass(frozen=True)
class Part:
    what: StoryEvidence | str  # a key of OTHERS
    value: float

    @property
    def label(self) -> str:
        return OTHERS[str(self.what)]


@dataclass(frozen=True)
class Push:
    """One of the many that make up a part."""

    value: float
    entry: Entry  # the outlet's own, if it has one there
    story: News | None


def parts_of(found: OutletEvidence, score: float) -> list[Part]:
    """To three decimals, rounded together so that they give the score's three exactly."""
    shown = sorted([*found.stories, *found.skipped], key=lambda story: story.part or 0)
    parts = [Part(story, story.part or 0) for story in shown]
    parts += [Part(name, value) for name in OTHERS if (value := getattr(found.other_parts, name, 0))]
    exact = [part.value * _UNIT for part in parts]
    whole = [math.floor(round(value, 6)) for value in exact]
    nearest_to_next = sorted(range(len(parts)), key=lambda at: whole[at] - exact[at])
    for at in nearest_to_next[: max(round(round(score, 3) * _UNIT) - sum(whole), 0)]:
        whole[at] += 1
    return [Part(part.what, value / _UNIT) for part, value in zip(parts, whole, strict=True)]


def pushes_of(edition: Edition, outlet: str) -> dict[str, list[Push]]:
    """By the keys of OTHERS, the strongest first."""
    pushes: dict[str, list[Push]] = {name: [] for name in OTHERS}
    for name, push in sorted(_pushes(edition, outlet), key=lambda each: -abs(each[1].value)):
        pushes[name].append(push)
    return pushes


def _pushes(edition: Edition, outlet: str) -> Iterator[tuple[str, Push]]:
    found = edition.evidence.outlets[outlet]
    assert found.every_part
    named = {each.story for each in (*found.stories, *found.skipped)}
    for number, value in found.every_part.stories.items():
        if number in named:
            continue
        story = edition.stories[number]
        if own := story.articles.get(outlet):
            yield "covered_rightward" if value > 0 else "covered_leftward", Push(value, own[0], story)
        else:
            yield "not_covered", Push(value, story.typical, story)
    for article, value in found.every_part.alone.items():
        yield "covered_alone", Push(value, edition.manifest.articles[article], None)
