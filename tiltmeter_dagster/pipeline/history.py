"""The history: each scored window's ratings, parts and replicates, with ids that last from window to window.

A window has the record of its latest scoring, withheld or not, and one for each of its releases.
"""

import gzip
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np
from filelock import FileLock

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.arrays import Vectors
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.coverage import articles_in
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.store.listing import NAME, ScoredWindow

Stories = dict[str, list[str]]  # each one's article ids, the earliest first, in the order of stories.json
_SUFFIX = ".json.gz"


@dataclass(frozen=True, kw_only=True)
class WindowRecord:
    """Outlets are in the order of the ratings. A release from before there was a history gives only the first two."""

    format_version: int = 1
    ratings: Ratings
    feeds: dict[str, list[str]]  # as the panel listed them
    stories: Stories = field(default_factory=dict)
    events: Stories = field(default_factory=dict)  # likewise, in the order of events.json
    parts: dict[str, Vectors] = field(default_factory=dict)  # as `combining.Parts`
    replicates: Vectors | None = None  # the bootstrap's, rounds × outlets


def record_window(home: Home, evaluation: Evaluation) -> WindowRecord:
    with FileLock(home.staging / "history.lock"):
        record = window_record(home, evaluation)
        keep_record(home, record)
    return record


def window_record(home: Home, evaluation: Evaluation) -> WindowRecord:
    entries, known = evaluation[steps.snapshot_manifest].articles, list(map(_read, _nearest(home, evaluation.window)))
    ids = [entry.id for entry in entries]
    present = set(ids)

    def earliest_first(groups: Iterable[Sequence[int]]) -> list[list[str]]:
        return [[ids[row] for row in sorted(own, key=lambda row: entries[row].observed_at)] for own in groups]

    rows = articles_in(evaluation[steps.story_clusters], evaluation[steps.coverage_matrix].story_clusters)
    stories, events = map(earliest_first, (rows, (each.articles for each in evaluation[steps.news_events].events)))
    # An event can run for weeks, and be mostly outside the days that two windows share.
    shared = ({name: [*filter(present.__contains__, own)] for name, own in each.events.items()} for each in known)
    return WindowRecord(
        ratings=evaluation[steps.ratings],
        feeds={outlet.outlet: outlet.feeds for outlet in evaluation.panel.outlets},
        stories=dict(zip(story_ids(stories, (each.stories for each in known)), stories, strict=True)),
        events=dict(zip(story_ids(events, shared, prefix="e"), events, strict=True)),
        parts={name: parts.astype(np.float32) for name, parts in evaluation[steps.score_parts].items()},
        replicates=evaluation[steps.bootstrap_cis].draws.astype(np.float32),
    )


def keep_record(home: Home, record: WindowRecord, release: str | None = None) -> None:
    path = _path(home, release or record.ratings.snapshot_id, released=bool(release))
    write_atomically(path, gzip.compress(documents.compact(record), compresslevel=6, mtime=0))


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


def record_of(home: Home, scored: ScoredWindow) -> WindowRecord:
    path = _path(home, scored.name, released=scored.released)
    if scored.released and not path.exists():  # an earlier version's, or one that was copied here
        feeds = {
            each["outlet"]: sorted(each.get("feeds", [])) for each in scored.document("release")["panel"]["outlets"]
        }
        return WindowRecord(ratings=documents.read(Ratings, scored.folder / "ratings.json"), feeds=feeds)
    if not path.exists():
        raise TiltmeterError(f"{scored.name} is not in {home.history}. Score it with `tiltmeter score --again`.")
    return _read(path)


def _nearest(home: Home, window: Window) -> list[Path]:
    """The window's own record, then the nearest before it and the nearest after it that overlap it."""
    names = (path.name.removesuffix(_SUFFIX) for path in (home.history / "scored").glob(f"*{_SUFFIX}"))
    others = [Window.from_snapshot_id(name) for name in names if NAME.fullmatch(name)]
    overlapping = sorted(other for other in others if other.start <= window.end and window.start <= other.end)
    before, after = (
        [other for other in overlapping if other < window],
        [other for other in overlapping if other > window],
    )
    nearest = [*{window}.intersection(others), *before[-1:], *after[:1]]
    return [_path(home, other.snapshot_id, released=False) for other in nearest]


def _path(home: Home, name: str, *, released: bool) -> Path:
    return home.history / ("released" if released else "scored") / f"{name}{_SUFFIX}"


def _read(path: Path) -> WindowRecord:
    try:
        record = documents.parse(WindowRecord, gzip.decompress(path.read_bytes()))
    except (EOFError, ValueError, gzip.BadGzipFile, zlib.error) as error:
        raise TiltmeterError(f"{path} is damaged. Restore it from a backup, or delete it.") from error
    if record.format_version != WindowRecord.format_version:
        raise TiltmeterError(f"{path} has format version {record.format_version}. Upgrade tiltmeter to read it.")
    return record
