"""Fixtures and helpers for tests in a browser. pyproject.toml loads them as a plugin."""

import re
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe

OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1:)")
PHONE, DESKTOP = 375, 1280


@pytest.fixture
def visit(browser):
    """Opens a page. The outside world is answered here, and any error in the console fails the test."""
    errors, contexts = [], []

    def open_page(url, width=DESKTOP, height=800, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page, outside = contexts[-1].new_page(), []
        page.route(OUTSIDE, lambda route: (outside.append(route.request.url), route.fulfill(body="A publisher")))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto(url)
        return SimpleNamespace(page=page, outside=outside, errors=errors)

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def faults(page):
    """What axe-core finds serious on the page with all of it unfolded, in both themes at both widths."""
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    found = []
    for width in (PHONE, DESKTOP):
        page.set_viewport_size({"width": width, "height": 800})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append((page.url, width, "too wide"))
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            # A theme changes nothing but colours.
            only = {"runOnly": ["color-contrast", "link-in-text-block"]} if theme == "dark" else {}
            violations = Axe().run(page, options={"preload": False} | only).response["violations"]
            serious = (each for each in violations if each["impact"] in ("serious", "critical"))
            found += [(page.url, width, theme, each["id"], each["nodes"][0]["html"]) for each in serious]
    return found
