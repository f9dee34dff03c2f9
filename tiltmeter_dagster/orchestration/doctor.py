"""Trying everything that a release depends on, and saying what is in the way. It stores nothing."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial

from tiltmeter_dagster.analyses.studies.scales import speeches_up_to
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.core.configuration.reserve import is_standard
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.core.references import RATER_NAMES, Rater, read_references
from tiltmeter_dagster.core.silences import FROZEN_AFTER
from tiltmeter_dagster.core.window import Window, congresses_in, timestamp
from tiltmeter_dagster.ingest.collect import congress
from tiltmeter_dagster.ingest.collect.entries import FeedEntry
from tiltmeter_dagster.ingest.collect.feeds import read_entries
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.rounds import OUTLETS_AT_ONCE
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.ingest.projection import Projection, project
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.calendar import choose_window, incompleteness
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.store.corpus.queries import ALL_TIME
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.embedding.encoder import encode
from tiltmeter_dagster.validation.gate import outlets_required


@dataclass(frozen=True)
class Finding:
    subject: str
    ok: bool
    detail: str
    is_note: bool = False  # not in the way, but worth knowing


def examine(home: Home, web: WebClient, now: datetime) -> Iterator[Finding]:
    yield from examine_outlets(home, web, now)
    yield from examine_congress(home, web, now.date())
    yield _try("Embedding model", partial(_model, home))
    for rater, name in RATER_NAMES.items():
        yield _try(f"{name} values", partial(_references, home, rater))
    yield _try("Stored speeches", partial(_speeches, home, now))
    yield _try("Stored articles", partial(_articles, home, now))


def examine_outlets(home: Home, web: WebClient, now: datetime) -> Iterator[Finding]:
    if not any(outlet.feeds for outlet in home.panel.outlets):
        return  # an imported archive has no coming window
    last_window = Window.ending(now.date() - timedelta(days=1), home.method.window_days)
    collected = evaluate(home, last_window)[steps.listed_articles]
    with ThreadPoolExecutor(OUTLETS_AT_ONCE) as workers:
        examined = list(workers.map(partial(_outlet, web, home.method, collected, now), home.panel.outlets))
    yield from (finding for findings, _ in examined for finding in findings)
    yield _try("The gate's count of outlets", partial(_gate, home, [projection for _, projection in examined]))


def examine_congress(home: Home, web: WebClient, today: date) -> Iterator[Finding]:
    """The last year and Congress are tried too, so that a wrong address cannot pass for a file that is not out yet."""
    for year in (today.year - 1, today.year):
        yield _try(f"Congressional Record, {year}", partial(_record, home, web, year, today))
    sitting = congresses_in(Window(today, today))[-1]
    for number in (sitting - 1, sitting):
        yield _try(f"Voteview, Congress {number}", partial(_voteview, home, web, number, today))


def _try(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except congress.NotOutYet as awaited:
        return Finding(subject, True, str(awaited), is_note=True)
    except (FetchFailed, TiltmeterError) as error:
        return Finding(subject, False, str(error))


def _outlet(
    web: WebClient, method: Method, collected: Manifest, now: datetime, outlet: Outlet
) -> tuple[list[Finding], Projection]:
    listed: list[list[FeedEntry]] = []

    def read(feed: str) -> str:
        entries = read_entries(web, web.get(feed), outlet)
        if not entries:
            raise FetchFailed("it has no items")
        if "" < (newest := max(entry.published for entry in entries)) < timestamp(now - FROZEN_AFTER):
            raise FetchFailed(f"it looks frozen: its newest item is from {newest[:10]}")
        listed.append(entries)
        return f"{len(entries)} items"

    findings = [_try(f"{outlet.outlet}: {feed}", partial(read, feed)) for feed in outlet.feeds]
    projection = project(web, outlet.outlet, listed, collected, now)
    detail, is_short = projection.summary, (projection.articles or 0) < method.min_articles
    if is_short:
        detail += f"; a score needs {method.min_articles} articles"
    return [*findings, Finding(outlet.outlet, True, detail, is_note=is_short or not projection.bodies)], projection


def _gate(home: Home, projections: list[Projection]) -> str:
    """The gate counts the outlets that have both a score and a rater's value."""
    floor, required = home.method.min_articles, outlets_required(len(projections))
    enough = {each.outlet for each in projections if (each.articles or 0) >= floor}
    unknown = [each.outlet for each in projections if each.articles is None]
    short = [each.outlet for each in projections if each.outlet not in {*enough, *unknown}]
    found = f"{len(enough)} of {len(projections)} outlets are projected to reach {floor} articles"
    found += f", and it needs {required}."
    found += f" Short: {', '.join(short)}." if short else ""
    found += f" Not projected: {', '.join(unknown)}." if unknown else ""
    if len(enough) + len(unknown) < required:
        advice = " `tiltmeter swap OUTLET` replaces one from the reserve." if is_standard(home.panel) else ""
        raise TiltmeterError(f"it cannot be met. {found}{advice}")
    if len(enough) < required:
        raise TiltmeterError(f"it is too early to tell. {found}")
    references = read_references(home)
    rated = min(sum(entry.outlet in enough for entry in references.usable(rater)) for rater in RATER_NAMES)
    if rated < required:
        raise TiltmeterError(f"it can be met once more values are verified. {found} One rater covers {rated} of those.")
    return f"it can be met, with {rated - required} to spare. {found}"


def _record(home: Home, web: WebClient, year: int, today: date) -> str:
    return f"{len(list(congress.listing(home, web, year, ALL_TIME, today)))} packages are listed"


def _voteview(home: Home, web: WebClient, number: int, today: date) -> str:
    _, members = congress.fetch_members(home, web, number, today)
    return f"{len(members)} members are listed"


def _model(home: Home) -> str:
    ((_, vectors),) = encode(home.method.embedding_model, ["A sentence to try."], home.settings.embedding_device)
    return f"{home.method.embedding_model.name} gives vectors of {vectors.shape[1]} numbers"


def _references(home: Home, rater: Rater) -> str:
    verified = {entry.outlet for entry in read_references(home).usable(rater)}.intersection(home.panel.ids)
    found = f"{len(verified)} of {len(home.panel.ids)} outlets have a verified value"
    if len(verified) < (required := outlets_required(len(home.panel.ids))):
        raise TiltmeterError(f"{found}, and the gate needs {required}. Verify them in {home.references_file}.")
    return found


def _latest_window(home: Home, now: datetime) -> Window:
    return choose_window(home, None, None, now.date())


def _speeches(home: Home, now: datetime) -> str:
    try:
        window = _latest_window(home, now)
    except TiltmeterError:
        window = Window(now.date(), now.date())
    reference = speeches_up_to(home, window.end)
    return f"{len(reference.speeches):,} from {reference.first_day} to {reference.last_day}"


def _articles(home: Home, now: datetime) -> str:
    window = _latest_window(home, now)
    if incomplete := incompleteness(home, window, now):
        raise TiltmeterError(incomplete)
    with open_corpus(home.corpus_file) as corpus:
        eligible = manifest_for(corpus, home.panel, window).eligible(home.method).sum()
    found = f"{eligible} outlets can be measured in {window.snapshot_id}"
    if eligible < (required := outlets_required(len(home.panel.ids))):
        raise TiltmeterError(f"{found}, and the gate needs {required}. `tiltmeter score` gives the reasons.")
    return found
