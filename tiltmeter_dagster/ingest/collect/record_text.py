"""Splits one granule of the Congressional Record into turns, leaving out what the speaker did not say.

The layout carries the meaning: a spoken paragraph starts two spaces in and wraps to the margin, while
inserts, tallies and titles are indented further. Repeats in the patterns are bounded, or tried only
at the start of a line or paragraph, which keeps the work linear.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tiltmeter_dagster.ingest.collect.record_metadata import BadPackage

_WORD = r"[^\W\d_][\w'’-]{0,30}"
_ASIDE = r"(?: ?[(\[][^()\[\]]{0,150}[)\]])"
_CAPITAL_WORD = rf"(?=[\w'’-]{{0,5}}[A-ZÀ-Þ]{{2}}){_WORD}"  # KING, McMORRIS, O'HALLERAN
_ADDRESS = r" (?:Mr\.|Madam) (?:Speaker|President|Chair)"
HEADING = re.compile(
    r"(?P<title>(?:Mrs?|Ms|Miss|MRS?|MS|Dr)\b\.?|(?=Manager |Counsel )|President|Prime Minister) ?"
    r"(?:(?P<role>Manager|Counsel) )?"
    rf"(?P<name>(?:(?:[A-Z]\.|{_CAPITAL_WORD}|(?i:de|la|del|van|von|der)|St\.) ){{0,4}}{_CAPITAL_WORD}"
    # A misprinted "Mr. King." is a heading only when the chair is addressed next.
    rf"|(?!Speaker|President|Chair){_WORD}(?=(?: of [A-Za-z ]{{4,30}})?\.{_ADDRESS}))"
    r"(?: of (?:the )?(?P<state>[A-Z][a-z]{2,15}(?: (?:of )?[A-Z][a-z]{2,15}){0,2}))?"
    rf"{_ASIDE}?(?:\.(?: |$)|,?(?={_ADDRESS}))"
)
_OFFICE = (
    r"(?:SPEAKER|PRESIDING OFFICER|(?:VICE )?PRESIDENT|CHAIR(?:MAN|WOMAN)?|CHIEF JUSTICE|CLERK|CHAPLAIN"
    r"|SERGEANT AT ARMS|SECRETARY)"
)
_OFFICER_HEADING = rf"(?i:(?:acting )?{_OFFICE}(?: pro tempore|-elect)?){_ASIDE}?\."
# Headings get misprinted in mixed case, but "The President." may well open a member's paragraph.
OFFICER = re.compile(
    rf"(?:The|THE) (?:(?:[A-Za-z]{{1,12}} ){{0,2}}{_OFFICE}\b|(?!President\.|Secretary\.){_OFFICER_HEADING})"
)
RUN_IN_OFFICER = re.compile(rf" The (?=(?:Acting |ACTING )?{_OFFICE}){_OFFICER_HEADING}")

_MEASURE = (
    r"(?:[a-z]{1,12} ){0,2}(?:amendments?|bills?|resolutions?|motions?|nominations?|preamble|report|material)"
    rf"(?: to [a-z ]{{1,30}}| in the nature of a substitute)?{_ASIDE}?"
    r"(?:,? (?:as [a-z]{1,12}|en bloc),?){0,2}"
)
NARRATION = re.compile(
    "|".join(
        (
            r"There (?:was no objection\.$|being no objection, (?:the|at) )",
            r"The (?:[a-z]{1,12} ){0,3}[Cc]lerk (?:read|called|proceeded|(?:re)?designated|will)\b",
            r"The (?:Chaplain|guest Chaplain|Reverend)\b.{0,200} the following prayer:$",
            r"The (?:question was taken|vote was taken by|result (?:of the vote )?was announced)",
            r"(?:The yeas and nays|A recorded vote|The previous question) (?:was|were) [a-z]{1,9}\.$",
            rf"(?:The|So the|A) {_MEASURE} (?:was|were) (?:(?:agreed to|rejected|passed|confirmed|withdrawn"
            r"|laid on the table)(?:\.$|;|,? as follows)|ordered to be |read the )",
            rf"The (?:(?:text|form) of the )?{_MEASURE} (?:(?:is|are|reads) as )?follows?:$",
            r"So \(two-thirds |At .{0,200} retired from the Hall of the House",
            r"(?:Thereupon|Whereupon|Accordingly),? "
            r"(?:\(at |at \d|the (?:Senate|House|Committee)(?:, at| rose))",
            rf"M(?:rs?\.|s\.|iss) {_CAPITAL_WORD}.{{0,200}} (?:addressed the Chair|changed \w+ votes? from"
            r"|led the Pledge)",
        )
    )
)
STAGE_DIRECTION = re.compile(r"\((?:M(?:rs?|s)\. |Miss |(?!\w{1,4}\)).*\)\.?$)|\[.*\]$")
PAGE_OR_TIME = re.compile(r"\[\[Page [^\]]{1,20}\]\]|\{time\} {1,9}\d{1,4}")
# Only the markup that the Record is known to use: any other "<" is part of the text.
MARKUP = re.compile(r"</?(?:INF|SUP)>|<a href=\"[^\"<>]{0,500}\">|</a>")
BULLET = "<bullet>"
RULE = "______"


@dataclass(frozen=True)
class Heading:
    title: str
    role: str  # "Manager" or "Counsel" in an impeachment trial
    name: str
    state: str


@dataclass(frozen=True)
class Turn:
    heading: Heading
    text: str


def read_heading(paragraph: str) -> tuple[Heading | None, str]:
    """The heading that opens a paragraph, if one does, and the words after it."""
    if not (found := HEADING.match(paragraph)):
        return None, paragraph
    heading = Heading(found["title"], found["role"] or "", found["name"], found["state"] or "")
    return heading, paragraph[found.end() :].strip()


def turns_in(html: bytes) -> list[Turn]:
    turns: list[tuple[Heading, list[str]]] = []
    speaking = in_bullets = False
    for paragraph in _paragraphs(_body(html)):
        heading, words = read_heading(paragraph.replace(BULLET, "").strip())
        if in_bullets or (heading and paragraph.startswith(BULLET)):
            speaking, in_bullets = False, not paragraph.endswith((BULLET, RULE))
            continue
        if heading:
            turns.append((heading, []))
            speaking = True
        elif paragraph == RULE or OFFICER.match(words) or NARRATION.match(words):
            speaking = False  # the Record repeats the heading when the member resumes
        if speaking and words and not STAGE_DIRECTION.match(words):
            own_words, *officers_words = RUN_IN_OFFICER.split(words, maxsplit=1)
            turns[-1][1].append(own_words)
            speaking = not officers_words
    return [Turn(heading, "\n".join(paragraphs)) for heading, paragraphs in turns if paragraphs]


def _body(html: bytes) -> str:
    try:
        page = html.decode()
    except UnicodeDecodeError:
        page = html.decode("cp1252", errors="replace")
    body = page.partition("<pre>")[2].rpartition("</pre>")[0]
    if not body.lstrip().startswith("[Congressional Record"):
        raise BadPackage("the page is not a whole granule of the Congressional Record")
    return MARKUP.sub("", body)


def _lines(body: str) -> list[str]:
    """Without corrections, page and time markers, or the blank lines that these put inside a paragraph."""
    lines: list[str] = []
    after_marker = in_note = False
    for line in body.splitlines():
        text = line.strip()
        if text.startswith("===") and "NOTE" in text:
            in_note = "END" not in text
        elif not (in_note or PAGE_OR_TIME.fullmatch(text)):
            if text or not after_marker:
                lines.append(line.rstrip())
                after_marker = False
            continue
        while lines and not lines[-1]:
            lines.pop()
        after_marker = True
    return lines


def _paragraphs(body: str) -> Iterator[str]:
    """Unwrapped paragraphs at the margin, and RULE for each line that ends an item."""
    block: list[str] = []
    set_apart = True  # no paragraph stands directly above, so a title may come next
    for line in [*_lines(body), ""]:
        text = line.lstrip()
        indent = len(line) - len(text)
        if block and text and not indent and not text.startswith((BULLET, "-----", "[GRAPHIC]")):
            block.append(text)
            continue
        paragraph = _unwrap(block)
        set_apart = not paragraph or (set_apart and _is_title(paragraph))
        if not set_apart:
            yield paragraph
        opens = indent in (2, 3) or (indent < 5 and _starts_a_turn(text))
        block = [text] if text and opens else []
        if text.startswith(RULE) and not text.strip("_"):
            yield RULE
        elif not block and text.endswith(BULLET):
            yield BULLET  # a bulleted statement can end inside an insert


def _starts_a_turn(text: str) -> bool:
    return bool(text.startswith(BULLET) or HEADING.match(text) or OFFICER.match(text))


def _unwrap(lines: list[str]) -> str:
    joined = "".join(line if line.endswith(("-", "/")) else line + " " for line in lines)
    return " ".join(joined.split())


def _is_title(paragraph: str) -> bool:
    """A title that fills the line is centred at a paragraph's indent, but has no closing punctuation."""
    return paragraph[-1].isalnum() and 60 < len(paragraph) < 145 and not _starts_a_turn(paragraph)
