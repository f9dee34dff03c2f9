"""One HTTP request, within limits of size and time, and never to a private address unless that is allowed."""

import ipaddress
import re
import socket
import threading
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.request import getproxies

import httpx
import socksio

from tiltmeter_dagster.core.urls import is_web_address

_WALLS = {401, 402, 403, 429, 451}
# An ending that starts with a letter rules out every spelling of an IP address.
_NAME_WITH_ENDING = re.compile(r"([a-z0-9_-]+\.)+(?P<ending>[a-z][a-z0-9-]+)\.?")
_PRIVATE_ENDINGS = {"arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost", "svc"}


class FetchFailed(Exception):
    """One address could not be read. It is recorded, and the round goes on."""

    def __init__(
        self,
        problem: str,
        outcome: Literal["down", "blocked"] = "down",
        *,
        status: int = 0,
        transient: bool = False,
        retry_after: float = 0,
    ) -> None:
        super().__init__(problem)
        self.outcome, self.status, self.transient, self.retry_after = outcome, status, transient, retry_after


class TimedOut(FetchFailed):
    pass


class TooLarge(FetchFailed):
    pass


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float  # after decompression
    patient: bool = False  # retry for as long as the server asks us to wait, within `seconds`


@dataclass(frozen=True)
class Fetched:
    url: str
    content: bytes
    headers: Mapping[str, str] = field(default_factory=dict)  # by lower-case name
    status: int = 200
    redirect: str | None = None


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None)]


def is_public(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return parsed.is_global and not parsed.is_multicast


class AddressGuard:
    """Refuses an address before any request, by what it resolves to here or, failing that, by its name."""

    def __init__(self, allow_private: bool) -> None:
        self._allow_private = allow_private
        self._has_proxy = any(map(getproxies().get, ("http", "https", "all")))
        self._left_to_the_proxy: set[str] = set()  # a lookup that nobody answers is slow, so it is tried once

    def check(self, url: str) -> httpx.URL:
        if not is_web_address(url):
            raise FetchFailed("only http and https addresses are fetched")
        try:
            address = httpx.URL(url)
            if not self._allow_private and not self._may_be_public(address.raw_host.decode()):
                raise _private(address.host)
        except (httpx.InvalidURL, OSError, ValueError) as error:
            raise FetchFailed(f"the address cannot be used: {error}") from error
        return address

    def _may_be_public(self, host: str) -> bool:
        if host not in self._left_to_the_proxy:
            try:
                return all(map(is_public, resolve(host)))
            except socket.gaierror:
                if not self._has_proxy:
                    raise
                self._left_to_the_proxy.add(host)  # if NO_PROXY sends it direct, `_Watch` sees where it leads
        name = _NAME_WITH_ENDING.fullmatch(host)
        return bool(name and name["ending"] not in _PRIVATE_ENDINGS)


def _private(host: str) -> FetchFailed:
    return FetchFailed(f"{host} is a private or loopback address; --allow-private permits those")


def fetch(
    client: httpx.Client, url: httpx.URL, headers: Mapping[str, str], limits: Limits, allow_private: bool
) -> Fetched:
    """Follows no redirect. `client` must not reuse connections, since each new one is watched."""
    watch = _Watch(url, limits.seconds, allow_private)
    options: dict[str, Any] = {"timeout": limits.seconds, "extensions": {"trace": watch.trace}}
    try:
        with client.stream("GET", url, headers=headers, **options) as response:
            content = _read(response, limits) if response.is_success else b""
        if watch.expired:  # a body with no stated length just ends when its connection is cut
            raise httpx.ReadTimeout("")
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, socksio.ProtocolError, zlib.error) as error:
        if watch.expired or isinstance(error, httpx.TimeoutException):
            raise TimedOut(f"slower than the limit of {limits.seconds:g} seconds") from error
        transient = isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError)
        way = " (through the proxy)" if watch.proxied else ""
        raise FetchFailed(f"{type(error).__name__}: {error}{way}", transient=transient) from error
    finally:
        watch.stop()
    redirect = str(response.next_request.url) if response.next_request else None
    return Fetched(str(url), content, dict(response.headers), response.status_code, redirect)


def status_failure(status: int, retry_after: float) -> FetchFailed:
    outcome: Literal["down", "blocked"] = "blocked" if status in _WALLS else "down"
    transient = status in (408, 429) or status >= 500
    return FetchFailed(f"HTTP {status}", outcome, status=status, transient=transient, retry_after=retry_after)


def _read(response: httpx.Response, limits: Limits) -> bytes:
    # Inflated here, a bounded piece at a time: httpx inflates a whole chunk before it can be measured.
    limit = int(limits.megabytes * 1e6)
    if int(response.headers.get("Content-Length", 0)) > limit:
        raise _too_large(limits)
    compressed = response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    inflater, content, received = zlib.decompressobj(zlib.MAX_WBITS | 32), bytearray(), 0
    for chunk in response.iter_raw():
        received += len(chunk)
        content += inflater.decompress(chunk, limit + 1 - len(content)) if compressed else chunk
        if max(len(content), received) > limit:
            raise _too_large(limits)
    return bytes(content)


def gunzipped(content: bytes, limits: Limits) -> bytes:
    """The content of a .gz file, or `content` itself if it is none."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    limit = int(limits.megabytes * 1e6)
    try:
        inflated = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content, limit + 1)
    except zlib.error as error:
        raise FetchFailed(f"the gzip data is damaged: {error}") from error
    if len(inflated) > limit:
        raise _too_large(limits)
    return inflated


def _too_large(limits: Limits) -> TooLarge:
    return TooLarge(f"larger than the limit of {limits.megabytes:g} MB")


class _Watch:
    """Checks where a connection really led, and cuts it at the deadline.

    A name can resolve differently the second time, and httpx's timeouts start again with every byte.
    """

    def __init__(self, url: httpx.URL, seconds: float, allow_private: bool) -> None:
        self.expired = self.proxied = False
        self._host, self._guarded = url.raw_host.decode(), not allow_private
        self._socket: socket.socket | None = None
        self._timer = threading.Timer(seconds, self._expire)
        self._timer.daemon = True
        self._timer.start()

    def trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.started") and details["host"] != self._host:
            self.proxied = True  # the operator's own, which may well be private
        elif event.endswith("connect_tcp.complete"):
            stream = details["return_value"]
            self._socket = stream.get_extra_info("socket").dup()  # TLS takes the original over
            if self._guarded and not self.proxied and not is_public(stream.get_extra_info("server_addr")[0]):
                stream.close()
                raise _private(self._host)
            if self.expired:
                self._expire()

    def _expire(self) -> None:
        self.expired = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def stop(self) -> None:
        self._timer.cancel()
        if self._socket:
            self._socket.close()
