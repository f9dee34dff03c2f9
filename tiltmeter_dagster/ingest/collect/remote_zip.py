"""Reading some members of a zip file on a web server, by Range requests, without downloading the others."""

import io
import re
import zipfile
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from tiltmeter_dagster.ingest.collect.fetching import Fetched, FetchFailed, Limits, TooLarge
from tiltmeter_dagster.ingest.collect.web import WebClient

# Holds the directory of about 600 members, which then needs no request of its own.
_TAIL_BYTES = 65_536
# A server that ignores Range sends the whole file, which is taken only if it is this small.
_WHOLE_MEGABYTES = 2
# Unwanted bytes up to this many cost the server less than a further request.
_LONGEST_GAP = 32_768
_CONTENT_RANGE = re.compile(r"bytes (\d{1,15})-\d+/(\d{1,15})")


class NoRanges(FetchFailed):
    """The server does not send parts of this file."""


class RemoteZip(zipfile.ZipFile):
    def __init__(self, web: WebClient, url: str, limits: Limits) -> None:
        self.fp = None  # ZipFile's finaliser reads it, even if the first request fails
        self._remote = _RemoteFile(web, url, limits)
        super().__init__(self._remote)

    def prefetch(self, members: Collection[zipfile.ZipInfo]) -> None:
        """Fetches neighbouring members in one request. Read one by one, each would take several."""
        end_of = dict(pairwise(sorted({self.start_dir, *(member.header_offset for member in self.filelist)})))
        spans: list[list[int]] = []
        for start in sorted(member.header_offset for member in members):
            if not spans or start - spans[-1][1] > _LONGEST_GAP:
                spans.append([start, start])
            spans[-1][1] = end_of.get(start, start)
        for start, end in spans:
            self._remote.between(start, end)


class _RemoteFile(io.RawIOBase):
    def __init__(self, web: WebClient, url: str, limits: Limits) -> None:
        self._web, self._url, self._limits, self._position = web, url, limits, 0
        start, self._size, content = self._fetch(f"-{_TAIL_BYTES}", _WHOLE_MEGABYTES)
        self._parts = [(start, content)]

    def between(self, start: int, end: int) -> bytes:
        if start < 0:
            raise zipfile.BadZipFile("it is too short, or its directory is damaged")
        if start >= (end := min(end, self._size)):
            return b""
        for first, content in self._parts:
            if first <= start and end <= first + len(content):
                return content[start - first : end - first]
        megabytes = min(max((end - start + 1) / 1e6, _WHOLE_MEGABYTES), self._limits.megabytes)
        first, size, content = self._fetch(f"{start}-{end - 1}", megabytes)
        if size != self._size:
            raise FetchFailed("the zip changed while it was being read")
        if first > start or first + len(content) < end:
            raise NoRanges("the server sent another part than was asked for")
        self._parts.append((first, content))
        return content[start - first : end - first]

    def _fetch(self, span: str, megabytes: float) -> tuple[int, int, bytes]:
        """Where the part starts, the size of the whole file, and the part."""
        headers = {"Range": f"bytes={span}", "Accept-Encoding": "identity"}
        try:
            answer = self._web.get(self._url, headers, replace(self._limits, megabytes=megabytes))
        except FetchFailed as error:
            if isinstance(error, TooLarge) or error.status == 416:
                raise NoRanges(str(error)) from error
            raise
        return *_place_of(answer), answer.content

    def read(self, size: int = -1) -> bytes:
        content = self.between(self._position, self._size if size < 0 else self._position + size)
        self._position += len(content)
        return content

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def seekable(self) -> bool:
        return True


def _place_of(answer: Fetched) -> tuple[int, int]:
    if answer.status != 206:
        return 0, len(answer.content)
    if not (found := _CONTENT_RANGE.fullmatch(answer.headers.get("content-range", ""))):
        raise NoRanges("the server did not say which part it sent")
    return int(found[1]), int(found[2])
