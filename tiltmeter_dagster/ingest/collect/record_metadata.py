"""Reads a Congressional Record package's mods.xml: its floor granules and who speaks in them."""

import re
from dataclasses import dataclass
from datetime import date
from xml.etree import ElementTree

CHAMBERS = {"HOUSE": "House", "SENATE": "Senate", "H": "House", "S": "Senate"}
SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")


class BadPackage(Exception):
    """What govinfo sent is not the part of the Record that was asked for."""


@dataclass(frozen=True)
class Speaker:
    heading: str  # as printed, like "Mr. KING of New York"
    name: str
    chamber: str = ""
    state: str = ""
    party: str = ""
    bioguide: str = ""


@dataclass(frozen=True)
class Granule:
    id: str
    date: str
    chamber: str
    congress: int
    speakers: tuple[Speaker, ...] = ()


@dataclass(frozen=True)
class Package:
    granules: list[Granule]
    parties: dict[str, str]  # the day's party by bioguide id, for voters as well as speakers


def read_package(mods_xml: bytes) -> Package:
    root = _parse(mods_xml)
    congress = _text(root, "{*}extension/{*}congress")  # bills cited further down name other Congresses
    if not re.fullmatch(r"[0-9]{1,3}", congress):
        raise BadPackage("mods.xml names no Congress")
    granules: dict[str, Granule] = {}
    for item in root.iterfind("{*}relatedItem[@type='constituent']"):
        if _text(item, "{*}extension/{*}granuleClass") in ("HOUSE", "SENATE"):
            granule = _granule(item, int(congress))
            granules.setdefault(granule.id, granule)
    members = map(_speaker, root.iterfind(".//{*}congMember"))
    return Package(list(granules.values()), {m.bioguide: m.party for m in members if m.bioguide and m.party})


def _parse(mods_xml: bytes) -> ElementTree.Element:
    # Entities need a DTD. Zero bytes mean UTF-16, in which this search would miss one.
    if b"<!DOCTYPE" in mods_xml or b"\0" in mods_xml:
        raise BadPackage("mods.xml is a web page, has a DTD or is not UTF-8")
    try:
        root = ElementTree.fromstring(mods_xml, ElementTree.XMLParser(encoding="utf-8"))
    except ElementTree.ParseError as error:
        raise BadPackage(f"mods.xml is not well-formed XML: {error}") from error
    if root.tag.rpartition("}")[2] != "mods":
        raise BadPackage("mods.xml is a web page or some other document")
    return root


def _granule(item: ElementTree.Element, congress: int) -> Granule:
    granule_id = _text(item, "{*}extension/{*}accessId")
    if not SAFE_ID.fullmatch(granule_id):
        raise BadPackage(f"mods.xml has an unusable granule id: {granule_id[:100]!r}")
    try:
        day = date.fromisoformat(_text(item, "{*}extension/{*}granuleDate"))
    except ValueError as error:
        raise BadPackage(f"mods.xml has no usable date for {granule_id}") from error
    chamber = CHAMBERS[_text(item, "{*}extension/{*}granuleClass")]
    speakers = map(_speaker, item.iterfind("{*}extension/{*}congMember[@role='SPEAKING']"))
    return Granule(granule_id, day.isoformat(), chamber, congress, tuple(speakers))


def _speaker(member: ElementTree.Element) -> Speaker:
    return Speaker(
        heading=_text(member, "{*}name[@type='parsed']"),
        name=_text(member, "{*}name[@type='authority-lnf']"),
        chamber=CHAMBERS.get(member.get("chamber", ""), ""),
        state=member.get("state", ""),
        party=member.get("party", ""),
        bioguide=member.get("bioGuideId", "").upper(),
    )


def _text(element: ElementTree.Element, path: str) -> str:
    return " ".join(element.findtext(path, "").split())
