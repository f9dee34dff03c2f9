"""From a package of the Congressional Record to speeches. The people and words written here are invented."""

import os
import re
from pathlib import Path

import pytest

from tiltmeter_dagster.ingest.collect.record_metadata import BadPackage, read_package
from tiltmeter_dagster.ingest.collect.record_speeches import Seat, speeches_in
from tiltmeter_dagster.store.corpus.records import Payload, Speech

RECORD = Path(os.environ.get("TILTMETER_TEST_DATA", "../shared")) / "congress" / "record"


def member(heading, bioguide="Q000001", party="D", state="OH", chamber="H", role="SPEAKING"):
    return (
        f'<congMember bioGuideId="{bioguide}" chamber="{chamber}" party="{party}" role="{role}" '
        f'state="{state}"><name type="parsed">{heading}</name>'
        '<name type="authority-lnf">Quill, Pat</name></congMember>'
    )


def item(*members, granule_id="CREC-2031-01-03-pt1-PgH1", kind="HOUSE", day="2031-01-03"):
    return (
        f'<relatedItem type="constituent"><extension><granuleClass>{kind}</granuleClass>'
        f"<accessId>{granule_id}</accessId><granuleDate>{day}</granuleDate>"
        f"<bill><congress>99</congress></bill>{''.join(members)}</extension></relatedItem>"
    )


def mods(*items, congress=121):
    return (
        f'<mods xmlns="http://www.loc.gov/mods/v3">{"".join(items)}'
        f"<extension><congress>{congress}</congress></extension></mods>"
    ).encode()


def page(text):
    return f"<html><body><pre>\n[Congressional Record Volume 0]\n\n{text}\n</pre></body></html>".encode()


def speeches(text, *members, elsewhere=(), seats=(), kind="HOUSE"):
    package = read_package(mods(item(*members, kind=kind), item(*elsewhere, granule_id="other")))
    return speeches_in(package, package.granules[0], page(text), seats, "the url", "the source")


def said(text):
    return [speech.payload.body for speech in speeches(text)]


def who(heading, *members, **context):
    (speech,) = speeches(f"  {heading}. Kites matter.", *members, **context)
    return speech.bioguide, speech.party


def seat(name="QUILL, Pat", bioguide="Q000009", state="OH", party="R", chamber="House", congress=121):
    return Seat(congress, chamber, bioguide, name, state, party)


NOBODY, LISTED, SEATED = ("", ""), ("Q000001", "D"), ("Q000009", "R")


def test_only_floor_granules_are_listed_and_each_once():
    kinds = ["HOUSE", "EXTENSIONS", "SENATE", "DAILYDIGEST", "HOUSE"]
    package = read_package(mods(*(item(granule_id=kind, kind=kind) for kind in kinds)))
    assert [(g.id, g.chamber) for g in package.granules] == [("HOUSE", "House"), ("SENATE", "Senate")]


def test_two_volumes_of_one_day_keep_their_own_congress():
    assert [read_package(mods(item(), congress=n)).granules[0].congress for n in (121, 122)] == [121, 122]


WITH_ENTITY = b'<!DOCTYPE mods [<!ENTITY n "121">]>' + mods(item(), congress="&n;")
BAD_METADATA = {
    "empty": b"",
    "web page": mods(item()).replace(b"<mods", b"<html").replace(b"</mods", b"</html"),
    "cut short": mods(item())[:-9],
    "entity": WITH_ENTITY,
    "entity in UTF-16": WITH_ENTITY.decode().encode("utf-16"),
    "no congress": mods(item(), congress=""),
    "no date": mods(item(day="soon")),
    "id with a path": mods(item(granule_id="a/../b")),
    "id with a query": mods(item(granule_id="a?b")),
}


@pytest.mark.parametrize("problem", BAD_METADATA)
def test_bad_metadata_is_refused(problem):
    with pytest.raises(BadPackage):
        read_package(BAD_METADATA[problem])


@pytest.mark.parametrize("html", [b"", b"<html><pre>Not found</pre></html>", page("  Mr. QUILL. Yes.")[:-21]])
def test_a_page_that_is_no_whole_granule_is_refused(html):
    package = read_package(mods(item()))
    with pytest.raises(BadPackage):
        speeches_in(package, package.granules[0], html, [], "", "")


def test_each_turn_is_a_speech_with_its_own_party():
    first, second = speeches(
        "  Mr. QUILL of Ohio. Kites \nmatter.\n  I yield.\n  Mr. QUILL of New York. No.",
        member("Mr. QUILL of Ohio"),
        member("Mr. QUILL of New York", "Q000002", "R", "NY"),
    )
    body = Payload(body="Kites matter.\nI yield.")
    assert first == Speech("2031-01-03", "House", "Quill, Pat", "OH", "D", "Q000001", body, "the url", "the source")
    assert (second.bioguide, second.party, second.payload.body) == ("Q000002", "R", "No.")


@pytest.mark.parametrize(
    "heading",
    [
        "Miss McQUILL",
        "Ms. PATTY T. QUILL of New Mexico",
        "Ms. FEATHER-McQUILL",
        "Ms. De La QUILL",
        "Mr. O'QUILL",
        "Mrs. ÑANDÚ",
        "Ms. VAN QUILL of the Virgin Islands",
    ],
)
def test_heading_forms(heading):
    assert who(heading, member(heading)) == LISTED


@pytest.mark.parametrize(
    "opening",
    [
        "  Mr. QUILL (during the \nreading).",
        "  Mr. QUILL [continuing].",
        "  Mr. Quill.",
        "  MR. QUILL.",
        "Mr. QUILL.",
    ],
)
def test_asides_and_misprints_in_headings(opening):
    (speech,) = speeches(f"{opening} Mr. Speaker, enough.", member("Mr. QUILL"))
    assert (speech.party, speech.payload.body) == ("D", "Mr. Speaker, enough.")


@pytest.mark.parametrize(
    "interruption",
    [
        "\n  The SPEAKER pro tempore (Mr. Gavel). Time is up.",
        "\n  The Acting CHAIR. Time is up.",
        "\n  The Acting Chair. Time is up.",
        "\n  THE PRESIDING OFFICER. Time is up.",
        "\n  The CHIEF JUSTICE. Time is up.",
        "\n  The CHAPLAIN. Bless these kites.",
        " The PRESIDING OFFICER. Time is up.",
        "\nThe PRESIDING OFFICER. Time is up.",
        "\n  The senior assistant legislative clerk read as follows:",
        "\n  There was no objection.",
        "\n  There being no objection, at 9 p.m., the kites were lowered.",
        "\n  The yeas and nays were ordered.",
        "\n  The amendment (No. 7), as modified, was agreed to.",
        "\n  The text of the bill is as follows:",
        "\n  Mr. REEL changed his vote from ``no'' to ``aye.''",
        "\n\n                          ____________________\n",
    ],
)
def test_a_speech_ends_where_an_officer_or_the_record_takes_over(interruption):
    text = f"  Mr. QUILL. Before.{interruption}\n  Not the member.\n  Mr. QUILL. After."
    assert said(text) == ["Before.", "After."]


@pytest.mark.parametrize(
    "paragraph",
    [
        "The KITE Act is sound.",
        "The President. That is who flew it.",
        "The Speaker knows better.",
        "Mr. Reel. That is who flew it.",
        "The bill was passed in haste, and I regret it.",
        "(1) Kites (all of them)",
        "If wind < 5 knots, <no kite> rises > 9 feet.",
        "6. More string for the kite flyers of every county in the State; and",
    ],
)
def test_a_members_own_words_are_kept(paragraph):
    assert said(f"  Mr. QUILL. Before.\n  {paragraph}\n  After.") == [f"Before.\n{paragraph}\nAfter."]


@pytest.mark.parametrize(
    "unspoken",
    [
        "\n       Mr. REEL. A quoted witness, who \n     goes on.\n",
        "\n                               Kite Policy\n",
        "\n" + "  A TITLE ABOUT KITES SO LONG THAT IT IS CENTRED AT A PARAGRAPH INDENT\n" * 2,
        "  (Applause, the Members rising.)",
        "  (At the request of Mr. Reel, the kite was \nput away.)",
        "\n                              {time}  1015\n",
        "[GRAPHIC] [TIFF OMITTED] KITE.001",
        "\n ======= NOTE ======= \n\n  On page H1 a word was wrong.\n\n ===== END NOTE ===== \n",
    ],
)
def test_what_was_not_spoken_is_left_out(unspoken):
    assert said(f"  Mr. QUILL. Before.\n{unspoken}\n  After.") == ["Before.\nAfter."]


def test_paragraphs_are_unwrapped_across_pages():
    text = "  Mr. QUILL. Our low-\nflying kite \n\n[[Page H2]]\n\ntax cuts CO<INF>2</INF>."
    assert said(text) == ["Our low-flying kite tax cuts CO2."]


@pytest.mark.parametrize("ending", ["  Mr. GAVEL. Nor this.<bullet>", "\n       An insert.<bullet>"])
def test_bulleted_statements_are_left_out(ending):
    text = f"  Mr. QUILL. Before.\n<bullet> Mr. REEL. Never said.\n  Nor this.\n{ending}\n  Mr. QUILL. After."
    assert said(text) == ["Before.", "After."]


def test_a_page_in_an_older_encoding_is_read():
    package = read_package(mods(item()))
    html = page("  Mr. QUILL. Olé.").decode().encode("cp1252")
    assert speeches_in(package, package.granules[0], html, [], "", "")[0].payload.body == "Olé."


def test_the_granule_outranks_the_package_which_outranks_the_seats():
    elsewhere = [member("Mr. QUILL", "Q000002", "I")]
    assert who("Mr. QUILL", member("Mr. QUILL"), elsewhere=elsewhere, seats=[seat()]) == LISTED
    assert who("Mr. QUILL", elsewhere=elsewhere, seats=[seat()]) == ("Q000002", "I")
    assert who("Mr. QUILL", seats=[seat()]) == SEATED


def test_seats_are_matched_by_congress_chamber_name_and_state():
    others = [
        seat(bioguide="1", congress=120),
        seat(bioguide="2", chamber="Senate"),
        seat(bioguide="3", state="IA"),
        seat("QUILL, Sam", "4"),
    ]
    assert who("Mr. PAT QUILL of Ohio", seats=[seat(), *others]) == SEATED
    (speech,) = speeches("  Ms. McNANDU. Yes.", seats=[seat("McÑANDÚ, Pat")])
    assert (speech.speaker, speech.state) == ("McÑandú, Pat", "OH")


def test_a_missing_id_is_filled_only_when_one_seat_fits():
    listed = member("Mr. QUILL", bioguide="")
    assert who("Mr. QUILL", listed, seats=[seat(), seat(bioguide="2", state="IA")]) == ("Q000009", "D")
    assert who("Mr. QUILL", listed, seats=[seat(), seat(bioguide="2")]) == ("", "D")
    assert who("Mr. QUILL", listed, member("Mr. QUILL")) == LISTED


def test_a_party_switcher_has_the_days_party_or_none():
    seats = [seat(party="R"), seat(party="I")]
    vote = member("Quill", "Q000009", "I", role="VOTED YES")
    assert who("Mr. QUILL", vote, seats=seats) == ("Q000009", "I")
    assert who("Mr. QUILL", seats=seats) == ("Q000009", "")


def test_a_manager_is_a_representative_on_the_senate_floor():
    senator = seat(bioguide="2", chamber="Senate")
    assert who("Mr. Manager QUILL", member("Mr. QUILL"), seats=[senator], kind="SENATE") == LISTED
    assert who("Mr. Manager QUILL", seats=[seat(), senator], kind="SENATE") == SEATED


@pytest.mark.parametrize("heading", ["Mr. Counsel QUILL", "Prime Minister QUILL", "Dr. QUILL"])
def test_a_guest_is_not_the_member_of_the_same_name(heading):
    assert who(heading, member("Mr. QUILL"), seats=[seat()]) == NOBODY


def test_nobody_is_guessed():
    assert who("Mr. QUILL", seats=[seat(), seat(bioguide="2", state="IA")]) == NOBODY
    assert who("Mr. QUILL", member("Mr. QUILL"), member("Mr. QUILL", "Q000002"), seats=[seat()]) == NOBODY
    assert who("Mr. QUILL", member("Mr. QUILL", ""), member("Mr. QUILL", "", "R")) == NOBODY
    assert who("Mr. QUILL", member("Mr. QUILL of Ohio")) == NOBODY
    assert who("Mr. QUILL", member("Ms. QUILL")) == NOBODY
    assert who("Mr. QUILL", member("Mr. QUILL", role="VOTED YES")) == NOBODY
    assert who("Mr. QUILL", member("Mr. QUILL", chamber="H"), kind="SENATE") == NOBODY
    assert who("Mr. VAN QUILL", seats=[seat()]) == NOBODY
    assert who("Mr. QUILL of Atlantis", seats=[seat()]) == NOBODY


@pytest.mark.parametrize("piece", ["AA ", "A", "(", "[[Page ", " The SPEAKER (", '<a href="', "\n", "\nAA", " "])
@pytest.mark.parametrize("opening", ["  Mr. ", "  The ", "  ("])
def test_long_repetitive_text_does_not_derail_the_splitter(opening, piece):
    found = said(f"  Mr. QUILL. Before.\n{opening}{piece * 100_000}\n  Mr. QUILL. After.")
    assert found[-1] == "After."


@pytest.mark.real_data
@pytest.mark.skipif(not RECORD.is_dir(), reason=f"no real data at {RECORD}; set TILTMETER_TEST_DATA")
class TestRealPackages:
    GUESTS = frozenset({"Bondi", "Cipollone", "Kishida", "Philbin", "Purpura", "Sekulow"})

    @pytest.fixture
    def real(self):
        found = []
        for metadata in sorted(RECORD.glob("*/mods.xml")):
            package = read_package(metadata.read_bytes())
            for granule in package.granules:
                if (path := metadata.parent / "html" / f"{granule.id}.htm").exists():
                    found += speeches_in(package, granule, path.read_bytes(), [], granule.id, "")
        assert len(found) > 1000
        return found

    def test_members_have_a_party_and_guests_do_not(self, real):
        parties = [speech.party for speech in real if speech.speaker not in self.GUESTS]
        assert sum(map(bool, parties)) / len(parties) >= 0.98
        assert {speech.speaker for speech in real if not speech.party and not speech.bioguide} >= self.GUESTS

    def test_no_speech_holds_the_chairs_words_or_the_printers_marks(self, real):
        foreign = re.compile(
            r"PRESIDING OFFICER|SPEAKER|CHAIR|CHIEF JUSTICE|[Cc]lerk (will|read)|is so ordered"
            r"|Chair recognizes|is recognized for|Is there objection|There (was|being) no objection"
            r"|\[\[Page|\{time\}|<bullet>"
        )
        assert [(s.url, found[0]) for s in real if (found := foreign.search(s.payload.body))] == []
