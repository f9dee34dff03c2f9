"""Finding a home's releases and drafts. They may be of any version, so only the documented fields are relied on."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window

Document = dict[str, Any]
Scored = TypeVar("Scored", bound="ScoredWindow")

NAME = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2}_[0-9]{4}-[0-9]{2}-[0-9]{2})(?:-r([2-9]|[1-9][0-9]{1,3}))?")


@dataclass(frozen=True)
class ScoredWindow:
    window: Window
    revision: int
    folder: Path
    released: bool

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def has_events(self) -> bool:
        """Without them, its pages count any story that lacks an outlet as one that the outlet skipped."""
        return (self.folder / "events.json").is_file()

    def document(self, name: str) -> Document:
        return read_document(self.folder, name)


def read_document(folder: Path, name: str) -> Document:
    return documents.read(Document, folder / f"{name}.json")


def release_name(snapshot_id: str, revision: int) -> str:
    return snapshot_id if revision == 1 else f"{snapshot_id}-r{revision}"


def releases(home: Home) -> list[ScoredWindow]:
    """Every revision of every window, the newest last."""
    return sorted(_found_in(home.releases, released=True), key=_age)


def drafts(home: Home) -> list[ScoredWindow]:
    return sorted(_found_in(home.drafts, released=False), key=_age)


def newest_of_each(windows: Iterable[Scored]) -> dict[Window, Scored]:
    """Of revisions that come in order of age."""
    return {each.window: each for each in windows}


def newest_revisions(folder: Path) -> list[ScoredWindow]:
    """Of each window in a releases folder, which may have been copied away from its home."""
    return list(newest_of_each(sorted(_found_in(folder, released=True), key=_age)).values())


def window_at(folder: Path) -> ScoredWindow:
    """A release or a draft, whatever its folder is now called."""
    released = (folder / "release.json").is_file()
    try:
        window = Window.from_snapshot_id(read_document(folder, "ratings")["snapshot_id"])
    except (AttributeError, KeyError, ValueError):
        raise TiltmeterError(f"{folder / 'ratings.json'} names no window.") from None
    return ScoredWindow(
        window, read_document(folder, "release").get("revision", 1) if released else 1, folder, released
    )


def newest_revision(home: Home, window: Window) -> ScoredWindow | None:
    return newest_of_each(releases(home)).get(window)


def scored_windows(home: Home) -> list[ScoredWindow]:
    """For each window, its newest release, else its draft."""
    return sorted(newest_of_each([*drafts(home), *releases(home)]).values(), key=_age)


def named(home: Home, name: str) -> ScoredWindow:
    """The release of that name, else the draft."""
    if found := next((each for each in (*releases(home), *scored_windows(home)) if each.name == name), None):
        return found
    raise TiltmeterError(f"{home.root} has no release or draft {name}. `tiltmeter status` lists its windows.")


def rating_rows(ratings: Document) -> Iterator[Document]:
    """A ratings.json as one flat row for each outlet."""
    return (ratings | rating | rating["signals"] for rating in ratings["outlets"])


def _found_in(parent: Path, *, released: bool) -> Iterator[ScoredWindow]:
    for ratings in parent.glob("*/ratings.json"):
        if parts := NAME.fullmatch(ratings.parent.name):
            try:
                yield ScoredWindow(Window.from_snapshot_id(parts[1]), int(parts[2] or 1), ratings.parent, released)
            except (ValueError, UsageError):  # shaped like two dates, but not a window
                continue


def _age(scored: ScoredWindow) -> tuple[object, ...]:
    return scored.window.end, scored.window.start, scored.revision
