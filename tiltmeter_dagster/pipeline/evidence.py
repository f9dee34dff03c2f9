"""The headlines and quoted phrases behind each score (D10). No other article text is kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, group_sums, rounded
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.documents import IF_ANY
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.events.document import Events
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, wording_of
from tiltmeter_dagster.lean.combining import Parts
from tiltmeter_dagster.lean.coverage import Coverage, articles_in
from tiltmeter_dagster.lean.language import Language, pull_of_uses
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.orientation import Orientation
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.pipeline.shown_phrases import shown_uses
from tiltmeter_dagster.pipeline.story_facts import unseen_at_break
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.text.stories.clusters import Clusters

_STORIES_EACH_WAY = 4
_SKIPPED_EACH_WAY = 2
_PHRASES_EACH_WAY = 6
_SUBJECTS_EACH_WAY = 4
_PART_DECIMALS = 6  # a part is small, and an outlet's parts should still add up

# From an article's place in the manifest and a phrase, to the article's own words.
Quoter = Callable[[int, str], str]


@dataclass(frozen=True)
class Headline:
    outlet: str
    title: str
    url: str


@dataclass(frozen=True)
class Story:
    story: int
    headlines: list[Headline]  # every article in it
    political: bool | None = None  # None before version 0.3.0, as are the other fields that default to it


@dataclass(frozen=True)
class StoryEvidence:
    story: int
    rightward: bool
    own: Headline | None  # None where the outlet was absent from the story's event
    quote: str | None  # the phrase of that article which pulled hardest the same way
    part: float | None = None  # of the score


@dataclass(frozen=True)
class PhraseEvidence:
    quote: str
    rightward: bool
    democrats: int
    republicans: int
    articles: int
    example: Headline
    near_a_party: bool = False  # the members counted then said that word near that party's name
    phrase: str | None = None  # its words, as inputs/phrases.txt has them


@dataclass(frozen=True)
class OtherParts:
    """What the stories that are shown leave of the score."""

    covered_leftward: float | None
    covered_rightward: float | None
    not_covered: float | None
    covered_alone: float | None
    start: float | None


@dataclass(frozen=True)
class EveryPart:
    """With other_parts.start, they add up to the score. Those of zero are left out."""

    stories: dict[int, float]
    # By the article's place in the manifest. Alike articles of one outlet count together, under the first.
    alone: dict[int, float]


@dataclass(frozen=True)
class OutletEvidence:
    stories_covered: int
    stories: list[StoryEvidence]
    skipped: list[StoryEvidence]
    phrases: list[PhraseEvidence]  # a party's wording
    other_parts: OtherParts | None = None
    by_signal: dict[str, float | None] | None = None  # with other_parts.start, the score. None before version 0.5.0
    subjects: Annotated[list[PhraseEvidence] | None, IF_ANY] = None  # and names
    every_part: Annotated[EveryPart | None, IF_ANY] = None  # None before version 0.10.0


@dataclass(frozen=True, kw_only=True)
class Evidence:
    format_version: int = 1
    snapshot_id: str
    notice: str = NOTICE
    stories: list[Story]
    outlets: dict[str, OutletEvidence]  # those with a score

    def phrases_shown(self) -> dict[str, bool]:
        """Each with whether it counts toward the right."""
        every = (each for found in self.outlets.values() for each in (*found.phrases, *(found.subjects or ())))
        return {each.phrase: each.rightward for each in every if each.phrase}


def quoter_of(readings: Sequence[Reading], method: Method) -> Quoter:
    lexicon = lexicon_for(method)

    def quote(article: int, phrase: str) -> str:
        text = "\n".join(wording_of(readings[article], method))
        return text[slice(*lexicon.spans(text)[phrase])]

    return quote


def gather_evidence(
    manifest: Manifest,
    clusters: Clusters,
    coverage: Coverage,
    counted: ArticlePhrases,
    counts: MemberPhrases,
    congress: PartyPhrases,
    language: Language,
    orientation: Orientation,
    parts: Parts,
    cluster_parts: sparse.csr_array,
    quote: Quoter,
    events: Events | None,
) -> Evidence:
    """`events` is None only for `verify`, on a release from before there were any."""
    uses, scores, vocabulary = language.uses, orientation.score, counts.vocabulary
    outlet_of_use = uses.outlet_of_report[uses.report]
    story_articles = articles_in(clusters, coverage.story_clusters)
    # A faint phrase can pull against its party, or lean against a plain count of its speakers. It is no evidence.
    use_pulls = pull_of_uses(language)
    clear_lean = congress.leans.own * ((congress.right_users - congress.left_users) * congress.leans.own > 0)
    use_pulls = np.where(use_pulls * clear_lean[uses.phrase] > 0, use_pulls, 0) * (orientation.weights["language"] > 0)
    shown = shown_uses(uses, counted, counts, congress, _in_political_events(manifest, events))
    use_pulls = use_pulls * (shown.wording | shown.subject)
    joined = np.sum(list(parts.values()), axis=0)
    of_story, alone, start = joined[:, :-1], joined[:, -1], scores - joined.sum(axis=1)

    def headline(article: int) -> Headline:
        entry = manifest.articles[article]
        return Headline(entry.outlet, entry.title, entry.url)

    def quoted(use: int) -> str:
        return quote(uses.article[use], vocabulary.phrases[uses.phrase[use]])

    def covered(outlet: int, story: int, rightward: bool) -> StoryEvidence:
        own = [a for a in story_articles[story] if manifest.articles[a].outlet == manifest.outlets[outlet]]
        pulls = np.isin(uses.article, own) * (use_pulls if rightward else -use_pulls)
        part = rounded(of_story[outlet, story])
        if pulls[use := int(pulls.argmax())] <= 0:
            return StoryEvidence(story, rightward, headline(own[0]), None, part)
        return StoryEvidence(story, rightward, headline(uses.article[use]), quoted(use), part)

    def other_parts(outlet: int, listed: list[tuple[int, bool]]) -> OtherParts:
        pulls, ran = of_story[outlet].copy(), coverage.ran[outlet] > 0
        pulls[[story for story, _ in listed]] = 0
        sums = (pulls[ran & (pulls < 0)].sum(), pulls[ran & (pulls > 0)].sum(), pulls[~ran].sum())
        return OtherParts(*map(rounded, (*sums, alone[outlet], start[outlet])))

    def phrase_evidence(own_uses: Ints, kind: Mask, phrase: int, rightward: bool) -> PhraseEvidence:
        found = own_uses[uses.phrase[own_uses] == phrase]
        fitting = found[kind[found]]
        example = fitting[uses.credit[fitting].argmax()]  # in a headline, where there is one
        democrats, republicans = int(congress.left_users[phrase]), int(congress.right_users[phrase])
        source, near_a_party = headline(uses.article[example]), bool(vocabulary.near_a_party[phrase])
        stems = vocabulary.phrases[phrase]
        return PhraseEvidence(
            quoted(example), rightward, democrats, republicans, len(found), source, near_a_party, stems
        )

    def strongest_phrases(own_uses: Ints, kind: Mask, count: int) -> list[PhraseEvidence]:
        pulls = group_sums(uses.phrase[own_uses], (use_pulls * kind)[own_uses], len(vocabulary.phrases))
        return [phrase_evidence(own_uses, kind, *each) for each in _strongest(pulls, count)]

    outlet_of = manifest.outlet_of_article()
    outlets, (absent, political) = {}, _absent_and_political(manifest, story_articles, coverage, events)
    for outlet in map(int, np.flatnonzero(~np.isnan(scores))):
        own_uses, ran = np.flatnonzero(outlet_of_use == outlet), coverage.ran[outlet]
        pulls = of_story[outlet]
        stories = _strongest(pulls * ran, _STORIES_EACH_WAY)
        skipped = _strongest(pulls * (1 - ran) * absent[outlet], _SKIPPED_EACH_WAY)
        outlets[manifest.outlets[outlet]] = OutletEvidence(
            stories_covered=int(ran.sum()),
            stories=[covered(outlet, *story) for story in stories],
            skipped=[StoryEvidence(*story, None, None, rounded(pulls[story[0]])) for story in skipped],
            phrases=strongest_phrases(own_uses, shown.wording, _PHRASES_EACH_WAY),
            subjects=strongest_phrases(own_uses, shown.subject, _SUBJECTS_EACH_WAY),
            other_parts=other_parts(outlet, stories + skipped),
            by_signal={name: rounded(own[outlet].sum()) for name, own in parts.items()},
            every_part=_every_part(cluster_parts[[outlet]].toarray()[0], outlet_of == outlet, clusters, coverage),
        )
    every_story = [
        Story(story, list(map(headline, found)), political[story]) for story, found in enumerate(story_articles)
    ]
    return Evidence(snapshot_id=manifest.snapshot_id, stories=every_story, outlets=outlets)


def _every_part(of_cluster: Floats, is_own: Mask, clusters: Clusters, coverage: Coverage) -> EveryPart:
    parts, own = of_cluster.round(_PART_DECIMALS), np.flatnonzero(is_own)
    own_clusters, first = np.unique(clusters.of_article[own], return_index=True)
    alone = np.sort(own[first[~np.isin(own_clusters, coverage.story_clusters)]])
    return EveryPart(
        stories={story: part for story, part in enumerate(parts[coverage.story_clusters].tolist()) if part},
        alone={article: part for article in alone.tolist() if (part := float(parts[clusters.of_article[article]]))},
    )


def _in_political_events(manifest: Manifest, events: Events | None) -> Mask:
    if events is None:
        return np.ones(len(manifest.articles), bool)
    # None says that it was not measured, as with another embedding model.
    return np.array([event.political is not False for event in events.events])[events.event_of_article()]


def _absent_and_political(
    manifest: Manifest, stories: Sequence[Sequence[int]], coverage: Coverage, events: Events | None
) -> tuple[Mask, list[bool | None]]:
    """Of each story's event: outlets × stories, and for each story."""
    if events is None:
        return ~unseen_at_break(manifest, stories), coverage.political.tolist()
    event_of = events.event_of_article()[[articles[0] for articles in stories]]
    absent = np.zeros((len(manifest.outlets), len(events.events)), dtype=bool)
    for absence in events.absences():
        absent[manifest.outlets.index(absence.outlet), absence.event] = True
    return absent[:, event_of], [events.events[event].political for event in event_of]


def _strongest(pulls: Floats, count: int) -> list[tuple[int, bool]]:
    """The positions of the strongest pulls each way, and whether each is rightward."""
    pulls = pulls.round(10)  # so that equal pulls stay equal on every CPU
    leftward = [(int(at), False) for at in np.argsort(pulls, kind="stable")[:count] if pulls[at] < 0]
    return leftward + [(int(at), True) for at in np.argsort(-pulls, kind="stable")[:count] if pulls[at] > 0]
