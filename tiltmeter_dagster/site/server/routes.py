"""The server's addresses. A release's documents are passed on as they are, whatever version made them."""

import json
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.files import media_type
from tiltmeter_dagster.formats.claim_tables import LedgerRows
from tiltmeter_dagster.formats.claims import EventReport, report_of
from tiltmeter_dagster.formats.event_tables import absence_rows, event_rows
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.pipeline.sweep import Sweep
from tiltmeter_dagster.site.server import shapes
from tiltmeter_dagster.site.server.answers import Paged, answer
from tiltmeter_dagster.site.server.index import ReleaseIndex
from tiltmeter_dagster.store.corpus import custody as chain
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.listing import Document, ScoredWindow
from tiltmeter_dagster.store.transparency.checkpoints import read_checkpoint
from tiltmeter_dagster.store.transparency.signing import newest_checkpoint_file
from tiltmeter_dagster.validation.gate import Verdict

RELEASE_HEADERS = ("Tiltmeter-Release", "Tiltmeter-Custom", "Tiltmeter-Corrected-By")
GROUPS = SCORES, NEWS, AUDIT = "Scores", "Coverage", "Evidence and audit"

router = APIRouter(
    responses={
        304: {"description": "The ETag in If-None-Match is still current."},
        404: {"model": shapes.Problem, "description": "There is no such thing, or it is not public."},
        422: {"model": shapes.Problem, "description": "A parameter cannot be used."},
        500: {"model": shapes.Problem, "description": "A stored file is damaged."},
    }
)

Handler = Callable[..., Response]
Id = Annotated[str, Path(description="A release's name, or `latest`.", examples=["latest"])]


async def _shelf(request: Request) -> ReleaseIndex:
    index: ReleaseIndex = request.app.state.index
    return index


Stored = Annotated[ReleaseIndex, Depends(_shelf)]


def _get(path: str, **options: Any) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        router.head(path, include_in_schema=False)(handler)
        return router.get(path, operation_id=handler.__name__, **options)(handler)

    return register


@_get("/health", tags=[AUDIT], response_model=shapes.Health)
def health(request: Request, index: Stored) -> Response:
    """That the server is up, and its newest release."""
    names = [release.name for release in index.releases()]
    return answer(
        request, documents.compact(shapes.Health("ok", __version__, len(names), names[-1] if names else None))
    )


@_get("/custody", tags=[AUDIT], response_model=shapes.Custody)
def custody(request: Request, index: Stored) -> Response:
    """The head of the custody chain now, and the newest signed checkpoint with its key."""
    head, note, key = chain.Head(), None, None
    if index.home.corpus_file.exists():
        with open_corpus(index.home.corpus_file) as corpus:
            head = chain.head(corpus)
    if path := newest_checkpoint_file(index.home):
        checkpoint = read_checkpoint(path)
        note, key = checkpoint.note, checkpoint.key.verifier_key
    return answer(request, documents.compact(shapes.Custody(head, note, key)))


@_get("/releases", tags=[SCORES], response_model=shapes.ReleasesPage)
def releases(request: Request, index: Stored, page: Paged) -> Response:
    """Every revision of every release, the newest first."""
    return answer(request, page.of("releases", [_about(index, release) for release in reversed(index.releases())]))


@_get("/attempts", tags=[AUDIT], response_model=shapes.AttemptsPage)
def attempts(request: Request, index: Stored, page: Paged) -> Response:
    """Every attempt to publish, the oldest first, with those that were withheld."""
    log = index.home.attempts_file
    lines = log.read_bytes().splitlines() if log.exists() else []
    return answer(request, page.of("attempts", [json.loads(line) for line in lines]))


@_get("/outlets", tags=[SCORES], response_model=shapes.OutletsPage)
def outlets(request: Request, index: Stored, page: Paged) -> Response:
    """The panel and every outlet of a release, each with its newest released rating, if any."""
    latest = {rating["outlet"]: rating for release in index.current() for rating in _ratings(index, release)}
    names = {outlet: rating["name"] for outlet, rating in latest.items()} | index.panel()
    rows = [{"outlet": outlet, "name": names[outlet], "latest": latest.get(outlet)} for outlet in sorted(names)]
    return answer(request, page.of("outlets", rows))


@_get("/outlets/{outlet:path}", tags=[SCORES], response_model=shapes.HistoryPage)
def outlet_history(
    request: Request, index: Stored, outlet: Annotated[str, Path(description="An id from /outlets.")], page: Paged
) -> Response:
    """An outlet's rating in each released period, the oldest first, from that period's newest revision."""
    history = [each for release in index.current() for each in _ratings(index, release) if each["outlet"] == outlet]
    if not history and outlet not in index.panel():
        raise HTTPException(404, "There is no such outlet.")
    return answer(request, page.of("history", history, {"outlet": outlet}))


@_get("/ratings/latest", tags=[SCORES], response_model=Ratings)
def latest_ratings(request: Request, index: Stored) -> Response:
    """The newest scores: the ratings.json of the period that ends last, in its newest revision."""
    return _file(request, index, "latest", "ratings.json")


@_get("/ratings/{id}", tags=[SCORES], response_model=Ratings)
def ratings(request: Request, index: Stored, id: Id) -> Response:
    """A release's scores: its ratings.json, byte for byte."""
    return _file(request, index, id, "ratings.json")


@_get("/validation/{id}", tags=[AUDIT], response_model=Verdict)
def validation(request: Request, index: Stored, id: Id) -> Response:
    """A release's validation.json: how well its scores agree with two raters, and their values."""
    return _file(request, index, id, "validation.json")


@_get("/sweeps/{id}", tags=[AUDIT], response_model=Sweep)
def sweep(request: Request, index: Stored, id: Id) -> Response:
    """A release's sweep.json: its scores under other settings."""
    return _file(request, index, id, "sweep.json")


@_get("/manifests/{id}", tags=[AUDIT], response_model=shapes.ManifestPage)
def manifest(request: Request, index: Stored, id: Id, page: Paged) -> Response:
    """A release's manifest.json, with a page of its articles."""
    release = index.release(id)
    document = index.document(release, "manifest")
    return answer(request, page.of("articles", document["articles"], document), headers=_headers(index, release))


@_get("/stories/{id}", tags=[NEWS], response_model=shapes.StoriesPage)
def stories(request: Request, index: Stored, id: Id, page: Paged) -> Response:
    """A page of a release's stories, each with its headlines."""
    release = index.release(id)
    found, window = index.document(release, "evidence")["stories"], {"snapshot_id": release.window.snapshot_id}
    return answer(request, page.of("stories", found, window), headers=_headers(index, release))


@_get("/events/{id}", tags=[NEWS], response_model=shapes.EventsPage)
def events(request: Request, index: Stored, id: Id, page: Paged) -> Response:
    """A page of a release's articles, each with its event."""
    release = index.release(id)
    found, window = list(event_rows(*index.events(release))), {"snapshot_id": release.window.snapshot_id}
    return answer(request, page.of("articles", found, window), headers=_headers(index, release))


@_get("/absences/{id}", tags=[NEWS], response_model=shapes.AbsencesPage)
def absences(request: Request, index: Stored, id: Id, page: Paged) -> Response:
    """A page of a release's absences: events that were looked for in an outlet, and not found."""
    release = index.release(id)
    found, window = list(absence_rows(*index.events(release))), {"snapshot_id": release.window.snapshot_id}
    return answer(request, page.of("absences", found, window), headers=_headers(index, release))


@_get("/claims/{id}", tags=[NEWS], response_model=shapes.ClaimsPage)
def claims(request: Request, index: Stored, id: Id, page: Paged) -> Response:
    """A page of the articles that carry each of a release's claims."""
    release = index.release(id)
    ledger = index.ledger(release)
    rows = LedgerRows(ledger, index.events(release)[1], released=True).claims()
    beside = {"snapshot_id": ledger.snapshot_id, "caution": ledger.caution}
    return answer(request, page.of("claims", list(map(vars, rows)), beside), headers=_headers(index, release))


@_get("/claims/{id}/{event}", tags=[NEWS], response_model=EventReport)
def dossier(
    request: Request,
    index: Stored,
    id: Id,
    event: Annotated[str, Path(description="An event's lasting id, from /events.")],
) -> Response:
    """One event's dossier, or why it has none."""
    release = index.release(id)
    ledger, (found, ids) = index.ledger(release), index.events(release)
    if event not in ids:
        raise HTTPException(404, "That release has no such event.")
    names = {each["outlet"]: each["name"] for each in index.document(release, "ratings")["outlets"]}
    report = report_of(ledger, found, ids.index(event), event, names, release.name)
    return answer(request, documents.compact(report), headers=_headers(index, release))


@_get("/measures/{id}", tags=[NEWS], response_model=shapes.MeasuresPage)
def measures(request: Request, index: Stored, id: Id, page: Paged) -> Response:
    """A release's coverage measures: each one's declaration and tables, without their findings."""
    release = index.release(id)
    listed = [_without_findings(measured) for measured in _measures(index, release)]
    window = {"snapshot_id": release.window.snapshot_id}
    return answer(request, page.of("measures", listed, window), headers=_headers(index, release))


@_get("/measures/{id}/{measure}", tags=[NEWS], response_model=shapes.FindingsPage)
def measure_findings(
    request: Request,
    index: Stored,
    id: Id,
    measure: Annotated[str, Path(description="A measure's name.", examples=["concentration"])],
    page: Paged,
) -> Response:
    """A page of one measure's findings."""
    release = index.release(id)
    measured = next((each for each in _measures(index, release) if each["measure"]["name"] == measure), None)
    if measured is None:
        raise HTTPException(404, "That release has no such measure.")
    found = [{"by": table["by"]} | finding for table in measured["tables"] for finding in table["findings"]]
    beside = {"snapshot_id": release.window.snapshot_id} | _without_findings(measured)
    return answer(request, page.of("findings", found, beside), headers=_headers(index, release))


@_get("/evidence/{id}/", tags=[AUDIT], response_class=Response, responses={200: {"content": {"text/html": {}}}})
def evidence(request: Request, index: Stored, id: Id) -> Response:
    """A release's front page."""
    return _file(request, index, id, "index.html")


@_get("/evidence/{id}/{file:path}", tags=[AUDIT], response_class=Response, responses={200: {"content": {"*/*": {}}}})
def release_file(
    request: Request, index: Stored, id: Id, file: Annotated[str, Path(examples=["SHA256SUMS"])]
) -> Response:
    """Any file that the release's SHA256SUMS lists, that list itself, or its signature."""
    return _file(request, index, id, file)


@_get("/evidence/{id}", include_in_schema=False)
def to_evidence(index: Stored, id: Id) -> Response:
    return RedirectResponse(f"{index.release(id).name}/")


@_get("/{path:path}", include_in_schema=False)
def site(request: Request, index: Stored, path: str) -> Response:
    if file := index.site_file(path):
        if file.name == "index.html" and path and not path.endswith(("/", "index.html")):
            return RedirectResponse(f"./{file.parent.name}/")  # or its relative links would miss
        return answer(request, file.read_bytes(), media_type(file.name))
    if path:
        raise HTTPException(404, "There is nothing at this address.")
    if released := index.releases():
        return RedirectResponse(f"evidence/{released[-1].name}/")
    return answer(request, b"Nothing has been released yet. /openapi.json describes this server.\n", "text/plain")


def _file(request: Request, index: ReleaseIndex, id: str, name: str) -> Response:
    release = index.release(id)
    return answer(request, index.file(release, name), media_type(name), _headers(index, release))


def _measures(index: ReleaseIndex, release: ScoredWindow) -> list[Document]:
    try:
        found: list[Document] = index.document(release, "measures")["measures"]
    except HTTPException:
        raise HTTPException(404, "That release holds no measures: it was made before there were any.") from None
    return found


def _without_findings(measured: Document) -> Document:
    tables = [
        {name: value for name, value in table.items() if name != "findings"} | {"total": len(table["findings"])}
        for table in measured["tables"]
    ]
    return measured | {"tables": tables}


def _about(index: ReleaseIndex, release: ScoredWindow) -> Document:
    """Format 1 does not record whether a release is custom."""
    about, scores = index.document(release, "release"), index.document(release, "ratings")
    return {
        "release": release.name,
        "snapshot_id": release.window.snapshot_id,
        "revision": release.revision,
        **{name: scores[name] for name in ("pipeline_version", "fictional")},
        **{name: about.get(name) for name in ("released_at", "custom", "corrects")},
    }


def _ratings(index: ReleaseIndex, release: ScoredWindow) -> list[Document]:
    about = _about(index, release)
    return [about | rating for rating in index.document(release, "ratings")["outlets"]]


def _headers(index: ReleaseIndex, release: ScoredWindow) -> dict[str, str]:
    custom = index.document(release, "release").get("custom")
    newest = next(each for each in index.current() if each.window == release.window)
    values = (release.name, None if custom is None else str(bool(custom)).lower(), newest != release and newest.name)
    return {name: value for name, value in zip(RELEASE_HEADERS, values, strict=True) if value}
