"""Searching all that an outlet ran before saying that it was absent from an event (D10).

Grouping is strict, so it leaves some of an event's articles outside. This search is loose, so that it finds them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import norm

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.events.document import Search
from tiltmeter_dagster.events.grouping import membership
from tiltmeter_dagster.events.sight import Sight
from tiltmeter_dagster.events.terms import sparse_unit_rows, unit_rows
from tiltmeter_dagster.text.stories.neighbours import blocks

DAY = 86_400
FEWEST_OUTLETS = 3
SEARCHED_DAYS = 14
# An outlet may run the news a little before the others, or well after. We must have seen it then.
_LEAD, _LAG = DAY, 2 * DAY
# Likeness is the mean of two cosines, of terms and of meaning: of an article, and of its whole event.
_RELATED_ARTICLE, _RELATED_EVENT = 0.29, 0.33
# A term is an event's own if half of its articles have it, and they make up this share of all that do.
_OWN_TERM = 0.35
# This share of the other articles of an event's days, the nearest in meaning, stands for its kind of news.
_SAME_KIND = 0.2
# Silence counts if an outlet has this many of those, and its share of them predicts this many articles on the event.
_FEWEST_OF_THE_KIND, _LEAST_EXPECTED = 3, 0.25
_EVENTS_AT_ONCE = 64


@dataclass(frozen=True)
class Searcher:
    manifest: Manifest
    sight: Mapping[str, Sight]
    event_of: Ints
    terms: sparse.csr_array
    # Not centred: in an archive on one subject, centring would make related articles look unrelated.
    meanings: Floats

    def search(self, events: Sequence[int]) -> Iterator[Search]:
        members = membership(self.event_of)
        term_sums, meaning_sums = members @ self.terms, members @ self.meanings
        term_lengths, meaning_lengths = norm(term_sums, axis=1), np.linalg.norm(meaning_sums, axis=1)
        own_terms, articles_using = _own_terms(members, self.terms.sign()), self.terms.T.tocsr()
        for block in blocks(len(events), _EVENTS_AT_ONCE):
            chosen = np.array(events[block])
            meanings = unit_rows(meaning_sums[chosen]) @ self.meanings.T
            terms = (sparse_unit_rows(term_sums[chosen]) @ articles_using).toarray()
            named = (own_terms[chosen] @ articles_using).astype(bool).toarray()
            for event, in_meaning, in_terms, related in zip(chosen.tolist(), meanings, terms, named, strict=True):
                # The cosine with a sum of articles is the sum of theirs, over its length.
                of_events = np.bincount(self.event_of, in_meaning) / meaning_lengths
                of_events += np.bincount(self.event_of, in_terms) / term_lengths
                likeness = (in_meaning + in_terms) / 2
                related |= (likeness >= _RELATED_ARTICLE) | (of_events / 2 >= _RELATED_EVENT)[self.event_of]
                yield self._of_event(event, likeness, in_meaning, related)

    def _of_event(self, event: int, likeness: Floats, in_meaning: Floats, related: Mask) -> Search:
        own, seen = self.event_of == event, self._seen_at
        first, last = seen[own].min(), seen[own].max()
        searched = (seen >= first - SEARCHED_DAYS * DAY) & (seen <= last + SEARCHED_DAYS * DAY)
        informative = self._informative(own, (seen >= first - _LEAD) & (seen <= last + _LEAD), in_meaning)
        # What broke at either end of the window may have been run just outside it.
        within = seen.min() <= first - _LEAD and first + _LAG <= seen.max()
        until = max(first + _LAG, min(last + _LEAD, seen.max() - DAY))
        found = Search()
        for place, (outlet, articles) in enumerate(self._articles_of.items()):
            in_sight = within and self.sight[outlet].covers(first - _LEAD, until)
            if in_sight and informative[place]:
                found.expected.append(outlet)
            if own[articles].any():
                continue
            ran = articles[searched[articles]]
            if (hits := ran[related[ran]]).size:
                found.related[outlet] = _nearest(hits, likeness)
            elif not in_sight:
                found.unseen.append(outlet)
            elif informative[place]:
                found.absent[outlet] = _nearest(ran, likeness)
        return found

    def _informative(self, own: Mask, of_its_days: Mask, in_meaning: Floats) -> Mask:
        """For each outlet. So a world feed's silence on a city's election is no absence."""
        others = np.flatnonzero(of_its_days & ~own)
        if others.size:
            nearness = in_meaning[others].round(9)
            others = others[nearness >= np.quantile(nearness, 1 - _SAME_KIND)]
        volume = np.bincount(self._outlet_of[others], minlength=len(self.manifest.outlets))
        expected = own.sum() * volume / np.maximum(volume.sum() - volume, 1)
        return np.asarray((volume >= _FEWEST_OF_THE_KIND) & (expected >= _LEAST_EXPECTED))

    @cached_property
    def _seen_at(self) -> Floats:
        return self.manifest.seen_at()

    @cached_property
    def _outlet_of(self) -> Ints:
        return self.manifest.outlet_of_article()

    @cached_property
    def _articles_of(self) -> dict[str, Ints]:
        return {outlet: np.flatnonzero(self._outlet_of == place) for place, outlet in enumerate(self.manifest.outlets)}


def _nearest(articles: Ints, likeness: Floats) -> int:
    return int(articles[likeness[articles].round(9).argmax()])  # rounded, so that copies tie on every CPU


def _own_terms(members: sparse.csr_array, used: sparse.csr_array) -> sparse.csr_array:
    """Events × terms. These are mostly names, and one of them in a round-up's lede is enough."""
    counts = (members @ used).tocoo()
    of_event, of_term = members.sum(axis=1)[counts.row], used.sum(axis=0)[counts.col]
    own = (2 * counts.data >= of_event) & (counts.data >= _OWN_TERM * of_term)
    return sparse.csr_array((np.ones(own.sum()), (counts.row[own], counts.col[own])), counts.shape)
