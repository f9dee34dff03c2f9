"""Invented windows for events, with vectors that a test chooses."""

from dataclasses import replace

import numpy as np
from newsroom import Piece, window_of
from scipy import sparse

from tiltmeter_dagster.events.absence import Searcher
from tiltmeter_dagster.events.document import Article, Event, Events, Search

BREAKS = 5 * 24  # the hour


def searched(*pieces, unseen=None, daily=None, hours=(BREAKS,) * 3):
    """The search for a political event that a, b and c ran. Outlets a to d and x also publish twice a day for ten days.

    A piece is (outlet, hour, meaning, terms, group): two cosines with the event, and a label shared with other pieces.
    `daily` gives an outlet's usual meaning, or None if it publishes nothing else.
    """
    rows = [(outlet, hour, 1, 1, "event") for outlet, hour in zip("abc", hours, strict=True)] + list(pieces)
    usual = dict.fromkeys("abcdx", 0.1) | (daily or {})
    rows += [
        (each, hour, like, 0, None) for each, like in usual.items() if like is not None for hour in range(0, 241, 12)
    ]
    data = window_of([], alone=[Piece(outlet, hour) for outlet, hour, *_ in rows], unseen=unseen, panel={"x": {}})
    labels = [row[4] or place for place, row in enumerate(rows)]
    event_of = np.array([list(dict.fromkeys(labels)).index(label) for label in labels])

    def at_cosines(cosines):
        """The event lies along the first axis, and each article also has one of its own."""
        return np.column_stack([cosines, np.diag(np.sqrt(1 - np.square(cosines, dtype=float)))])

    meanings, terms = at_cosines([row[2] for row in rows]), sparse.csr_array(at_cosines([row[3] for row in rows]))
    return next(Searcher(data.manifest, data.sight, event_of, terms, meanings).search([0]))


def with_events(data, search=None):
    """Each story of a window from `newsroom` becomes a political event. By default, all who lack it are absent."""
    entries, outlets = data.manifest.articles, data.manifest.outlets
    story_of = {article: story for story, own in enumerate(data.stories) for article in own}

    def event(number, own):
        ran = {entries[article].outlet for article in own}
        everyone = Search(expected=outlets, absent={outlet: 0 for outlet in outlets if outlet not in ran})
        return Event(list(own), True, search(number, everyone) if search else everyone)

    lone = [Event([article], True) for article in range(len(entries)) if article not in story_of]
    events = Events(
        snapshot_id=data.manifest.snapshot_id,
        imported=[],
        events=[*(event(*each) for each in enumerate(data.stories)), *lone],
        articles=[Article(each.outlet, each.url, each.title, story_of.get(at)) for at, each in enumerate(entries)],
    )
    return replace(data, events=events)
