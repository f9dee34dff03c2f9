"""Collecting Voteview's members and the Congressional Record from govinfo. Neither needs a key.

A package is recorded only once it was read whole, so whatever failed is tried again. Only the listing says
which days had a session: an outage can never pass for a recess. A new year's listing and a new Congress's
members are awaited for a set time, and after that, or once they have been seen, their absence is a fault.
"""

import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path

from filelock import FileLock

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Now, Window, congresses_in, listing_due, roster_due
from tiltmeter_dagster.ingest.collect import xml_documents
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.record_files import MEGABYTES_PER_PACKAGE, PackageFiles, fetch_package, text_url
from tiltmeter_dagster.ingest.collect.record_metadata import BadPackage
from tiltmeter_dagster.ingest.collect.record_speeches import Seat, speeches_in
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.ingest.importing import rows
from tiltmeter_dagster.ingest.importing.rejects import Rejects
from tiltmeter_dagster.ingest.importing.tables import BadFile, Reading, read_table
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Download, Member, Payload, Record
from tiltmeter_dagster.store.corpus.store import append, open_corpus

_PACKAGES_BETWEEN_REPORTS = 25
_FAILURES_IN_A_ROW = 10
_PACKAGE_ID = re.compile(r"CREC-(\d{4}-\d\d-\d\d)(?:-[A-Za-z0-9]+)*")

Tell = Callable[[str], None]


class NotOutYet(Exception):
    """A file that is not due yet is missing. This is a normal state, and the message says what happens meanwhile."""


class _WrongDocument(FetchFailed):
    """Both sites can answer 200 with a web page for a file that they lack."""


@dataclass
class Failures:
    """Lets the rest go on, and reports all at the end."""

    tell: Tell
    problems: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    in_a_row: int = 0

    def attempt(self, what: str, work: Callable[[], None]) -> None:
        try:
            work()
            self.in_a_row = 0
        except NotOutYet as awaited:
            self.awaited.append(str(awaited))
            self.tell(str(awaited))
        except (FetchFailed, BadPackage) as error:
            self.problems.append(f"  {what}: {error}")
            self.in_a_row += 1
            if self.in_a_row == _FAILURES_IN_A_ROW:
                self.report()

    def report(self) -> None:
        if self.problems:
            advice = "What was read is stored. Run `tiltmeter collect congress` again to fetch the rest."
            raise TiltmeterError("\n".join(["Some of Congress could not be read:", *self.problems, advice]))


def needed_period(home: Home, last_day: date) -> Window:
    """The speeches that the windows ending on this day and on the one before need."""
    return Window.ending(last_day, home.method.speech_days + 1)


def members_url(home: Home, congress: int) -> str:
    return f"{home.settings.voteview_url}/static/data/out/members/HS{congress:03}_members.csv"


def listing_url(home: Home, year: int) -> str:
    return f"{home.settings.govinfo_url}/sitemap/CREC_{year}_sitemap.xml"


def collect_members(home: Home, web: WebClient, period: Window, clock: Now, tell: Tell) -> list[str]:
    """Returns a note on each file that is not out yet."""

    def collect(congress: int) -> None:
        kept, members = fetch_members(home, web, congress, clock().date())
        with open_corpus(home.corpus_file) as corpus:
            append(corpus, [kept, *members], clock())

    failures = Failures(tell)
    for congress in congresses_in(period):
        failures.attempt(members_url(home, congress), partial(collect, congress))
    failures.report()
    return failures.awaited


def fetch_members(home: Home, web: WebClient, congress: int, today: date) -> tuple[Download, list[Member]]:
    url = members_url(home, congress)
    name = url.rpartition("/")[2]
    try:
        content = web.get(url).content
        members = read_members(content, url)
    except FetchFailed as error:
        if not _is_awaited(home, error, name, today, due := roster_due(congress)):
            raise
        raise NotOutYet(
            f"Voteview has no file of Congress {congress} yet, which is normal until {due}. "
            f"Windows carry on with the roster of Congress {congress - 1}."
        ) from error
    # DW-NOMINATE drifts between downloads, so each different file is kept.
    return Download(name, "", sha256(content), Payload(body=content.decode(errors="replace")), url), members


def _is_awaited(home: Home, error: FetchFailed, stored_as: str, today: date, due: date) -> bool:
    """Whether the site says that it lacks a file which is not due, and from which nothing was ever stored."""
    if today > due or not (error.status == 404 or isinstance(error, _WrongDocument)):
        return False
    with open_corpus(home.corpus_file) as corpus:
        return not any(name.startswith(stored_as) for name, _ in queries.downloaded(corpus))


def read_members(content: bytes, url: str) -> list[Member]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "members.csv")).write_bytes(content)
        try:
            # One odd row, such as a newcomer with no id yet, must not cost all the others.
            lenient = Reading(set_aside=Rejects(None).add)
            members = list(read_table(path, rows.MEMBERS, partial(rows.member, provenance=url), lenient))
        except BadFile:
            members = []
    if not members:
        raise _WrongDocument("the answer is not a file of members")
    return members


def collect_speeches(home: Home, web: WebClient, period: Window, clock: Now, tell: Tell) -> list[str]:
    """Fetches the packages that are new or were corrected, the latest first. Returns a note on an awaited listing."""
    base, failures = home.settings.govinfo_url, Failures(tell)
    listed: dict[str, str] = {}
    for year in range(period.start.year, period.end.year + 1):
        packages = listing(home, web, year, period, clock().date())
        failures.attempt(listing_url(home, year), partial(listed.update, packages))
    with FileLock(home.root / "cache" / "congress.lock"), open_corpus(home.corpus_file) as corpus:
        seats = [Seat(*tuple(member)[:6]) for member in queries.members(corpus)]
        wanted = sorted(set(listed.items()) - queries.downloaded(corpus), reverse=True)

        def collect(package: str, modified: str) -> None:
            files = fetch_package(web, base, package)
            append(corpus, list(_records(files, base, package, modified, seats)), clock())

        if wanted:
            tell(
                f"Packages of the Record to fetch: {len(wanted):,} of {len(listed):,}, "
                f"about {len(wanted) * MEGABYTES_PER_PACKAGE:,} MB. If this is stopped, it resumes."
            )
        with progress.bar("Fetching the Congressional Record", len(wanted)) as advance:
            for done, (package, modified) in enumerate(wanted, 1):
                failures.attempt(package, partial(collect, package, modified))
                advance(1)
                if done % _PACKAGES_BETWEEN_REPORTS == 0:
                    tell(f"Package {done:,} of {len(wanted):,}: {package}.")
    failures.report()
    return failures.awaited


def listing(home: Home, web: WebClient, year: int, period: Window, today: date) -> Iterator[tuple[str, str]]:
    """Package ids with when each was last changed. Ids cannot be made from dates: a day may have several."""
    try:
        root, document = xml_documents.tidy(web.get(listing_url(home, year)).content)
        if root != "urlset":
            raise _WrongDocument("the answer is not a listing")
    except FetchFailed as error:
        if not _is_awaited(home, error, f"CREC-{year}-", today, due := listing_due(year)):
            raise
        raise NotOutYet(
            f"govinfo has no listing of the Record for {year} yet, which is normal until {due}. "
            f"Windows carry on with the speeches up to the end of {year - 1}."
        ) from error
    for entry in xml_documents.parse(document).iterfind("{*}url"):
        found = _PACKAGE_ID.search(entry.findtext("{*}loc", ""))
        if found and str(period.start) <= found[1] <= str(period.end):
            yield found[0], entry.findtext("{*}lastmod", "").strip()


def _records(files: PackageFiles, base: str, name: str, modified: str, seats: list[Seat]) -> Iterator[Record]:
    package = files.package
    if package.granules and not files.texts:
        raise BadPackage("it has none of the day's floor text yet")
    for granule in package.granules:
        if granule.id in files.texts:
            url = text_url(base, name, granule.id)
            speeches = speeches_in(package, granule, files.texts[granule.id], seats, url, f"govinfo:{name}")
            edition = content_hash([[each.bioguide, each.party, each.payload.body] for each in speeches])
            yield from (replace(speech, granule=granule.id, edition=edition) for speech in speeches)
    absent = [granule.id for granule in package.granules if granule.id not in files.texts]
    yield Download(name, modified, files.content_hash, Payload(body="\n".join(absent)), base)
