"""When to poll a feed next, going by how much of it was new."""

from datetime import datetime, timedelta

from tiltmeter_dagster.store.corpus.records import Poll

SHORTEST_WAIT, FIRST_WAIT, LONGEST_WAIT = 300, 600, 1800
# Aiming for a third leaves room for the news to come three times as fast before anything is lost.
_FRESH_SHARE = 1 / 3
# The schedule ticks every five minutes, and a poll starts a little after its tick.
_EARLY = timedelta(seconds=120)


def wait_after(last_answer: Poll | None, now: datetime, entries: int, fresh: int) -> int:
    if last_answer is None:
        return FIRST_WAIT
    if fresh and fresh == entries:
        return SHORTEST_WAIT
    elapsed = (now - datetime.fromisoformat(last_answer.polled_at)).total_seconds()
    ideal = elapsed * _FRESH_SHARE * entries / fresh if fresh else LONGEST_WAIT
    return int(max(SHORTEST_WAIT, min(ideal, 2 * last_answer.wait_seconds, LONGEST_WAIT)))


def is_due(latest: Poll | None, now: datetime) -> bool:
    if latest is None:
        return True
    due = datetime.fromisoformat(latest.polled_at) + timedelta(seconds=latest.wait_seconds)
    return now >= due - _EARLY and not must_wait(latest, now)


def must_wait(latest: Poll | None, now: datetime) -> bool:
    """Whether the server's Retry-After is still running. Not even a poll by hand overrides that."""
    return bool(latest and latest.retry_at and now < datetime.fromisoformat(latest.retry_at))
