"""The web application: its routes, CORS, docs and errors."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.site.server import paste_box, previews
from tiltmeter_dagster.site.server.api_docs import add_docs
from tiltmeter_dagster.site.server.errors import answer_errors
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.site.server.routes import RELEASE_HEADERS, router


def build_app(root: Path, *, drafts: bool = False) -> FastAPI:
    # FastAPI's pages of documentation load scripts from other hosts.
    app = FastAPI(title="tiltmeter", version=__version__, description=NOTICE, docs_url=None, redoc_url=None)
    app.state.index = ReleaseIndex(root)
    add_docs(app)
    if drafts:  # and no CORS, which would let any page in the operator's browser read them
        app.include_router(previews.router)
        app.include_router(paste_box.router)
        app.middleware("http")(previews.only_this_machine)
    else:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "HEAD"],
            allow_headers=["If-None-Match"],
            expose_headers=["ETag", *RELEASE_HEADERS],
        )
    app.include_router(router)
    answer_errors(app)
    return app
