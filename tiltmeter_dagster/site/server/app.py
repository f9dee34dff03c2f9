"""The web application: its routes, CORS, and errors as JSON."""

import logging
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.site.server import previews
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.site.server.paste import own_box, public_box
from tiltmeter_dagster.site.server.paste import pages as box_pages
from tiltmeter_dagster.site.server.routes import RELEASE_HEADERS, router


def build_app(root: Path, *, drafts: bool = False) -> FastAPI:
    # FastAPI's pages of documentation load scripts from other hosts.
    app = FastAPI(title="tiltmeter", version=__version__, description=NOTICE, docs_url=None, redoc_url=None)
    app.state.index = ReleaseIndex(root)
    app.include_router(APIRouter(lifespan=public_box.deleting_expired))
    app.include_router(box_pages.router)
    if drafts:  # and no CORS, which would let any page in the operator's browser read them
        app.include_router(previews.router)
        app.include_router(own_box.router)
        app.middleware("http")(previews.only_this_machine)
    else:
        app.state.paste_box = public_box.PublicBox(app.state.index)
        app.include_router(public_box.router)
        app.add_middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "HEAD"],
            allow_headers=["If-None-Match"],
            expose_headers=["ETag", *RELEASE_HEADERS],
        )
    app.include_router(router)
    for kind in (HTTPException, RequestValidationError, TiltmeterError, OSError, Exception):
        app.add_exception_handler(kind, _as_json)
    return app


def _as_json(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        allowed = {"Allow": "GET, HEAD"} if error.status_code == 405 else None
        return JSONResponse({"detail": error.detail}, error.status_code, allowed)
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())}, 422)
    logging.getLogger("uvicorn.error").error("%s", error)  # it may name local folders, so only the log gets it
    return JSONResponse({"detail": "A stored file could not be read. The server's log says which."}, 500)
