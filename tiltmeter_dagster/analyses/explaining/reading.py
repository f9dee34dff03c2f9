"""From a file's bytes, or what was pasted, to the text that is explained: itself, or the article in a web page."""

import re
from dataclasses import dataclass
from typing import BinaryIO, Literal

from tiltmeter_dagster.analyses.explaining.english import is_english
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.files import decode

MOST_BYTES = 20_000_000  # a saved page may carry its pictures
MOST_CHARACTERS = 200_000

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_PAGE = re.compile(r"(?:\s++|<!--.*?-->|<\?xml[^>]*>)*+<(?:!doctype html|html|head|body|meta|article)\b", re.I | re.S)
_WEB_ARCHIVE = re.compile(rb"\A(?:From|MIME-Version):.{0,2000}?^Content-Type: multipart/related", re.I | re.S | re.M)
_OTHER_FORMATS = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word file or other archive", b"{\\rtf": "rich text (RTF)"}
_PICTURES = re.compile(r"(?<=;base64,)[\w+/=]{1000,}+|<svg\b[^<]*+(?:<(?!/?(?:svg|script|p)\b)[^<]*+)*+</svg>", re.A)
_CODE = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)", re.S)
_LONGEST_CODE = 1_000_000  # the parser gives up on the rest of a page after ten times this
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19]")
_END_TAG = re.compile(r"</(?:a|div|h[1-6]|li|p|script|span)>", re.I)
_MANY_TAGS = 10
_ADDRESS = re.compile(r"\s*+(?:https?://|www\.)\S++\s*+", re.I)
_ADVICE = "Save it as plain text or as a web page."


class TooLong(TiltmeterError):
    """The text is over the limit."""


@dataclass(frozen=True)
class Text:
    name: str
    kind: Literal["text", "web page"]
    content: str


def read_text_or_page(name: str, file: BinaryIO) -> Text:
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise TiltmeterError(f"{name} is over {MOST_BYTES // 10**6} MB. Give one article at a time.")
    for mark, what in _OTHER_FORMATS.items():
        if content.startswith(mark):
            raise TiltmeterError(f"{name} is {what}. {_ADVICE}")
    if _WEB_ARCHIVE.match(content):
        return _article(name, decode(_page_in_archive(content)))
    opening = (text := decode(content))[:20_000]
    if binary := _BINARY.search(opening):
        raise _not_text(name, binary)
    if _PAGE.match(opening) or (name.lower().endswith(_PAGE_SUFFIXES) and "<" in opening):
        return _article(name, text)
    return checked(Text(name, "text", text))


def read_pasted(pasted: str, most_characters: int = MOST_CHARACTERS) -> Text:
    """No file name tells what it is, and a page's source may have been copied from the middle."""
    if _ADDRESS.fullmatch(pasted):
        raise TiltmeterError("That is an address, and nothing is fetched. Open the page, and copy its text.")
    source = pasted.lstrip("\ufeff \t\r\n")
    if _PAGE.match(source[:20_000]) or len(_END_TAG.findall(source)) >= (1 if source[:1] == "<" else _MANY_TAGS):
        return _article("The text", source, most_characters, "Copy the article's own words instead.")
    return checked(Text("The text", "text", pasted), most_characters)


def checked(text: Text, most_characters: int = MOST_CHARACTERS) -> Text:
    if not text.content.strip():
        raise TiltmeterError(f"{text.name} is empty: there is nothing to explain.")
    if len(text.content) > most_characters:
        raise TooLong(
            f"{text.name} has {len(text.content):,} characters, and the limit is {most_characters:,}. "
            "Give one article at a time."
        )
    if binary := _BINARY.search(text.content):
        raise _not_text(text.name, binary)
    if not is_english(text.content):
        raise TiltmeterError(f"{text.name} seems to be in another language. Only English is read.")
    return text


def _not_text(name: str, binary: re.Match[str]) -> TiltmeterError:
    code = f"U+{ord(binary[0]):04X}"
    return TiltmeterError(f"{name} is not text: character {binary.start() + 1} is the control code {code}. {_ADVICE}")


def _page_in_archive(content: bytes) -> bytes:
    """Browsers call it "web page, single file"."""
    from email import message_from_bytes

    pages = (part for part in message_from_bytes(content).walk() if part.get_content_type() == "text/html")
    return next((page for part in pages if isinstance(page := part.get_payload(decode=True), bytes)), b"")


def _article(
    name: str, markup: str, most_characters: int = MOST_CHARACTERS, advice: str = "Copy the text into a file instead."
) -> Text:
    from tiltmeter_dagster.ingest.collect.extraction import read_page
    from tiltmeter_dagster.ingest.collect.fetching import Fetched, FetchFailed
    from tiltmeter_dagster.ingest.collect.recognition import Announced, why_not_the_article

    markup = _CODE.sub(lambda code: "" if len(code[0]) > _LONGEST_CODE else code[0], _PICTURES.sub("", markup))
    # An editor that saves a page again leaves its old declaration of encoding in place.
    page = Fetched("", markup.encode(errors="replace"), {"content-type": "text/html; charset=utf-8"})
    try:
        shown = read_page(page, title="")
        problem = why_not_the_article(shown, Announced())
    except FetchFailed as error:
        problem = str(error)
    if problem:
        raise TiltmeterError(f"{name} is a web page in which no article was found: {problem}. {advice}")
    return checked(Text(name, "web page", shown.body), most_characters)
