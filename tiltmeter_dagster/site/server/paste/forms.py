"""Reading the form that was sent, within limits."""

import asyncio
from collections.abc import Mapping
from urllib.parse import parse_qsl

from fastapi import Request
from starlette.requests import ClientDisconnect

from tiltmeter_dagster.analyses.explaining.reading import Text, TooLong, read_pasted
from tiltmeter_dagster.core.errors import TiltmeterError

MOST_MEGABYTES = 5  # as sent. A page's source is far longer than its article
_MOST_SECONDS = 60
_FORM = "application/x-www-form-urlencoded"


class Refused(Exception):
    """Its message is for whoever pasted."""

    def __init__(self, status: int, problem: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(problem)
        self.status, self.headers = status, headers or {}


def check_headers(request: Request) -> None:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _FORM:
        raise Refused(415, f"Send the text as the field “text” of a form ({_FORM}).")
    _check_size(int(request.headers.get("content-length", 0)))


async def body_of(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_MOST_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))
    except (TimeoutError, ClientDisconnect):
        raise Refused(408, "The text took too long to arrive. Try again.") from None
    return bytes(body)


def fields_in(body: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(body.decode(), errors="strict", max_num_fields=10))
    except ValueError:
        raise Refused(400, "The form could not be read. Send its fields in UTF-8.") from None


def text_in(fields: Mapping[str, str], most_characters: int) -> Text:
    try:
        # A browser sends each line end as two characters, and a report's text is sent again for a link.
        return read_pasted(fields.get("text", "").replace("\r\n", "\n"), most_characters)
    except TiltmeterError as error:
        raise Refused(413 if isinstance(error, TooLong) else 422, str(error)) from None


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 10**6:
        raise Refused(413, f"What was sent is over {MOST_MEGABYTES} MB. Paste only the article's own words.")
