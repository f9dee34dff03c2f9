"""Telling how a text file was saved."""

import codecs
from collections.abc import Iterable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def detect_encoding(chunks: Iterable[bytes]) -> str:
    """By byte-order mark; else UTF-8, unless the text is not UTF-8 anywhere: then Windows' encoding.

    A UTF-8 file with one damaged byte stays UTF-8, so that reading it fails instead of garbling it.
    """
    decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
    beyond_ascii = False
    for position, chunk in enumerate(chunks):
        for mark, encoding in _MARKS:
            if position == 0 and chunk.startswith(mark):
                return encoding
        if not decoder.decode(chunk).isascii():
            return "utf-8"
        beyond_ascii = beyond_ascii or not chunk.isascii()
    return "cp1252" if beyond_ascii else "utf-8"


def decode(content: bytes) -> str:
    return content.decode(detect_encoding([content]))
