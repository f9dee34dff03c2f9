"""The box's pages, in the site's frame."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from tiltmeter_dagster.analyses.explaining.pages import report_style
from tiltmeter_dagster.analyses.explaining.reading import MOST_CHARACTERS
from tiltmeter_dagster.site.links import SECTIONS, SiteLinks, way_up
from tiltmeter_dagster.site.rendering import render, style_sheet
from tiltmeter_dagster.site.server.answers import answer
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.site.server.paste.forms import MOST_MEGABYTES, Refused

BOX, STYLE = "explain", "explain/style.css"
PRIVATE = {
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "frame-ancestors 'none'; form-action 'self'",
}

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class Terms:
    """What the public is allowed."""

    per_hour: int
    link_days: int
    most_characters: int = 30_000  # some 5,000 words


@router.get(f"/{STYLE}")
def style(request: Request) -> Response:
    """The site's own may be missing, or of an earlier version."""
    return answer(request, style_sheet(), "text/css")


@dataclass(frozen=True, kw_only=True)
class _Links(SiteLinks):
    """They also lead somewhere on a server that has releases and no site."""

    def top(self, path: str) -> str:
        if path == "index.html":
            return way_up(self.path) or "./"
        return super().top(STYLE if path == "style.css" else path)

    def window(self, path: str) -> str:
        return super().window(path) if "index.html" in self.site_files else self.top(f"evidence/{self.release}/{path}")


@dataclass(frozen=True)
class BoxPages:
    index: ReleaseIndex
    terms: Terms | None = None  # None for the operator
    path: str = BOX

    @property
    def most_characters(self) -> int:
        return self.terms.most_characters if self.terms else MOST_CHARACTERS

    def page(self, name: str, status: int = 200, **values: object) -> HTMLResponse:
        values |= {"draft": False, "ratings": None, "release": None, "edition": None, "terms": self.terms}
        content = render(f"paste/{name}.html", links=self._links(), report_style=report_style(), **values)
        return HTMLResponse(content, status, PRIVATE)

    def form(self, refused: Refused | None = None, text: str = "", end: str = "") -> HTMLResponse:
        limits = {"most_characters": self.most_characters, "most_megabytes": MOST_MEGABYTES}
        kept = text if len(text) <= 2 * self.most_characters else ""
        page = self.page("form", refused.status if refused else 200, problem=refused, text=kept, end=end, **limits)
        page.headers.update(refused.headers if refused else {})
        return page

    def _links(self) -> _Links:
        newest = next(reversed(self.index.releases()), None)
        return _Links(
            self.path,
            [path for path in SECTIONS if newest and (newest.folder / path).is_file()],
            release=newest.name if newest else None,
            site_files=[path for path in SECTIONS if path == BOX or self.index.site_file(path)],
        )
