"""Turns a granule of the Congressional Record into speeches, naming a member only when sure of one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tiltmeter_dagster.ingest.collect.record_metadata import Granule, Package, Speaker
from tiltmeter_dagster.ingest.collect.record_text import Heading, read_heading, turns_in
from tiltmeter_dagster.store.corpus.records import Payload, Speech

_STATES = """AL Alabama, AK Alaska, AS American Samoa, AZ Arizona, AR Arkansas, CA California, CO Colorado,
    CT Connecticut, DE Delaware, DC District of Columbia, FL Florida, GA Georgia, GU Guam, HI Hawaii,
    ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland,
    MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska,
    NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina,
    ND North Dakota, MP Northern Mariana Islands, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania,
    PR Puerto Rico, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah,
    VT Vermont, VI Virgin Islands, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming"""
STATE_CODES = {entry[3:]: entry[:2] for entry in map(str.strip, _STATES.split(","))}
# The Record calls every member one of these. Ms., Mrs. and Miss get swapped, so they count as one.
MEMBER_TITLES = {"mr": "mr", "ms": "ms", "mrs": "ms", "miss": "ms"}


@dataclass(frozen=True)
class Seat:
    congress: int
    chamber: str
    bioguide: str
    name: str
    state: str
    party: str


def speeches_in(
    package: Package, granule: Granule, html: bytes, seats: Sequence[Seat], url: str, provenance: str
) -> list[Speech]:
    turns = turns_in(html)
    headings = {turn.heading for turn in turns}
    speakers = {heading: _identify(heading, package, granule, seats) for heading in headings}
    return [
        Speech(
            date=granule.date,
            chamber=granule.chamber,
            speaker=(speaker := speakers[turn.heading]).name,
            state=speaker.state,
            party=speaker.party,
            bioguide=speaker.bioguide,
            payload=Payload(body=turn.text),
            url=url,
            provenance=provenance,
        )
        for turn in turns
    ]


def _identify(heading: Heading, package: Package, granule: Granule, seats: Sequence[Seat]) -> Speaker:
    unknown = Speaker("", _mixed_case(heading.name))
    if heading.role == "Counsel" or not (_title(heading) or heading.role):
        return unknown
    # Managers are Representatives on the Senate floor. Otherwise the chamber must agree, because
    # mods.xml credits witnesses to members of the other chamber who share their surname.
    chamber = "House" if heading.role == "Manager" else granule.chamber
    seated = [seat for seat in _roster(package, granule.congress, seats) if seat.chamber == chamber]
    all_day = {speaker for other in package.granules for speaker in other.speakers}
    for speakers in (granule.speakers, all_day):
        listed = [s for s in speakers if s.chamber == chamber and s.party and _is_printed_as(s, heading)]
        if listed:
            return _only_one([_with_bioguide(speaker, seated) for speaker in listed]) or unknown
    state = STATE_CODES.get(heading.state, heading.state)
    named = [seat for seat in seated if state in ("", seat.state) and _is_named(seat, heading.name)]
    if len({seat.bioguide for seat in named}) != 1:
        return unknown
    seat = named[0]
    switched = any(other.party != seat.party for other in named)  # the rows do not say when
    party = package.parties.get(seat.bioguide, "" if switched else seat.party)
    return Speaker("", _mixed_case(seat.name), chamber, seat.state, party, seat.bioguide)


def _roster(package: Package, congress: int, seats: Sequence[Seat]) -> list[Seat]:
    """Without the Congress's own, those of the last whom the day shows to sit: a newcomer may share a leaver's name."""
    own = [seat for seat in seats if seat.congress == congress]
    return own or [seat for seat in seats if seat.congress == congress - 1 and seat.bioguide in package.parties]


def _is_printed_as(speaker: Speaker, heading: Heading) -> bool:
    printed, _ = read_heading(speaker.heading + ".")
    if not printed or _letters(printed.name) != _letters(heading.name):
        return False
    # A bare "Mr. KING" could be any King, so it does not match "Mr. KING of Iowa".
    same_state = printed.state == heading.state or STATE_CODES.get(heading.state) == speaker.state
    return same_state and _title(heading) in ("", _title(printed))


def _is_named(seat: Seat, printed_name: str) -> bool:
    """The printed name is the surname, after at most some given names that start with one of the seat's."""
    surname, _, given = seat.name.partition(",")
    if _letters(printed_name) == _letters(surname):
        return True
    printed, last = _words(printed_name), _words(surname)
    return bool(last) and printed[-len(last) :] == last and printed[0] in _words(given)


def _with_bioguide(speaker: Speaker, seated: list[Seat]) -> Speaker:
    printed, _ = read_heading(speaker.heading + ".")
    if speaker.bioguide or not printed:
        return speaker
    ids = {s.bioguide for s in seated if speaker.state in ("", s.state) and _is_named(s, printed.name)}
    name = speaker.name or _mixed_case(printed.name)
    return replace(speaker, name=name, bioguide=ids.pop() if len(ids) == 1 else "")


def _only_one(speakers: list[Speaker]) -> Speaker | None:
    """One person may be listed both with and without an id."""
    people = {(speaker.name, speaker.state, speaker.party) for speaker in speakers}
    ids = {speaker.bioguide for speaker in speakers} - {""}
    return max(speakers, key=lambda s: s.bioguide) if len(people) == 1 and len(ids) < 2 else None


def _title(heading: Heading) -> str:
    return MEMBER_TITLES.get(heading.title.rstrip(".").lower(), "")


def _words(name: str) -> list[str]:
    """Lower case and without accents, which the Record drops and Voteview keeps."""
    return re.findall("[a-z]+", unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower())


def _letters(name: str) -> str:
    return "".join(_words(name))


def _mixed_case(name: str) -> str:
    return "".join(letter.lower() if before.isupper() else letter for before, letter in pairwise(" " + name))
