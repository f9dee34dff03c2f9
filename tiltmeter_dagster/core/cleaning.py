"""Cleaning the text of an imported article. Cleaning it again changes nothing, so an export imports as it is.

store/corpus/fullness.py chooses between stored versions by these rules, so a change here can change which version
an earlier release should have listed.
"""

import ast
import html
import json
import re
from contextlib import suppress
from html.entities import html5

from tiltmeter_dagster.core.markup import without_sign_off, without_tags
from tiltmeter_dagster.core.urls import is_web_address, without_tracking

# As R, pandas, spreadsheets and databases write a gap. Case counts, since Nan is a name.
GAPS = frozenset(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N"])
REMOVED = "[Removed]"  # NewsAPI puts it in every field of an article that was withdrawn

_ATTRIBUTES = r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
_HTML_TAG = re.compile(
    r"<!--|</?(?:a|article|b|blockquote|body|br|center|cite|code|div|em|figcaption|figure|font|h[1-6]|hr|html|i|iframe"
    rf"|img|li|mark|ol|p|pre|script|section|small|span|strong|style|su[bp]|table|t[dhr]|time|u|ul){_ATTRIBUTES}",
    re.I,
)
_BARE_BRACKET = re.compile(rf"<(?!/?[a-z][\w:-]*+{_ATTRIBUTES}|!doctype[^<>]*+>)", re.I)
_COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->", re.S)
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
# html.unescape alone would also read the "&sect" of "?a=1&section=2".
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z]\w{1,30};)")
_BLANKED_WORDS = re.compile(r"@(?: @){2,}")  # NELA-GT hides some words of every text
_STUB_END = re.compile(r"\[\+?\d+ chars\]$")  # NewsAPI gives only a text's opening
_MOST_ESCAPINGS = 4
_LONGEST_LITERAL = 10_000


def clean_text(text: str) -> str:
    """Plain text stays exactly as it is, also with a bare < or &."""
    if len(text) < 10 and (text in GAPS or text == REMOVED):
        return ""
    cleaned = text
    for _ in range(_MOST_ESCAPINGS):  # feeds escape their markup, sometimes twice
        before, cleaned = cleaned, _unmarked(cleaned)
        if cleaned == before:
            break
    if "@" in cleaned:
        cleaned = _BLANKED_WORDS.sub("\n", cleaned)  # no phrase crosses a line's end
    if cleaned == text:
        return text
    cleaned = "\n".join(filter(None, (" ".join(line.split()) for line in cleaned.splitlines())))
    return "" if cleaned in GAPS else cleaned


def _unmarked(text: str) -> str:
    if "<" in text:
        if "<![CDATA[" in text:
            text = _CDATA.sub("", text)
        if _HTML_TAG.search(text):
            text = without_tags(_BARE_BRACKET.sub("&lt;", _COMMENT.sub("", text).replace("&", "&amp;")))
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, entity[0])


def is_stub(text: str) -> bool:
    return text.endswith(" chars]") and _STUB_END.search(text[-30:]) is not None


def clean_summary_and_body(summary: str, body: str) -> tuple[str, str]:
    """A stub is no body, but may say more than the summary."""
    summary, body = _as_summary(clean_text(summary)), clean_text(body)
    return (max(summary, _as_summary(body), key=len), "") if is_stub(body) else (summary, body)


def _as_summary(text: str) -> str:
    if is_stub(text):
        text = " ".join(_STUB_END.sub("", text).split())
    return without_sign_off(text) if "appeared" in text or "ead" in text[-20:] else text


def clean_link(link: str) -> str:
    may_track = "?" in link or "#" in link
    is_route = "#!" in link or "#/" in link  # such a fragment names the article
    return without_tracking(link.replace("&amp;", "&")) if may_track and not is_route and is_web_address(link) else link


def clean_byline(byline: str) -> str:
    names = literal(byline)
    return clean_text(joined_names(names) if isinstance(names, list) else byline)


def joined_names(people: list[object]) -> str:
    names = (each.get("name") if isinstance(each, dict) else each for each in people)
    return ", ".join(name for name in names if isinstance(name, str) and name not in GAPS)


def literal(cell: str) -> object:
    """The list or object that Python or JSON spelled out in a cell, else the cell."""
    if cell[:1] + cell[-1:] in ("[]", "{}") and len(cell) < _LONGEST_LITERAL:
        for read in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return read(cell)
    return cell
