"""Rendering a window's index, checks and outlet pages (D10). The same inputs give the same bytes."""

import re
from dataclasses import dataclass
from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined

from tiltmeter_dagster.hashing import sha256
from tiltmeter_dagster.release.about import About
from tiltmeter_dagster.scoring.evidence import Evidence, Headline, Story
from tiltmeter_dagster.scoring.ratings import OutletRating, Ratings
from tiltmeter_dagster.urls import is_web_address
from tiltmeter_dagster.validation.gate import Verdict
from tiltmeter_dagster.validation.references import RATER_NAMES
from tiltmeter_dagster.validation.sweep import Sweep

_NEAREST_OUTLETS = 3
_HEADLINES_EACH_SIDE = 2


def page_path(outlet: str) -> str:
    """Any id gets a safe file name of its own, also where the file system ignores case."""
    safe = re.sub(r"[^a-z0-9]+", "-", outlet.lower()).strip("-")[:80]
    return f"outlets/{safe if safe == outlet else f'{safe}_{sha256(outlet.encode())[:8]}'}.html"


def signed(score: float) -> str:
    return f"{round(score, 2) + 0.0:+.2f}".replace("-", "−").replace("+0.00", "0.00")


def side(rating: OutletRating) -> str:
    """An outlet takes a side only when its whole interval does."""
    if rating.ci_high is not None and rating.ci_high < 0:
        return "left"
    return "right" if rating.ci_low is not None and rating.ci_low > 0 else "unclear"


def _spelled(day: date | str) -> str:
    day = date.fromisoformat(str(day))
    return f"{day.day} {day:%B %Y}"


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters.update(page_path=page_path, signed=signed, side=side, spelled=_spelled)
_templates.tests["web_address"] = is_web_address


@dataclass(frozen=True)
class _Panel:
    """Compares the outlets for the templates."""

    scores: dict[str, float]
    by_id: dict[str, OutletRating]

    def nearest(self, outlet: str) -> list[OutletRating]:
        others = sorted(self.scores.keys() - {outlet})
        others.sort(key=lambda other: abs(self.scores[other] - self.scores[outlet]))
        return [self.by_id[other] for other in others[:_NEAREST_OUTLETS]]

    def beside(self, story: Story, outlet: str) -> tuple[list[Headline], list[Headline]]:
        """A headline from each of the story's outlets furthest to the left, and to the right, of this one."""
        others = {line.outlet: line for line in story.headlines if line.outlet in self.scores.keys() - {outlet}}
        lines = sorted(others.values(), key=lambda line: self.scores[line.outlet])
        left = [line for line in lines if self.scores[line.outlet] < self.scores[outlet]]
        return left[:_HEADLINES_EACH_SIDE], lines[len(left) :][-_HEADLINES_EACH_SIDE:]


def render_pages(
    ratings: Ratings, verdict: Verdict, evidence: Evidence, sweep: Sweep | None = None, release: About | None = None
) -> dict[str, bytes]:
    """The files by their path within a release or, without one, a draft."""
    panel = _Panel(ratings.scores(), {rating.outlet: rating for rating in ratings.outlets})
    shared = {"ratings": ratings, "verdict": verdict, "evidence": evidence, "panel": panel}
    shared |= {"release": release, "draft": release is None}
    pages = {"index.html": _templates.get_template("index.html").render(shared, root="")}
    checks = _templates.get_template("checks.html")
    pages["checks.html"] = checks.render(shared, root="", sweep=sweep, rater_names=RATER_NAMES)
    for rating in ratings.outlets:
        page = _templates.get_template("outlet.html").render(shared, root="../", rating=rating)
        pages[page_path(rating.outlet)] = page
    return {path: page.encode() for path, page in pages.items()}
