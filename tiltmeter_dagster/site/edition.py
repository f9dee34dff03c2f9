"""All that a window's pages are made from. A release stores each part, so its pages can be made again."""

from dataclasses import dataclass
from functools import cached_property

from tiltmeter_dagster.analyses.measures.findings import Measures
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.manifest import Entry, Manifest
from tiltmeter_dagster.formats.about import About
from tiltmeter_dagster.formats.contents import Contents
from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.pipeline.evidence import Evidence, Headline
from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings
from tiltmeter_dagster.pipeline.speech_examples import SpeechExamples
from tiltmeter_dagster.pipeline.sweep import Sweep
from tiltmeter_dagster.site.stories import StoryCoverage, lay_out_stories
from tiltmeter_dagster.validation.gate import Verdict

_NEAREST_OUTLETS = 4
_HEADLINES_EACH_SIDE = 2


@dataclass(frozen=True, kw_only=True)
class Edition:
    ratings: Ratings
    verdict: Verdict
    evidence: Evidence
    manifest: Manifest
    speech_examples: SpeechExamples
    measures: Measures
    panel: Panel
    presentation: Presentation
    sweep: Sweep | None = None
    release: About | None = None  # None for a draft

    @cached_property
    def rating_of(self) -> dict[str, OutletRating]:
        return {rating.outlet: rating for rating in self.ratings.outlets}

    @cached_property
    def outlet_of(self) -> dict[str, Outlet]:
        return {outlet.outlet: outlet for outlet in self.panel.outlets}

    @cached_property
    def stories(self) -> list[StoryCoverage]:
        return lay_out_stories(self.evidence, self.manifest, self.ratings, self.presentation)

    @cached_property
    def widest_first(self) -> list[StoryCoverage]:
        return sorted(self.stories, key=lambda story: (not story.political, -len(story.articles), story.first_day))

    @cached_property
    def _entries(self) -> dict[tuple[str, str], Entry]:
        return {(entry.outlet, entry.url): entry for entry in self.manifest.articles}

    def entry(self, line: Headline) -> Entry:
        return self._entries[line.outlet, line.url]

    def nearest(self, outlet: str) -> list[OutletRating]:
        scores = self.ratings.scores()
        others = sorted(scores.keys() - {outlet}, key=lambda other: (abs(scores[other] - scores[outlet]), other))
        return [self.rating_of[other] for other in others[:_NEAREST_OUTLETS]]

    def beside(self, story: int, outlet: str) -> dict[str, list[Entry]]:
        """A few other outlets' headlines on a story, for each side. The centre's stand in where a side has none."""
        found = self.stories[story]
        lines: dict[str, list[Entry]] = {}
        for side, group in found.sides.items():
            others = sorted(group.ran, key=lambda rating: -abs(rating.score or 0))
            own = [found.articles[rating.outlet] for rating in others if rating.outlet != outlet]
            lines[side] = [entries[0] for entries in own[:_HEADLINES_EACH_SIDE]]
        if lines["left"] and lines["right"]:
            del lines["centre"]
        return {side: entries for side, entries in lines.items() if entries}


def edition_of(contents: Contents) -> Edition:
    same = {name: value for name, value in vars(contents).items() if name in Edition.__dataclass_fields__}
    return Edition(**same, verdict=contents.validation, panel=Panel.model_validate(contents.release.panel))
