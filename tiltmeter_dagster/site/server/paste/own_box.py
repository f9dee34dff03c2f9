"""The box of `serve --drafts`. It reads the corpus and the cards, so it is for the operator's own machine only."""

from datetime import date

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tiltmeter_dagster.analyses.explaining.explanation import Explanation
from tiltmeter_dagster.analyses.explaining.pages import report_html
from tiltmeter_dagster.analyses.explaining.reading import Text
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.site.server.paste.forms import Refused, body_of, check_headers, fields_in, text_in
from tiltmeter_dagster.site.server.paste.pages import BoxPages
from tiltmeter_dagster.site.server.routes import Stored

router = APIRouter(include_in_schema=False)


@router.get("/explain")
def form(index: Stored) -> HTMLResponse:
    return BoxPages(index).form()


@router.post("/explain")
async def result(request: Request, index: Stored) -> HTMLResponse:
    pages = BoxPages(index)
    try:
        check_headers(request)
        return await run_in_threadpool(_answer, pages, fields_in(await body_of(request)))
    except Refused as refused:
        return pages.form(refused)


def _answer(pages: BoxPages, fields: dict[str, str]) -> HTMLResponse:
    home, end = Home(pages.index.home.root), fields.get("end", "")  # a new Home reads method.yaml as it is now
    try:
        return pages.page("result", report=report_html(_explained(home, text_in(fields, pages.most_characters), end)))
    except Refused as refused:
        return pages.form(refused, fields.get("text", ""), end)


def _explained(home: Home, text: Text, end: str) -> Explanation:
    from tiltmeter_dagster.analyses.explaining.evidence import explain  # the server should start without the method

    try:
        last_day = date.fromisoformat(end) if end else None
    except ValueError:
        raise Refused(422, f"“{end[:40]}” is not a date such as 2026-04-03.") from None
    try:
        return explain(home, text, last_day, readings=True)
    except TiltmeterError as error:
        raise Refused(422, str(error)) from None
