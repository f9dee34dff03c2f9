"""All that a window's pages are made from. A release stores each part, so its pages can be made again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from tiltmeter_dagster.analyses.measures.findings import Measures
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Entry, Manifest
from tiltmeter_dagster.events.blindspots import Blindspot, find_blindspots
from tiltmeter_dagster.events.document import Events, Search
from tiltmeter_dagster.formats.about import About
from tiltmeter_dagster.formats.claims import ReleasedLedger
from tiltmeter_dagster.formats.contents import EventDocuments
from tiltmeter_dagster.formats.presentation import Band, Presentation, by_name
from tiltmeter_dagster.formats.standing import Standing
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.pipeline.evidence import Evidence, Headline
from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings
from tiltmeter_dagster.pipeline.speech_examples import SpeechExamples
from tiltmeter_dagster.pipeline.story_facts import sides_of
from tiltmeter_dagster.pipeline.sweep import Sweep
from tiltmeter_dagster.site.dossier_outline import Outline
from tiltmeter_dagster.site.headlines import Headlines
from tiltmeter_dagster.site.stories import News, lay_out
from tiltmeter_dagster.validation.gate import Verdict

_NEAREST_OUTLETS = 4
_HEADLINES_EACH_SIDE = 2
# The step behind each field of a draft.
SHOWN = {
    "ratings": "ratings",
    "verdict": "validation_gate",
    "evidence": "outlet_evidence",
    "events": "news_events",
    "manifest": "snapshot_manifest",
    "speech_examples": "speech_examples",
    "measures": "coverage_measures",
}


@dataclass(frozen=True, kw_only=True)
class Edition:
    ratings: Ratings
    verdict: Verdict
    evidence: Evidence
    events: Events
    manifest: Manifest
    speech_examples: SpeechExamples
    measures: Measures
    panel: Panel
    presentation: Presentation
    sweep: Sweep | None = None
    standing: Standing | None = None
    claims: ReleasedLedger | None = None
    release: About | None = None  # None for a draft

    @cached_property
    def rating_of(self) -> dict[str, OutletRating]:
        return {rating.outlet: rating for rating in self.ratings.outlets}

    @cached_property
    def outlet_of(self) -> dict[str, Outlet]:
        return {outlet.outlet: outlet for outlet in self.panel.outlets}

    @cached_property
    def by_band(self) -> dict[Band, list[OutletRating]]:
        return self.presentation.by_band(self.ratings.outlets)

    @cached_property
    def unscored(self) -> list[OutletRating]:
        return [rating for rating in self.ratings.outlets if rating.score is None]

    @cached_property
    def stories(self) -> list[News]:
        choose, stories = self._headlines.choose, self.evidence.stories
        return [lay_out(each.story, map(self.entry, each.headlines), self.by_band, choose) for each in stories]

    @cached_property
    def shared_events(self) -> dict[int, News]:
        return {
            number: lay_out(
                number,
                (self.manifest.articles[article] for article in event.articles),
                self.by_band,
                partial(self._headlines.choose, plain=self.plain_headline(number)),
            )
            for number, event in self.events.shared().items()
        }

    @cached_property
    def _headlines(self) -> Headlines:
        return Headlines(self.evidence)

    def plain_headline(self, event: int) -> Entry | None:
        """Its dossier's."""
        if (outline := self.outlines.get(event)) and outline.headline and outline.dossier.headline:
            return self.manifest.articles[outline.dossier.headline.article]
        return None

    @cached_property
    def outlines(self) -> dict[int, Outline]:
        """Of the events that have a dossier."""
        names = {rating.outlet: rating.name for rating in self.ratings.outlets}
        ledger = self.claims
        return {each.event: Outline(each, names, ledger.experimental) for each in ledger.dossiers} if ledger else {}

    @cached_property
    def event_of_story(self) -> dict[int, News]:
        return {story: self.shared_events[event] for story, event in self.events.event_of_story().items()}

    @cached_property
    def widest_first(self) -> list[News]:
        """Political events, and then the others."""
        events = self.events.events
        return sorted(
            self.shared_events.values(),
            key=lambda each: (not events[each.number].political, -len(each.articles), each.number),
        )

    @cached_property
    def blindspots(self) -> dict[int, Blindspot]:
        sides = sides_of(self.ratings, self.presentation.centre_within)
        found = find_blindspots(self.events, self.manifest, sides, self.presentation.blindspot_share)
        return {each.event: each for each in found}

    def presence(self, event: News) -> dict[str, list[OutletRating]]:
        """Every outlet, by name, under what can be said of it."""
        search = self.events.events[event.number].search or Search()
        named: dict[str, Iterable[str]] = {
            "covered": event.articles,
            "related": search.related,
            "absent": search.absent,
            "unseen": search.unseen,
        }
        said = {outlet: kind for kind, outlets in named.items() for outlet in outlets}
        found: dict[str, list[OutletRating]] = {kind: [] for kind in (*named, "unknown")}
        for rating in self._by_name:
            found[said.get(rating.outlet, "unknown")].append(rating)
        return found

    def strip(self, presence: dict[str, list[OutletRating]]) -> dict[Band, Counter[str]]:
        """The same, counted within each band."""
        counts: dict[Band, Counter[str]] = {band: Counter() for band in self.by_band}
        for kind, ratings in presence.items():
            for band in filter(None, (self._band_of.get(rating.outlet) for rating in ratings)):
                counts[band][kind] += 1
        return counts

    @cached_property
    def _by_name(self) -> list[OutletRating]:
        return sorted(self.ratings.outlets, key=by_name)

    @cached_property
    def _band_of(self) -> dict[str, Band]:
        return {rating.outlet: band for band, ratings in self.by_band.items() for rating in ratings}

    def stories_of(self, event: News) -> list[News]:
        """The most widely covered first."""
        own = {article.story for article in self.events.articles_of(self.events.events[event.number])}
        stories = (self.stories[story] for story in own if story is not None)
        return sorted(stories, key=lambda story: (-len(story.articles), story.number))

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
        """A few other outlets' headlines on a story, for each side. Those of no side stand in where one has none."""
        found = self.stories[story]
        lines: dict[str, list[Entry]] = {}
        for side, ran in found.sides.items():
            others = sorted(ran, key=lambda rating: -abs(rating.score or 0))
            own = [found.articles[rating.outlet] for rating in others if rating.outlet != outlet]
            lines[side] = [entries[0] for entries in own[:_HEADLINES_EACH_SIDE]]
        if lines["left"] and lines["right"]:
            del lines["centre"]
        return {side: entries for side, entries in lines.items() if entries}


def draft_edition(home: Home, evaluation: Evaluation) -> Edition:
    shown = {field: evaluation.value(step) for field, step in SHOWN.items()}
    return Edition(**shown, panel=home.panel, presentation=Presentation.of(home.settings))


def edition_of(contents: EventDocuments) -> Edition:
    same = {name: value for name, value in vars(contents).items() if name in Edition.__dataclass_fields__}
    return Edition(**same, verdict=contents.validation, panel=Panel.model_validate(contents.release.panel))
