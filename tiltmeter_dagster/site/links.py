"""Where pages lie, and how one gets from any to any. Every link is relative, so a folder can be put anywhere."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tiltmeter_dagster.core.hashing import sha256

# In the order of the menu. A window has some of them, and the site around the releases has others.
SECTIONS = {
    "index.html": "Outlets",
    "stories.html": "Events",
    "topics.html": "Topics",
    "people.html": "People",
    "map.html": "Map",
    "compare.html": "Compare",
    "trends.html": "Trends",
    "explain": "Check a text",
    "blindspots.html": "Blindspots",
    "measures.html": "Measures",
    "checks.html": "How well this works",
    "challenge.html": "Challenge a score",
    "data.html": "Data",
    "releases.html": "All releases",
}


class Page(NamedTuple):
    path: str
    template: str
    values: Mapping[str, object]


def file_name(outlet: str) -> str:
    """Any id gets a safe name of its own, also where the file system ignores case."""
    safe = re.sub(r"[^a-z0-9]+", "-", outlet.lower()).strip("-")[:80]
    return safe if safe == outlet else f"{safe}_{sha256(outlet.encode())[:8]}"


def page_path(outlet: str) -> str:
    return f"outlets/{file_name(outlet)}.html"


def site_page_path(outlet: str) -> str:
    """Not outlets/, which under `serve` belongs to the API."""
    return f"outlet/{file_name(outlet)}.html"


def parts_path(outlet: str) -> str:
    return f"parts/{file_name(outlet)}.html"


def story_path(story: int) -> str:
    return f"stories/{story}.html"


def event_path(event: int) -> str:
    return f"events/{event}.html"


def way_up(path: str) -> str:
    return "../" * path.count("/")


@dataclass(frozen=True)
class WindowLinks:
    """From one of a window's own pages."""

    path: str
    window_files: Collection[str] = ()

    def has(self, path: str) -> bool:
        return path in self.window_files

    def top(self, path: str) -> str:
        return way_up(self.path) + path

    def window(self, path: str) -> str:
        return self.top(path)

    def outlet(self, outlet: str) -> str:
        return self.top(page_path(outlet))

    def story(self, story: int) -> str:
        return self.window(story_path(story))

    def event(self, event: int) -> str:
        return self.window(event_path(event))

    def sections(self) -> dict[str, str]:
        return {label: self.top(path) for path, label in SECTIONS.items() if self.has(path)}


@dataclass(frozen=True, kw_only=True)
class SiteLinks(WindowLinks):
    """From a page that spans releases. The window is the newest, which may be of a version with fewer pages."""

    release: str | None
    site_files: Collection[str]

    def window(self, path: str) -> str:
        return self.top(f"releases/{self.release}/{path}")

    def outlet(self, outlet: str) -> str:
        return self.top(site_page_path(outlet))

    def sections(self) -> dict[str, str]:
        places = {path: self.window(path) for path in SECTIONS if self.has(path)}
        places |= {path: self.top(path) for path in SECTIONS if path in self.site_files}
        return {label: places[path] for path, label in SECTIONS.items() if path in places}
