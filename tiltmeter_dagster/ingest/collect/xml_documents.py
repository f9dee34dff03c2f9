"""Making untrusted XML safe to parse: one encoding, no entities of its own, and bounded depth and length."""

import re
from xml.etree import ElementTree

from feedparser.encodings import convert_to_utf8

from tiltmeter_dagster.core.files import encoding_of
from tiltmeter_dagster.ingest.collect.fetching import FetchFailed

MAX_DEPTH = 200
MAX_FEED_ENTRIES = 5_000
MAX_SITEMAP_ENTRIES = 50_000  # the sitemap protocol's own limit

_CONTROL_CODES = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#0*+(?:[0-8]|1[124-9]|2\d|3[01])?;|&#x0*+(?:[0-8bcef]|1[0-9a-f])?;", re.I
)
_MARKUP = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<(/?)([\w:.-]++)([^<>]*+)>", re.S)
# Left as it is, the query "?a=1&copy=2" would be read as "?a=1©=2".
_BARE_AMPERSAND = re.compile(rb"&(?=[\w.-]{1,40}+=)")
_ENTRY_LIMITS = {b"item": MAX_FEED_ENTRIES, b"entry": MAX_FEED_ENTRIES, b"url": MAX_SITEMAP_ENTRIES}


def tidy(content: bytes, content_type: str = "") -> tuple[str, bytes]:
    """The name of the root element, and the document in UTF-8 without the flaws that would lose items."""
    # Servers often claim a charset that the document contradicts, so theirs is the last resort.
    speaks_for_itself = b"encoding" in content.lstrip()[:100] or encoding_of(content).startswith("utf")
    headers = {} if speaks_for_itself or "charset" not in content_type.lower() else {"content-type": content_type}
    content = _CONTROL_CODES.sub(b"", convert_to_utf8(headers, content.lstrip(b" \r\n\t"), {}))
    open_elements: list[bytes] = []
    root, entries = b"", dict.fromkeys(_ENTRY_LIMITS, 0)
    for found in _MARKUP.finditer(content):
        closing, name, attributes = found.groups()
        if not name or attributes.endswith(b"/"):
            root = root or name
        elif closing:
            while name in open_elements and open_elements.pop() != name:
                pass  # also closes the <br> and <p> that sloppy feeds leave open
        elif not root and name.lower() == b"html":
            return "html", content
        else:
            if not root and b"<!ENTITY" in content[: found.start()]:
                raise FetchFailed("the XML declares entities of its own, which are not expanded")
            root = root or name
            open_elements.append(name)
            if len(open_elements) > MAX_DEPTH:
                raise FetchFailed(f"the XML is nested deeper than the limit of {MAX_DEPTH} levels")
            if name in entries:
                entries[name] += 1
                if entries[name] > _ENTRY_LIMITS[name]:
                    raise FetchFailed(f"more entries than the limit of {_ENTRY_LIMITS[name]:,}")
    return (root or b"").decode().rpartition(":")[2], _BARE_AMPERSAND.sub(b"&amp;", content)


def parse(tidied: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(tidied)
    except ElementTree.ParseError as error:
        raise FetchFailed(f"the XML is damaged: {error}") from error
