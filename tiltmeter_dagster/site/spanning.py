"""The site's pages that span releases: the front page, each outlet's, trends, the list of releases, and the feed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tiltmeter_dagster.core import spreadsheet
from tiltmeter_dagster.core.hashing import readable_json
from tiltmeter_dagster.core.notices import FRAME, NOTICE
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import LoggedAttempt
from tiltmeter_dagster.formats.contents import RATINGS_COLUMNS, marked_rating_rows
from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.site.chart_image import as_png, chart_svg
from tiltmeter_dagster.site.comparing import compare_files
from tiltmeter_dagster.site.host_pages import host_files
from tiltmeter_dagster.site.links import Page, SiteLinks, site_page_path
from tiltmeter_dagster.site.pages import page_values
from tiltmeter_dagster.site.published import PublishedRelease
from tiltmeter_dagster.site.rendering import render, static_file, style_sheet
from tiltmeter_dagster.site.trends import Trends
from tiltmeter_dagster.store.listing import newest_of_each


@dataclass(frozen=True)
class Record:
    """All that is public."""

    releases: Sequence[PublishedRelease]  # every revision, the newest last
    attempts: Sequence[LoggedAttempt]
    settings: Presentation
    has_paste_box: bool = False

    @cached_property
    def current(self) -> dict[Window, PublishedRelease]:
        return newest_of_each(self.releases)

    @cached_property
    def withheld(self) -> dict[Window, LoggedAttempt]:
        """The windows that failed the gate and have had no release, with their last attempt."""
        failed = {
            Window.from_snapshot_id(each.snapshot_id): each for each in self.attempts if each.outcome == "withheld"
        }
        in_order = sorted(failed.keys() - self.current.keys(), key=lambda window: (window.end, window.start))
        return {window: failed[window] for window in in_order}

    @cached_property
    def withheld_since(self) -> list[Window]:
        return [window for window in self.withheld if not self.releases or window.end > self.releases[-1].window.end]

    @cached_property
    def trends(self) -> Trends:
        return Trends(list(self.current.values()), list(self.withheld))


def spanning_files(record: Record) -> dict[str, bytes]:
    """By their path within the site."""
    latest = record.releases[-1] if record.releases else None
    values: dict[str, object] = {"record": record, "latest": latest, "presentation": record.settings, "draft": False}
    values |= {"ratings": None, "release": None, "edition": None}
    files = {"style.css": style_sheet(), "feed.xml": render("site/feed.xml", record=record)}
    files |= compare_files(record.trends) | host_files(record.settings)
    if latest:
        edition = latest.edition()
        values |= page_values(edition) if edition else {"ratings": latest.ratings, "verdict": latest.verdict}
        values["release"] = latest.about
        files |= _downloads(record, latest) | {"lookup.js": static_file("lookup.js")}
    pages = list(_pages(record))
    paths = {page.path for page in pages} | {*["explain"] * record.has_paste_box}
    for path, template, own in pages:
        links = SiteLinks(
            path, latest.hashes if latest else (), release=latest.name if latest else None, site_files=paths
        )
        files[path] = render(template, links=links, **values, **own)
    return files


def _pages(record: Record) -> Iterator[Page]:
    yield Page("index.html", "index.html" if record.releases else "site/waiting.html", {})
    yield Page("challenge.html", "challenge.html", {})
    yield Page("data.html", "site/data.html", {})
    for name in ("trends.html", "compare.html", "releases.html"):
        yield Page(name, f"site/{name}", {})
    for outlet, points in record.trends.points.items():
        yield Page(site_page_path(outlet), "outlet.html", {"rating": points[-1].rating, "last": points[-1].release})


def _downloads(record: Record, latest: PublishedRelease) -> dict[str, bytes]:
    rows = [
        row
        for release in record.current.values()
        for row in marked_rating_rows(release.ratings, release.revision, bool(release.about["custom"]))
    ]
    scores = [{column: row[column] for column in RATINGS_COLUMNS if column != "notice"} for row in rows]
    if "chart.svg" in latest.hashes:
        chart = {name: latest.file(name) for name in ("chart.svg", "chart.png")}
    else:
        svg = chart_svg(latest.ratings, record.settings, ["Custom release"] if latest.about["custom"] else [])
        chart = {"chart.svg": svg, "chart.png": as_png(svg)}
    return chart | {
        "scores.csv": spreadsheet.csv_bytes(list(RATINGS_COLUMNS), rows),
        "scores.json": readable_json({"format_version": 1, "notice": NOTICE, "frame": FRAME, "scores": scores}),
    }
