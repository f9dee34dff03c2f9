"""What goes wrong, as a page for a browser and as JSON for a program."""

import logging
import re

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.site.rendering import render
from tiltmeter_dagster.site.server.answers import frame_values

_WEIGHT = re.compile(r";\s*q=([01](?:\.\d*)?)")


def answer_errors(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, TiltmeterError, OSError, Exception):
        app.add_exception_handler(kind, _explained)


def refusal(request: Request, status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    headers = {**(headers or {}), "Vary": "Accept"}
    if _weight(request, "text/html") > _weight(request, "application/json"):
        page = render("site/error.html", status=status, detail=detail, **frame_values(request))
        return HTMLResponse(page, status, headers)
    return JSONResponse({"detail": detail}, status, headers)


def _explained(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        allowed = {"Allow": "GET, HEAD"} if error.status_code == 405 else {}
        return refusal(request, error.status_code, error.detail, {**(error.headers or {}), **allowed})
    if isinstance(error, RequestValidationError):
        return refusal(request, 422, "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors()))
    logging.getLogger("uvicorn.error").error("%s", error)  # it may name local folders, so only the log gets it
    return refusal(request, 500, "A stored file could not be read. The server's log says which.")


def _weight(request: Request, media_type: str) -> float:
    """Only a type that is named counts: curl and most libraries send */*."""
    for wanted in request.headers.get("Accept", "").lower().split(","):
        if wanted.partition(";")[0].strip() == media_type:
            return float(given[1]) if (given := _WEIGHT.search(wanted)) else 1.0
    return 0.0
