"""A window's own pages, for its release or its draft (D10). The same inputs give the same bytes."""

from collections.abc import Iterator

from tiltmeter_dagster.formats.contents import EventDocuments, PageDocuments, ScoreDocuments, derived_data
from tiltmeter_dagster.site.chart_image import chart_svg
from tiltmeter_dagster.site.edition import Edition, edition_of
from tiltmeter_dagster.site.links import Page, WindowLinks, event_path, page_path, parts_path, story_path
from tiltmeter_dagster.site.measures.pages import measure_pages
from tiltmeter_dagster.site.readings.pages import reading_pages, reading_values
from tiltmeter_dagster.site.rendering import render, static_file, style_sheet
from tiltmeter_dagster.site.score_parts import parts_of, pushes_of
from tiltmeter_dagster.site.search import search_files


def render_pages(edition: Edition) -> dict[str, bytes]:
    """The files by their path within the release or draft."""
    shared, pages = page_values(edition), list(_pages(edition))
    paths = {page.path for page in pages}
    files = {
        path: render(template, links=WindowLinks(path, paths), **shared | dict(own)) for path, template, own in pages
    }
    static = {name: static_file(name) for name in ["lookup.js", *["dossier.css"] * bool(edition.outlines)]}
    return files | _chart(edition) | search_files(edition, pages) | static | {"style.css": style_sheet()}


def _chart(shown: Edition | PageDocuments) -> dict[str, bytes]:
    marks = {"DRAFT: do not quote": shown.release is None, "Custom release": shown.release and shown.release.custom}
    return {"chart.svg": chart_svg(shown.ratings, shown.presentation, [mark for mark in marks if marks[mark]])}


def page_values(edition: Edition) -> dict[str, object]:
    fields = {name: getattr(edition, name) for name in edition.__dataclass_fields__}
    return (
        fields | reading_values(edition) | {"edition": edition, "draft": edition.release is None, "parts_of": parts_of}
    )


def _pages(edition: Edition) -> Iterator[Page]:
    for name in ("index", "stories", "blindspots", "checks", "challenge", "data"):
        yield Page(f"{name}.html", f"{name}.html", {})
    for rating in edition.ratings.outlets:
        yield Page(page_path(rating.outlet), "outlet.html", {"rating": rating})
    for outlet, found in edition.evidence.outlets.items():
        if found.every_part:
            values = {"rating": edition.rating_of[outlet], "pushes": pushes_of(edition, outlet)}
            yield Page(parts_path(outlet), "score_parts.html", values)
    for story in edition.stories:
        yield Page(story_path(story.number), "story.html", {"story": story})
    for event in edition.shared_events.values():
        yield Page(event_path(event.number), "event.html", {"event": event})
    yield from measure_pages(edition)
    yield from reading_pages(edition)


def derived_files(contents: ScoreDocuments) -> dict[str, bytes]:
    """All of a release that follows from its documents alone. `publish` and `verify` share this."""
    if isinstance(contents, EventDocuments):
        return render_pages(edition_of(contents)) | derived_data(contents)
    return (_chart(contents) if isinstance(contents, PageDocuments) else {}) | derived_data(contents)
