"""/docs: Swagger UI from this server's own files, on an OpenAPI schema in which every field says what it means."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from tiltmeter_dagster.site.rendering import render, static_file
from tiltmeter_dagster.site.server.answers import answer, frame_values
from tiltmeter_dagster.site.server.routes import GROUPS


def add_docs(app: FastAPI) -> None:
    """Before the site's routes, which would answer with its page for static hosts."""
    undescribed = app.openapi
    app.openapi = cache(lambda: _described(undescribed()))  # type: ignore[method-assign]
    # fastapi-offline's own page has no dark theme, nothing without scripts, and addresses that miss behind a proxy.
    app.mount("/docs/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.add_route("/docs/start.js", _script)
    for path in ("/docs", "/docs/", "/docs/index.html"):
        app.add_route(path, _page)


def _page(request: Request) -> Response:
    page = render("site/api.html", schema=request.app.openapi(), **frame_values(request))
    return answer(request, page, "text/html")


def _script(request: Request) -> Response:
    return answer(request, static_file("site/api.js"), "text/javascript")


def _described(schema: dict[str, Any]) -> dict[str, Any]:
    meanings = yaml.safe_load((files(__package__) / "fields.yaml").read_bytes())
    for kind, shape in schema["components"]["schemas"].items():
        known = meanings["common"] | meanings.get(kind, {})
        for name, field in shape.get("properties", {}).items():
            field.pop("title", None)  # the name again, in capitals
            if name in known:
                field["description"] = known[name]
    for operation in (methods["get"] for methods in schema["paths"].values()):
        operation["summary"] = operation.pop("description")  # its docstring, in place of its function's name
        for parameter in operation.get("parameters", ()):
            if examples := parameter["schema"].get("examples"):
                parameter["example"] = examples[0]  # the only one that Swagger UI fills in
    return schema | {"tags": [{"name": group} for group in GROUPS]}
