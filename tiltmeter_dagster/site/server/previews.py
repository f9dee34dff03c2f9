"""`serve --drafts`: the drafts' pages, for the operator's own browser and no other."""

import ipaddress
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from tiltmeter_dagster.core.files import media_type
from tiltmeter_dagster.site.rendering import render
from tiltmeter_dagster.site.server.answers import answer
from tiltmeter_dagster.site.server.index import file_within
from tiltmeter_dagster.site.server.routes import Stored
from tiltmeter_dagster.store import listing

router = APIRouter(include_in_schema=False)

_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
_SET_BY_PROXIES = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "Via")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


async def only_this_machine(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    """Listening on loopback is not enough: a proxy, or another site's name resolved to it, can reach there too."""
    try:
        asked_for = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        asked_for = None
    if is_loopback(asked_for) and not any(name in request.headers for name in _SET_BY_PROXIES):
        return await call_next(request)
    return JSONResponse({"detail": "With --drafts, this server answers only on its own machine."}, 403)


@router.get("/drafts")
def to_drafts() -> Response:
    return RedirectResponse("drafts/")


@router.get("/drafts/{path:path}")
def draft_file(request: Request, index: Stored, path: str) -> Response:
    if not path:
        return answer(request, render("drafts.html", drafts=listing.drafts(index.home)), "text/html", _PRIVATE)
    if not (file := file_within(index.home.drafts, path)):
        raise HTTPException(404, "There is no such draft, or it has no such file.")
    if file.name == "index.html" and not path.endswith(("/", "index.html")):
        return RedirectResponse(f"./{file.parent.name}/")
    return answer(request, file.read_bytes(), media_type(file.name), _PRIVATE)
