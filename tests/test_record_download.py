"""Only what is read of a package of the Record is fetched, whatever the server makes of Range."""

import random
from datetime import UTC, date, datetime

import pytest
from feeds import client
from govinfo import in_parts, package, serve_congress, stored_speeches, zipped

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.ingest.collect.congress import collect_speeches
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed
from tiltmeter_dagster.ingest.collect.record_files import fetch_package
from tiltmeter_dagster.ingest.collect.record_metadata import BadPackage

NAME = "CREC-2024-03-04"
ZIP, MODS = f"/content/pkg/{NAME}.zip", f"/metadata/pkg/{NAME}/mods.xml"
PDF = random.Random(0).randbytes(1_500_000)


def day_of(granules):
    days = [package("2024-03-04", f"  Mr. QUILL. Item {n}.", granule=f"PgH{n}") for n in range(granules)]
    items = "".join(day["mods.xml"].partition("</extension>")[2].removesuffix("</mods>") for day in days)
    mods = days[0]["mods.xml"].partition("<relatedItem")[0] + items + "</mods>"
    return {path: text for day in days for path, text in day.items()} | {"mods.xml": mods}


FILES = day_of(30)
TEXTS = {path[5:-4]: text.encode() for path, text in FILES.items() if path != "mods.xml"}
FIRST_TEXT = f"/content/pkg/{NAME}/html/{min(TEXTS)}.htm"
WITH_PDFS = zipped(NAME, {"mods.xml": "", "pdf/house.pdf": PDF} | FILES | {"pdf/senate.pdf": PDF})


@pytest.fixture
def fetch(empty, server):
    serve_congress(empty, server, {NAME: FILES}, [2024])
    with client(empty) as web:
        yield lambda: fetch_package(web, server.url(""), NAME)


def test_the_pdfs_are_not_fetched_and_neighbours_come_in_one_request(fetch, server):
    sent = []
    server.answer(ZIP, in_parts(WITH_PDFS, sent))
    assert fetch().texts == TEXTS
    assert server.requested == ["/robots.txt", ZIP, ZIP, ZIP]
    assert sum(sent) < len(WITH_PDFS) / 30


def test_a_directory_longer_than_the_first_part_is_read(fetch, server):
    server.answer(ZIP, in_parts(zipped(NAME, FILES | {f"pdf/{n}.pdf": "" for n in range(2000)})))
    assert fetch().texts == TEXTS


@pytest.mark.parametrize(
    "answer",
    [
        {"body": WITH_PDFS},
        {"body": b"", "headers": {"Content-Length": "50000000"}},  # refused for its stated length alone
        {"status": 416},
        {"status": 206, "body": WITH_PDFS[-100:]},
        {"status": 206, "body": WITH_PDFS[:100], "headers": {"Content-Range": f"bytes 0-99/{len(WITH_PDFS)}"}},
    ],
    ids=["ignored", "long", "refused", "unlabelled", "another part"],
)
def test_without_ranges_the_same_files_come_one_by_one(fetch, server, answer):
    from_zip = fetch()
    server.answer(ZIP, **answer)
    assert fetch() == from_zip
    assert MODS in server.requested


def test_one_by_one_a_missing_text_is_left_out_and_an_outage_is_not_taken_for_one(fetch, server):
    server.answer(ZIP, WITH_PDFS)
    server.answer(FIRST_TEXT, status=404)
    assert len(fetch().texts) == len(TEXTS) - 1
    server.answer(FIRST_TEXT, "<html>Down for maintenance</html>")
    with pytest.raises(BadPackage, match="not a part of the Record"):
        fetch()
    server.answer(FIRST_TEXT, status=500)
    with pytest.raises(FetchFailed, match="500"):
        fetch()


def test_a_zip_that_is_rebuilt_between_two_requests_is_not_mixed_with_the_old_one(fetch, server):
    editions = iter([WITH_PDFS, zipped(NAME, FILES | {"pdf/all.pdf": PDF})])
    server.answer(ZIP, lambda request: in_parts(next(editions))(request))
    with pytest.raises(FetchFailed, match="changed"):
        fetch()


@pytest.mark.parametrize("content", [b"", WITH_PDFS[1000:]], ids=["empty", "cut at the front"])
def test_a_damaged_zip_is_called_that(fetch, server, content):
    server.answer(ZIP, in_parts(content) if content else content)
    with pytest.raises(BadPackage, match="not a sound zip"):
        fetch()


def test_the_size_is_told_first_and_a_stopped_collection_resumes(empty, server):
    period = Window(date(2024, 3, 1), date(2024, 3, 30))
    packages = {f"CREC-{day}": package(day, f"  Mr. QUILL. It is {day}.") for day in period.days}
    serve_congress(empty, server, packages, [2024])
    home, told = Home(empty.root), []

    def zips():
        return sum(path.endswith("zip") for path in server.requested)

    def stop_at_a_report(note):
        told.append((zips(), note))
        if note.startswith("Package 25 of 30"):
            raise KeyboardInterrupt

    with client(home) as web:
        arguments = home, web, period, lambda: datetime(2024, 4, 1, tzinfo=UTC), stop_at_a_report
        with pytest.raises(KeyboardInterrupt):
            collect_speeches(*arguments)
        collect_speeches(*arguments)
    assert [before for before, _ in told] == [0, 25, 25]
    assert "30 of 30, about 30 MB" in told[0][1] and "5 of 30, about 5 MB" in told[2][1]
    assert zips() == len(stored_speeches(home)) == 30
