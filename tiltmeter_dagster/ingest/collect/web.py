"""The polite web client: robots.txt, a pace for each host, redirects and retries. Threads may share one."""

import os
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

import httpx
from protego import Protego

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core.configuration.settings import Settings
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.times import parse_time
from tiltmeter_dagster.ingest.collect.fetching import (
    AddressGuard,
    Fetched,
    FetchFailed,
    Limits,
    TimedOut,
    fetch,
    status_failure,
)

MAX_REDIRECTS = 10
_ROBOT_NAME = "tiltmeter"
_ROBOTS_BYTES = 512_000  # the least that RFC 9309 has a crawler read
_LONGEST_CRAWL_DELAY = 30
_LONGEST_RETRY_AFTER = 86_400
_TIMEOUTS_TO_GIVE_UP = 3
_PROXY_VARIABLES = ("ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


@dataclass
class _Host:
    pause: float
    turn: threading.Lock = field(default_factory=threading.Lock)
    robots_turn: threading.Lock = field(default_factory=threading.Lock)
    robots: Protego | FetchFailed | None = None
    next_request: float = 0
    timeouts: int = 0  # in a row


class WebClient:
    """What it learns of a host lasts as long as it does: make one for each round."""

    def __init__(self, settings: Settings, *, allow_private: bool = False) -> None:
        self._allow_private = allow_private or settings.allow_private
        self.limits = Limits(settings.request_seconds, settings.max_response_megabytes)
        self._settings = settings
        self._hosts: dict[bytes, _Host] = {}
        about = "; ".join(filter(None, ["news research robot", settings.contact]))
        self._guard = AddressGuard(self._allow_private)
        try:
            self._client = httpx.Client(
                headers={"User-Agent": f"{_ROBOT_NAME}/{__version__} ({about})", "Accept-Encoding": "gzip"},
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            )
        except (ValueError, httpx.InvalidURL):  # the message may quote a password
            names = sorted(name for name in os.environ if name.upper() in _PROXY_VARIABLES)
            raise TiltmeterError(
                f"The proxy settings in the environment cannot be used: check {', '.join(names)}. A proxy is written "
                "as http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT, and NO_PROXY lists hosts."
            ) from None
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def get(self, url: str, headers: Mapping[str, str] | None = None, limits: Limits | None = None) -> Fetched:
        """The answer after redirects. It has status 206 or 304 only if `headers` give a Range or a condition."""
        return self._follow(url, headers or {}, limits or self.limits, obey_robots=True)

    def _follow(self, url: str, headers: Mapping[str, str], limits: Limits, *, obey_robots: bool) -> Fetched:
        for _ in range(MAX_REDIRECTS + 1):
            address = self._guard.check(url)
            origin = address.raw_scheme + b"://" + address.netloc
            host = self._hosts.setdefault(origin, _Host(self._settings.host_pause_seconds))
            if obey_robots and not self._robots(origin.decode(), host).can_fetch(str(address), _ROBOT_NAME):
                raise FetchFailed("robots.txt forbids it", "blocked")
            answer = self._with_retries(address, host, headers, limits)
            if not answer.redirect:
                return answer
            url = answer.redirect
        raise FetchFailed(f"more than {MAX_REDIRECTS} redirects")

    def _robots(self, origin: str, host: _Host) -> Protego:
        with host.robots_turn:
            if host.robots is None:
                host.robots = self._read_robots(origin)
        if isinstance(host.robots, FetchFailed):
            raise host.robots
        if delay := host.robots.crawl_delay(_ROBOT_NAME):
            host.pause = max(host.pause, min(delay, _LONGEST_CRAWL_DELAY))
        return host.robots

    def _read_robots(self, origin: str) -> Protego | FetchFailed:
        """RFC 9309: a missing file allows everything, and an unreachable one forbids everything."""
        try:
            content = self._follow(f"{origin}/robots.txt", {}, self.limits, obey_robots=False).content
        except FetchFailed as error:
            if not 400 <= error.status < 500 or error.retry_after:
                return FetchFailed(f"robots.txt could not be read: {error}", retry_after=error.retry_after)
            content = b""
        return Protego.parse(content[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))

    def _with_retries(self, url: httpx.URL, host: _Host, headers: Mapping[str, str], limits: Limits) -> Fetched:
        """A wait that the server asks for is kept as long as it fits in the request's time limit."""
        give_up, failures = time.monotonic() + limits.seconds, 0
        while True:
            try:
                return self._in_turn(url, host, headers, limits, give_up)
            except FetchFailed as error:
                wait = error.retry_after or self._settings.retry_pause_seconds * 2**failures
                failures += 1
                patient = failures <= self._settings.retries or (error.retry_after and limits.patient)
                if not (error.transient and patient) or time.monotonic() + wait > give_up:
                    raise
                self._closed.wait(wait)

    def _in_turn(
        self, url: httpx.URL, host: _Host, headers: Mapping[str, str], limits: Limits, give_up: float
    ) -> Fetched:
        with host.turn:
            wait = host.next_request - time.monotonic()
            if host.timeouts >= _TIMEOUTS_TO_GIVE_UP:
                raise FetchFailed(f"{url.host} has stopped answering")
            if wait > max(host.pause, give_up - time.monotonic()):
                raise FetchFailed(f"{url.host} asked us to wait", "blocked", retry_after=wait)
            if self._closed.wait(wait):
                raise InterruptedError("collection was stopped")
            try:
                answer = fetch(self._client, url, headers, limits, self._allow_private)
            except TimedOut:
                host.timeouts += 1
                raise
            finally:
                host.next_request = time.monotonic() + host.pause
            host.timeouts = 0
            asked_for = 206 if "Range" in headers else 304 if headers else None
            if answer.redirect or answer.status in (200, 203, asked_for):
                return answer
            retry_after = _seconds(answer.headers.get("retry-after", ""))
            host.next_request = time.monotonic() + max(host.pause, retry_after)
            raise status_failure(answer.status, retry_after)


def _seconds(retry_after: str) -> float:
    """The header gives seconds or a date."""
    try:
        seconds = float(retry_after) if retry_after.isdigit() else None
        if seconds is None:
            seconds = (parse_time(retry_after) - datetime.now(UTC)).total_seconds()
    except ValueError:
        return 0
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
