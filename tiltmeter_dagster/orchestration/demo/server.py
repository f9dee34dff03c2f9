"""Serving the fictional newsrooms on loopback, as RSS or Atom feeds with a page for each report."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tiltmeter_dagster.orchestration.demo.world import NEWSROOMS, Report

# A feed shows a report for this many days, so that successive polls overlap, as real ones do.
_DAYS_IN_FEED = 3


class NewsServer(ThreadingHTTPServer):
    """Its feeds show the news as of `today`, which the demo moves on."""

    request_queue_size = 64

    def __init__(self, reports: list[Report]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.today = date.min
        self._reports = {f"/{report.outlet}/{number:04}": report for number, report in enumerate(reports)}
        self._feeds = {f"/{room.outlet}/feed": (room, number % 2) for number, room in enumerate(NEWSROOMS)}

    def url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.server_port}{path}"

    def document(self, path: str) -> tuple[str, str] | None:
        """A content type and a text."""
        if path in self._reports:
            return "text/html", _page(self._reports[path])
        if path not in self._feeds:
            return None
        newsroom, is_atom = self._feeds[path]
        current = {
            self.url(page): report
            for page, report in self._reports.items()
            if report.outlet == newsroom.outlet and 0 <= (self.today - report.day).days < _DAYS_IN_FEED
        }
        return "application/xml", (_atom if is_atom else _rss)(f"{newsroom.name} (fictional)", current)


class _Handler(BaseHTTPRequestHandler):
    server: NewsServer

    def do_GET(self) -> None:
        if (document := self.server.document(self.path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", f"{document[0]}; charset=utf-8")
        self.end_headers()
        self.wfile.write(document[1].encode())

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line each."""


@contextmanager
def serving(reports: list[Report]) -> Iterator[NewsServer]:
    with NewsServer(reports) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _published(report: Report) -> datetime:
    return datetime.combine(report.day, time(8), UTC)


def _rss(title: str, reports: dict[str, Report]) -> str:
    items = "".join(
        f"<item><title>{escape(report.text.title)}</title><link>{url}</link>"
        f"<description>{escape(report.text.summary)}</description><author>{escape(report.byline)}</author>"
        f"<pubDate>{format_datetime(_published(report))}</pubDate></item>"
        for url, report in reports.items()
    )
    return f'<rss version="2.0"><channel><title>{escape(title)}</title>{items}</channel></rss>'


def _atom(title: str, reports: dict[str, Report]) -> str:
    entries = "".join(
        f'<entry><title>{escape(report.text.title)}</title><link href="{url}"/><id>{url}</id>'
        f"<summary>{escape(report.text.summary)}</summary><author><name>{escape(report.byline)}</name></author>"
        f"<updated>{_published(report).isoformat()}</updated></entry>"
        for url, report in reports.items()
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{escape(title)}</title>{entries}</feed>'


def _page(report: Report) -> str:
    title = escape(report.text.title)
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in report.text.body.splitlines())
    return (
        f'<!doctype html><html lang="en"><head><title>{title}</title></head><body>'
        '<nav><a href="/">Home</a> <a href="/politics">Politics</a></nav>'
        f"<article><h1>{title}</h1>{paragraphs}</article><footer>A fictional outlet.</footer></body></html>"
    )
