"""The spells in which we could not look at an outlet, worked out from its polls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from tiltmeter_dagster.core.silences import FROZEN_AFTER
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.corpus import poll_log
from tiltmeter_dagster.store.corpus.records import Poll
from tiltmeter_dagster.store.corpus.store import Corpus

# A feed that answers with nothing new for this long is frozen. A quiet weekend is shorter.
# Polls come at least every half hour, so a longer silence means that the collector was not running.
_SILENCE = timedelta(hours=1)
_LOOK_BACK = timedelta(days=14)
# After an outage, a feed that still shares less than this with the last poll may share only pinned items.
_BRIDGING_OVERLAP = 0.2

Cause = Literal["down", "blocked", "frozen", "probable gap", "not polled"]


@dataclass(frozen=True, order=True)
class Spell:
    """From the last look before it to the first look after it."""

    start: datetime
    end: datetime
    cause: Cause
    lost: bool  # False if the feed afterwards still listed all that had appeared meanwhile


def span(window: Window) -> tuple[datetime, datetime]:
    return datetime.combine(window.start, time(), UTC), datetime.combine(window.end, time(), UTC) + timedelta(1)


def spells_in(corpus: Corpus, window: Window) -> dict[str, list[Spell]]:
    """For each outlet that was polled. Later polls are not read, so a finished window never changes."""
    start, end = span(window)
    by_feed: dict[str, dict[str, list[Poll]]] = defaultdict(lambda: defaultdict(list))
    for poll in poll_log.polls(corpus, Window(window.start - _LOOK_BACK, window.end)):
        if poll.role == "feed":
            by_feed[poll.outlet][poll.feed].append(poll)
    imported = poll_log.imported_spans(corpus, window) if by_feed else {}
    found = {}
    for outlet, feeds in by_feed.items():
        # A feed matters from its first poll to its last, so one that was swapped out leaves no spell behind.
        lives = [(_time(polls[0]), _time(polls[-1]) + _SILENCE) for polls in feeds.values()]
        spells = [spell for polls in feeds.values() for spell in feed_spells(polls)]
        spells += [Spell(first, last, "not polled", True) for first, last in _outside(lives, start, end)]
        archive = [tuple(map(datetime.fromisoformat, imported[outlet]))] if outlet in imported else []
        found[outlet] = sorted(
            replace(spell, start=first, end=last)
            for spell in spells
            for first, last in _outside(archive, max(spell.start, start), min(spell.end, end))
        )
    return found


def feed_spells(polls: Sequence[Poll]) -> Iterator[Spell]:
    """From one feed's polls, oldest first."""
    last_look = last_news = _time(polls[0])
    if polls[0].newest:
        last_news = min(last_news, datetime.fromisoformat(polls[0].newest))
    failure: Cause | None = None
    for position, poll in enumerate(polls):
        now = _time(poll)
        if poll.failed:
            failure = "blocked" if poll.outcome == "blocked" else "down"
            continue
        interrupted = failure or ("not polled" if now - last_look > _SILENCE else None)
        news = poll.fresh > 0 and position > 0
        frozen = news and last_look - last_news > FROZEN_AFTER
        thin = poll.entries - poll.fresh < _BRIDGING_OVERLAP * poll.entries
        if frozen:
            yield Spell(last_news, now, "frozen", thin)
        elif interrupted:
            yield Spell(last_look, now, interrupted, thin)
        elif poll.outcome == "gap":
            yield Spell(last_look, now, "probable gap", True)
        last_look, last_news, failure = now, now if news else last_news, None
    end = _time(polls[-1]) + _SILENCE
    if last_look - last_news > FROZEN_AFTER:
        yield Spell(last_news, last_look if failure else end, "frozen", True)
    if failure:
        yield Spell(last_look, end, failure, True)


def seen_stretches(spells: Iterable[Spell], start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
    return list(_outside([(spell.start, spell.end) for spell in spells if spell.lost], start, end))


def total(stretches: Iterable[tuple[datetime, datetime]], start: datetime, end: datetime) -> timedelta:
    """The time between `start` and `end` that is in at least one stretch."""
    return end - start - sum((last - first for first, last in _outside(stretches, start, end)), timedelta())


def _outside(
    stretches: Iterable[Sequence[datetime]], start: datetime, end: datetime
) -> Iterator[tuple[datetime, datetime]]:
    for first, last in sorted(map(tuple, stretches)):
        if start < min(first, end):
            yield start, min(first, end)
        start = max(start, last)
    if start < end:
        yield start, end


def _time(poll: Poll) -> datetime:
    return datetime.fromisoformat(poll.polled_at)
