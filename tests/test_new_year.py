"""From 1 January the Record has no listing, and from 3 January of an odd year Voteview has no members."""

from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from fiction import store
from govinfo import package, serve_congress, stored_speeches
from graph import definitions, materialise

from tiltmeter_dagster.analyses.measures.per_window import measure_unscored
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.orchestration import doctor

LISTING, MEMBERS = "/sitemap/CREC_2025_sitemap.xml", "/static/data/out/members/HS119_members.csv"
PARTIES = [("Mr. FERN", "FICTIONAL1", "D", "NY"), ("Mr. MOSS", "FICTIONAL2", "R", "TX")]
DECEMBER = {"CREC-2024-12-15": package("2024-12-15", "  Mr. FERN. Aye.\n  Mr. MOSS. No.", 118, members=PARTIES)}
NOT_FOUND, WEB_PAGE = {"status": 404}, {"body": "<!DOCTYPE html><html><body>Page not found</body></html>"}


def on(day):
    return datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)


def collect(home, day):
    job = definitions(home, on(day)).resolve_job_def("collect_congress")
    return job.execute_in_process(raise_on_error=False, tags=job.run_tags)


def note_of(result, asset):
    return result.asset_materializations_for_node(asset)[-1].metadata["note"].value


def congress_findings(home, day):
    with closing(WebClient(home.settings, allow_private=True)) as web:
        return {finding.subject: finding for finding in doctor.examine_congress(home, web, on(day).date())}


@pytest.fixture
def home(empty, server):
    serve_congress(empty, server, DECEMBER, range(2022, 2027))
    return Home(empty.root)


@pytest.mark.parametrize("missing", [NOT_FOUND, WEB_PAGE])
def test_the_job_succeeds_and_it_and_doctor_say_what_is_awaited(home, server, missing):
    server.answer(LISTING, **missing)
    server.answer(MEMBERS, **missing)
    result = collect(home, "2025-01-03")
    assert result.success and len(stored_speeches(home)) == 2
    assert "2025 yet, which is normal until 2025-01-31" in note_of(result, "congress_speeches")
    assert "roster of Congress 118" in note_of(result, "congress_members")
    findings = congress_findings(home, "2025-01-31")
    assert all(finding.ok for finding in findings.values())
    assert "normal until 2025-01-31" in findings["Congressional Record, 2025"].detail
    assert "normal until 2025-03-31" in findings["Voteview, Congress 119"].detail


@pytest.mark.parametrize(
    ("path", "answer", "day"),
    [
        (LISTING, NOT_FOUND, "2025-02-01"),
        (LISTING, WEB_PAGE, "2026-01-02"),
        (LISTING, {"status": 500}, "2025-01-02"),
        (MEMBERS, WEB_PAGE, "2025-04-01"),
        (MEMBERS, NOT_FOUND, "2026-01-10"),
        (MEMBERS, {"status": 403}, "2025-01-10"),
    ],
)
def test_a_file_that_is_overdue_or_refused_is_a_fault(home, server, path, answer, day):
    server.answer(path, **answer)
    assert not collect(home, day).success
    assert sum(not finding.ok for finding in congress_findings(home, day).values()) == 1


@pytest.mark.parametrize("path", [LISTING, MEMBERS])
def test_a_file_that_was_there_and_is_gone_is_a_fault(home, server, path):
    serve_congress(home, server, {"CREC-2025-01-04": package("2025-01-04", "  Mr. QUILL. Here.", 119)}, [2025])
    assert collect(home, "2025-01-10").success
    server.answer(path, **NOT_FOUND)
    assert not collect(home, "2025-01-11").success


def test_the_last_roster_names_a_speaker_only_if_the_day_shows_that_he_still_sits(home, server):
    sitting = [("Mr. QUILL of Ohio", "FICTIONAL118", "D", "OH")]
    days = {
        "CREC-2025-01-04": package("2025-01-04", "  Mr. QUILL. I may be a namesake.", 119),
        "CREC-2025-01-05": package("2025-01-05", "  Mr. QUILL. I was returned.", 119, members=sitting),
    }
    serve_congress(home, server, days, [2025])
    server.answer(MEMBERS, **NOT_FOUND)
    assert collect(home, "2025-01-10").success
    assert [party for _, party, _ in stored_speeches(home)[-2:]] == ["", "D"]


def test_windows_carry_on_with_the_last_roster_and_say_so_until_it_is_overdue_or_replaced(home, server):
    january, june = (Window.ending(date(2025, month, 24), 14) for month in (1, 6))
    server.answer(MEMBERS, **NOT_FOUND)
    assert collect(home, "2025-01-25").success
    home = store(home, "outlets", [{"outlet": "fictional-post"}])
    articles = [
        {"outlet": "fictional-post", "url": f"https://post.example/{day}/{n}", "observed_at": f"{day}T12:00:00Z"}
        | {"title": f"Bill {n} goes to Ann Quill"}
        for day in (january.end, june.end)
        for n in range(20)
    ]
    home = store(home, "articles", articles)

    def people(window):
        table = measure_unscored(home, window, ["who_is_named"]).measures[0].tables[-1]
        return [finding.subject for finding in table.findings if finding.outcome == "measured"], table.note

    named, note = people(january)
    assert named == ["Ann Quill (D-OH)"] and "that of Congress 118 stands in" in note
    assert note_of(materialise(home, january, ["reference_corpus"], on("2025-01-25")), "reference_corpus") == note
    assert people(june) == ([], "No members of Congress are stored for these days, so only presidents count.")

    serve_congress(home, server, DECEMBER, [])
    assert collect(home, "2025-02-20").success
    assert people(january) == (["Ann Quill (R-OH)"], None)
