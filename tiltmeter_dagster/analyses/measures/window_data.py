"""What a per-window measure may read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tiltmeter_dagster.core.arrays import Floats
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.pipeline.story_facts import Side, most_typical
from tiltmeter_dagster.store.corpus.records import Member, Payload
from tiltmeter_dagster.text.reading import Reading


@dataclass(frozen=True, kw_only=True)
class Lean:
    sides: dict[str, Side]  # of the outlets that have a score
    article_scores: Floats  # each article's language; NaN where it has none
    # What each article adds to its outlet's language score, and its share of the outlet's wording.
    article_parts: Floats = field(default_factory=lambda: np.zeros(0))
    article_shares: Floats = field(default_factory=lambda: np.zeros(0))


@dataclass(frozen=True, kw_only=True)
class WindowData:
    """An article is its place in the manifest."""

    manifest: Manifest
    panel: Panel
    texts: Sequence[Payload]  # as stored
    readings: Sequence[Reading]  # without the outlet's name, bylines and boilerplate
    stories: Sequence[Sequence[int]]  # the articles of each, numbered as in stories.json
    members: Sequence[Member] = ()  # of the Congresses that sat in the window
    roster_note: str | None = None  # says so if the last Congress's members stand in for a new one's
    lean: Lean | None = None  # given only to a measure that declares `uses_lean` or `partly_lean`
    why_no_lean: str = "it rests on lean scores, and the window has none"
    min_articles: int = 1  # an outlet with fewer in the window was hardly seen
    max_unseen_share: float = 0.33  # and so was one that was out of sight for more of it
    categories: Mapping[int, Sequence[str]] = field(default_factory=dict)  # of the articles whose feed gave any

    @cached_property
    def names(self) -> dict[str, str]:
        return {outlet.outlet: outlet.label for outlet in self.panel.outlets}

    def by_outlet(self, articles: Sequence[int]) -> dict[str, list[int]]:
        grouped = defaultdict(list)
        for article in articles:
            grouped[self.manifest.articles[article].outlet].append(article)
        return dict(grouped)

    def headline_of(self, story: int) -> str:
        entries = [self.manifest.articles[article] for article in self.stories[story]]
        return entries[most_typical([(entry.outlet, entry.title) for entry in entries])].title
