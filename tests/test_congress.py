import pytest
from govinfo import package, serve_congress, stored_speeches, zipped

DAYS = {f"CREC-2024-03-0{day}": package(f"2024-03-0{day}", f"  Mr. QUILL. Words of day {day}.") for day in (4, 5)}
COLLECT = ("collect", "congress", "--allow-private", "--start", "2024-03-01", "--end", "2025-01-31")
YEARS = (2024, 2025)


def texts(home):
    return [text for *_, text in stored_speeches(home)]


def test_each_turn_is_a_speech_with_its_own_party_and_nothing_is_fetched_twice(cli, empty, server):
    text = "  Mr. QUILL. I rise.\n  Mr. KING of New York. So do I.\n  The SPEAKER. Time has expired."
    day = package("2024-03-04", text, members=[("Mr. KING of New York", "FICTIONAL1", "R", "NY")])
    too_early = package("2024-02-04", "  Mr. QUILL. Too early.")
    serve_congress(empty, server, {"CREC-2024-03-04-i189": day, "CREC-2024-02-04": too_early}, YEARS)
    printed = []
    for _ in range(2):
        printed.append(cli(empty, *COLLECT))
        assert "2 speeches" in printed[-1].out
    assert ["about 1 MB" in each.err for each in printed] == [True, False]
    assert sorted(speech[1:] for speech in stored_speeches(empty)) == [("D", "I rise."), ("R", "So do I.")]
    assert [path for path in server.requested if path.endswith("zip")] == ["/content/pkg/CREC-2024-03-04-i189.zip"]
    cli(empty, "audit")


def test_two_volumes_of_3_january_are_read_each_under_its_congress(cli, empty, server):
    volumes = {
        f"CREC-2025-01-03-v{170 + n}": package("2025-01-03", f"  Mr. QUILL. Volume {n}.", 118 + n, f"PgH{n}")
        for n in (0, 1)
    }
    serve_congress(empty, server, volumes, YEARS)
    cli(empty, *COLLECT)
    assert sorted(speech[1:] for speech in stored_speeches(empty)) == [("D", "Volume 0."), ("R", "Volume 1.")]


@pytest.mark.parametrize(
    "outage",
    [{"body": "<html>No such day</html>"}, {"status": 500}, {"body": zipped("x", DAYS["CREC-2024-03-05"])[:-30]}],
)
def test_an_outage_stores_nothing_for_that_day_and_is_tried_again(cli, empty, server, outage):
    serve_congress(empty, server, DAYS, YEARS)
    server.answer("/content/pkg/CREC-2024-03-05.zip", **outage)
    assert "CREC-2024-03-05" in cli(empty, *COLLECT, code=1).err
    assert texts(empty) == ["Words of day 4."]
    serve_congress(empty, server, DAYS, YEARS)
    cli(empty, *COLLECT)
    assert len(texts(empty)) == 2


def test_a_listing_that_is_no_listing_is_not_a_year_of_recess(cli, empty, server):
    serve_congress(empty, server, DAYS, YEARS)
    server.answer("/sitemap/CREC_2024_sitemap.xml", "<html>Down for maintenance</html>")
    assert "not a listing" in cli(empty, *COLLECT, code=1).err


def test_an_outage_at_voteview_does_not_cost_the_speeches(cli, empty, server):
    day = package("2024-03-04", "  Mr. KING. I rise.", members=[("Mr. KING", "FICTIONAL1", "R", "NY")])
    serve_congress(empty, server, {"CREC-2024-03-04": day}, YEARS)
    server.answer("/static/data/out/members/HS118_members.csv", "<html>Down</html>")
    assert "not a file of members" in cli(empty, *COLLECT, code=1).err
    assert texts(empty) == ["I rise."]


def test_a_zip_that_is_being_built_is_waited_for(cli, empty, server):
    serve_congress(empty, server, DAYS, YEARS)
    answers = iter([(503, {"Retry-After": "1"}, "")] * 3 + [(200, {}, zipped("x", DAYS["CREC-2024-03-05"]))])
    server.answer("/content/pkg/CREC-2024-03-05.zip", lambda request: next(answers))
    cli(empty, *COLLECT)
    assert len(texts(empty)) == 2


def test_overlapping_packages_count_once_and_a_correction_replaces_what_it_corrects(cli, empty, server):
    serve_congress(empty, server, DAYS | {"CREC-2024-03-05-i2": DAYS["CREC-2024-03-05"]}, YEARS)
    cli(empty, *COLLECT)
    corrected = DAYS | {"CREC-2024-03-04": package("2024-03-04", "  Mr. QUILL. Better words.")}
    serve_congress(empty, server, corrected, YEARS, modified="2026-02-02")
    cli(empty, *COLLECT)
    assert texts(empty) == ["Better words.", "Words of day 5."]
