"""The box for every reader, while `public_paste_box` is set. It works on one text at a time."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool

from tiltmeter_dagster.analyses.explaining.pages import report_html
from tiltmeter_dagster.analyses.explaining.reading import Text
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.site.server.paste.forms import Refused, body_of, check_headers, fields_in, text_in
from tiltmeter_dagster.site.server.paste.pages import BOX, PRIVATE, BoxPages, Terms
from tiltmeter_dagster.site.server.paste.rates import BUSY, Rates, client_of, too_many
from tiltmeter_dagster.site.server.paste.shared_reports import SharedReports, expiry_of
from tiltmeter_dagster.site.server.routes import Stored

if TYPE_CHECKING:
    from tiltmeter_dagster.site.server.paste.released_scale import PublicExplainer

MOST_IN_HAND = 4  # one being read, and the others waiting
SWEEP_SECONDS = 60.0
_BUSY_SECONDS = 15
_SAMPLE = "Mayor Odile Quillfeather said that the ferry was late."
_log = logging.getLogger("uvicorn.error")

router = APIRouter(include_in_schema=False)


def public_terms(home: Home) -> Terms | None:
    """As settings.yaml has them now, so that switching the box off takes no restart. None if it is off."""
    try:
        settings = Home(home.root).settings if home.settings_file.exists() else None
    except (TiltmeterError, OSError) as error:
        _log.error("The paste box is off. %s", error)
        return None
    return Terms(settings.pastes_per_hour, settings.paste_link_days) if settings and settings.public_paste_box else None


class PublicBox:
    def __init__(self, index: ReleaseIndex) -> None:
        self._shared, self._index, self._rates = SharedReports(index.home), index, Rates()
        # Not one of the threads that serve the site's files, so those keep answering.
        self._worker, self._in_hand = ThreadPoolExecutor(1, thread_name_prefix="paste"), 0

    def warm_up(self) -> None:
        """So that the first reader does not wait for the weights and the models."""
        self._worker.submit(self._report, Text("", "text", _SAMPLE))

    async def answer(self, request: Request, terms: Terms) -> Response:
        check_headers(request)
        self._check_room()
        self._rates.count_paste(client := client_of(request), terms.per_hour)
        body = await body_of(request)  # before it takes a place, which a slow sender would hold
        self._check_room()
        self._in_hand += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(self._answer, body, client, terms))
        finally:
            self._in_hand -= 1

    def _check_room(self) -> None:
        if self._in_hand >= MOST_IN_HAND:
            raise too_many(BUSY, _BUSY_SECONDS)

    @cached_property
    def _explainer(self) -> "PublicExplainer":
        from tiltmeter_dagster.site.server.paste.released_scale import PublicExplainer  # slow to import

        return PublicExplainer(self._index)

    def _answer(self, body: bytes, client: str, terms: Terms) -> Response:
        pages, fields = BoxPages(self._index, terms), fields_in(body)
        try:
            text = text_in(fields, terms.most_characters)
            if "link" in fields:
                return self._linked(text, client, terms.link_days)
            return pages.page("result", report=self._report(text), text=text.content)
        except Refused as refused:
            return pages.form(refused, fields.get("text", ""))
        except Exception as error:  # its message may hold the text or a local path, so nobody gets that
            where = "".join(traceback.format_tb(error.__traceback__))
            _log.error("The paste box failed with %s:\n%s", type(error).__name__, where)
            return pages.form(Refused(500, "Something went wrong on this server."), fields.get("text", ""))

    def _report(self, text: Text) -> Markup:
        return report_html(self._explainer.explain(text), knows_members=False)

    def _linked(self, text: Text, client: str, days: int) -> Response:
        if not days:
            raise Refused(403, "This server makes no links.")
        self._rates.count_link(client)
        if not (key := self._shared.add(self._report(text), days)):
            raise Refused(507, "There is no room for another link until some have expired. Nothing was stored.")
        return RedirectResponse(f"{BOX}/{key}", 303, PRIVATE)


@asynccontextmanager
async def deleting_expired(app: FastAPI) -> AsyncIterator[None]:
    """Also while the box is off: those who made links were told when they would go."""

    async def sweep() -> None:
        while True:
            try:
                await run_in_threadpool(SharedReports(app.state.index.home).delete_expired)
            except OSError as error:
                _log.error("An expired paste could not be deleted: %s", error)
            await asyncio.sleep(SWEEP_SECONDS)

    sweeping = asyncio.create_task(sweep())
    try:
        yield
    finally:
        sweeping.cancel()


def _terms(index: Stored) -> Terms:
    if terms := public_terms(index.home):
        return terms
    raise HTTPException(404, "There is nothing at this address.")


Allowed = Annotated[Terms, Depends(_terms)]


@router.api_route("/explain", methods=["GET", "HEAD"])
def form(index: Stored, terms: Allowed) -> Response:
    return BoxPages(index, terms).form()


@router.post("/explain")
async def result(request: Request, index: Stored, terms: Allowed) -> Response:
    box: PublicBox = request.app.state.paste_box
    try:
        return await box.answer(request, terms)
    except Refused as refused:
        return await run_in_threadpool(BoxPages(index, terms).form, refused)


@router.api_route("/explain/{key}", methods=["GET", "HEAD"])
def shared(index: Stored, terms: Allowed, key: str) -> Response:
    pages = BoxPages(index, terms, f"{BOX}/link")
    if (html := SharedReports(index.home).get(key)) is None:
        return pages.page("gone", 404)
    return pages.page("shared", report=Markup(html), expires=expiry_of(key))
