"""The ids that a story and an event keep from window to window."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count

from tiltmeter_dagster.core.hashing import content_hash

Stories = dict[str, list[str]]  # by id, each one's article ids, the earliest first


def story_ids(stories: Sequence[Sequence[str]], earlier: Iterable[Stories], prefix: str = "") -> list[str]:
    """A story takes the id of the one that shares most of its articles, if that is half of the smaller one's.

    Any other is named after its first article, so that homes which scored other windows mostly agree.
    """
    story_of = {article: story for story, articles in enumerate(stories) for article in articles}
    ids: dict[int, str] = {}
    taken = set[str]()
    for known in earlier:
        pairs = ((name, story_of[each]) for name, articles in known.items() for each in articles if each in story_of)
        for (name, story), shared in Counter(pairs).most_common():
            if story not in ids and name not in taken and 2 * shared >= min(len(known[name]), len(stories[story])):
                ids[story] = name
                taken.add(name)
    for story in sorted(set(range(len(stories))) - ids.keys()):
        names = (prefix + content_hash([stories[story][0], attempt])[:16] for attempt in count())
        ids[story] = next(name for name in names if name not in taken)
        taken.add(ids[story])
    return [ids[story] for story in range(len(stories))]


def named_events(events: list[list[str]], earlier: Iterable[Stories]) -> Stories:
    """An event can run for weeks, mostly outside the days that two windows share. So only those days count."""
    present = set(chain.from_iterable(events))
    shared = ({name: [*filter(present.__contains__, own)] for name, own in each.items()} for each in earlier)
    return dict(zip(story_ids(events, shared, prefix="e"), events, strict=True))
