"""The outlets in a feed reader's list of subscriptions."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from tiltmeter_dagster.core.urls import domain_of
from tiltmeter_dagster.ingest.importing.decoding import Text
from tiltmeter_dagster.ingest.importing.raw import MAX_ROW_CHARACTERS, Limits, RawRow, Unreadable, too_long


def opml_rows(text: Text, limits: Limits) -> Iterator[RawRow]:
    """Feeds of one site make one outlet, whose id is its domain."""
    document = ""
    for block in text.blocks():
        if len(document := document + block) > MAX_ROW_CHARACTERS:
            raise too_long("the OPML")
    if "<!ENTITY" in document:
        raise Unreadable("this is XML with entities of its own, but not plain OPML")
    try:  # feed readers often leave an ampersand unescaped
        tree = ElementTree.fromstring(re.sub(r"&(?!#?\w{1,8};)", "&amp;", document.lstrip("\ufeff").lstrip()))
    except ElementTree.ParseError as error:
        raise Unreadable(f"not valid OPML: {error}") from None
    names: dict[str, str] = {}
    for number, outline in enumerate(tree.iter("outline"), 1):
        given = {name.lower(): value for name, value in outline.attrib.items()}
        if feed := given.get("xmlurl"):
            name, domain = given.get("title") or given.get("text", ""), domain_of(given.get("htmlurl", ""))
            # A feed's own host says little: many outlets share feeds.feedburner.com.
            outlet = domain or re.sub(r"\W+", "-", name.lower()).strip("-") or domain_of(feed)
            cells = {"outlet": outlet, "name": names.setdefault(outlet, name), "domain": domain, "feed": feed}
            limits.row(place := f"outline {number}", len(feed))
            yield RawRow(place, cells)
