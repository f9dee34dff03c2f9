"""The server's answers: their ETags, their paging, and the way from a page to the site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from tiltmeter_dagster.core.hashing import canonical_json, sha256
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.site.links import way_up
from tiltmeter_dagster.site.server.shapes import Paging


@dataclass(frozen=True)
class Slice:
    offset: Annotated[int, Query(ge=0, description="How many to pass over.")] = 0
    limit: Annotated[int, Query(ge=1, le=5000, description="How many to give at most.")] = 500

    def of(self, name: str, items: Sequence[object], beside: Mapping[str, object] | None = None) -> bytes:
        """A page of `items`, under `name`, with the other fields of its document."""
        end = self.offset + self.limit
        following = f"?offset={end}&limit={self.limit}" if end < len(items) else None
        paging = vars(Paging(len(items), self.offset, self.limit, following))
        return canonical_json({"notice": NOTICE, **(beside or {}), name: items[self.offset : end], "paging": paging})


Paged = Annotated[Slice, Depends()]


def answer(
    request: Request, content: bytes, media_type: str = "application/json", headers: Mapping[str, str] | None = None
) -> Response:
    """The ETag is the content's SHA-256, so for a release's file it is the hash in SHA256SUMS."""
    etag = f'"{sha256(content)}"'
    sent = {"ETag": etag, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff", **(headers or {})}
    known = {tag.strip().removeprefix("W/") for tag in request.headers.get("If-None-Match", "").split(",")}
    if known & {etag, "*"}:
        return Response(status_code=304, headers=sent)
    return Response(content, media_type=media_type, headers=sent)


def frame_values(request: Request) -> dict[str, object]:
    """For standalone.html. Its links are relative, so they hold behind a proxy's path prefix."""
    as_sent = request.scope["raw_path"].decode("latin-1")  # to a browser, %2F is no slash
    return {"top": way_up(as_sent[1:]), "has_site": bool(request.app.state.index.site_file("releases.html"))}
