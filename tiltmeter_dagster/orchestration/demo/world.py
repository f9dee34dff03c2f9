"""Writing the fictional republic's news and speeches from a seed, with a lean planted in each outlet."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from importlib.resources import files
from itertools import product

import yaml

from tiltmeter_dagster.core.references import Reference
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus.records import Member, Payload, Speech

# Outlets write as they lean in the first window. In the second all write alike, so it should fail the gate.
PARTISAN_WINDOW = Window.ending(date(2024, 3, 17), 14)
TRUCE_WINDOW = Window.ending(date(2024, 3, 31), 14)

_CONGRESS = 118
_SPEECHES_EACH = 14
_PROVENANCE = "demo:fictional"
_WORLD = yaml.safe_load(files(__package__).joinpath("world.yaml").read_bytes())
_PEOPLE = [f"{first} {last}" for first, last in product(_WORLD["first_names"], _WORLD["last_names"])]


@dataclass(frozen=True)
class Newsroom:
    name: str
    lean: float
    output: float = 1.0

    @property
    def outlet(self) -> str:
        return "fictional-" + re.sub(r"\W+", "-", self.name.lower().removeprefix("the "))


@dataclass(frozen=True)
class Issue:
    fact: str
    left_name: str
    left_claim: str
    right_name: str
    right_claim: str
    tilt: int

    def wording(self, lean: float, dice: random.Random) -> dict[str, str]:
        name = self.right_name if dice.random() < 0.5 + 0.48 * lean else self.left_name
        claim = self.right_claim if dice.random() < 0.5 + 0.48 * lean else self.left_claim
        return {"name": name, "Name": name.capitalize(), "claim": claim}


@dataclass(frozen=True)
class Report:
    outlet: str
    day: date
    byline: str
    text: Payload


NEWSROOMS = [Newsroom(name, lean) for name, lean in _WORLD["outlets"].items()]
NEWSROOMS.append(Newsroom(_WORLD["small_outlet"], lean=0.0, output=0.15))
_ISSUES = [Issue(*fields) for fields in _WORLD["issues"]]


def news(seed: int = 0) -> list[Report]:
    dice = random.Random(seed)
    return [*_fortnight(PARTISAN_WINDOW, 1.0, dice), *_fortnight(TRUCE_WINDOW, 0.0, dice)]


def _fortnight(window: Window, partisanship: float, dice: random.Random) -> Iterator[Report]:
    for issue in _ISSUES:
        events = [(dice.choice(window.days), _cast(dice), kind) for kind in dice.sample(_WORLD["developments"], 2)]
        for newsroom in NEWSROOMS:
            lean = newsroom.lean * partisanship
            if dice.random() < newsroom.output * (0.66 + 0.34 * issue.tilt * lean):
                for day, cast, headlines in events:
                    words = cast | issue.wording(lean, dice)
                    lede = f"{issue.fact} under the proposal. {dice.choice(_WORLD['claims'])}"
                    yield _report(newsroom, day, dice.choice(headlines), lede, words, dice)
    for fact, *headlines in _WORLD["happenings"]:
        day, cast = dice.choice(window.days), _cast(dice)
        for newsroom in NEWSROOMS:
            if dice.random() < newsroom.output * 0.6:
                yield _report(newsroom, day, dice.choice(headlines), f"{fact} in {{town}}.", cast, dice)


def _cast(dice: random.Random) -> dict[str, str]:
    return {"person": dice.choice(_PEOPLE), "town": dice.choice(_WORLD["towns"])}


def _report(
    newsroom: Newsroom, day: date, headline: str, lede: str, words: dict[str, str], dice: random.Random
) -> Report:
    body = "\n".join([lede, *dice.sample(_WORLD["closings"], 3), "This report is fictional."])
    text = Payload(*(part.format(**words) for part in (headline, lede, body)))
    return Report(newsroom.outlet, day, f"{dice.choice(_PEOPLE)} (fictional)", text)


def legislature(seed: int = 0) -> Iterator[Member | Speech]:
    dice = random.Random(seed)
    for number, person in enumerate(_PEOPLE):
        name, member_id = f"{person} (fictional)", f"FICTIONAL{number:02}"
        party, position = ("D", -dice.uniform(0.2, 0.7)) if number % 2 else ("R", dice.uniform(0.2, 0.7))
        yield Member(_CONGRESS, "House", member_id, name, "", party, round(position, 3), _PROVENANCE)
        for issue in dice.sample(_ISSUES, _SPEECHES_EACH):
            day = PARTISAN_WINDOW.start - timedelta(days=dice.randrange(1, 300))
            script = f"{dice.choice(_WORLD['floor_openings'])} {issue.fact}. We all know that {{claim}}."
            text = Payload(body=script.format(**_cast(dice), **issue.wording(position * 1.5, dice)))
            yield Speech(str(day), "House", name, "", party, member_id, text, "", _PROVENANCE)


def references() -> Iterator[Reference]:
    """What two raters would say who knew the planted leans."""
    source = {"retrieved": PARTISAN_WINDOW.start, "source": "fictional: the planted lean", "verified": True}
    for newsroom in NEWSROOMS:
        for rater, value in (
            ("allsides", round(2 * newsroom.lean)),
            ("adfontes", round(30 * newsroom.lean, 1)),
        ):
            yield Reference.model_validate({"outlet": newsroom.outlet, "rater": rater, "value": value} | source)
