"""The templates, and how they spell figures, dates and addresses. All that is put into one is escaped."""

import re
from datetime import date
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tiltmeter_dagster.analyses.measures.rows import plainly
from tiltmeter_dagster.core.manifest import Entry
from tiltmeter_dagster.core.notices import FRAME, NOTICE
from tiltmeter_dagster.core.references import RATER_NAMES
from tiltmeter_dagster.core.urls import is_web_address
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.events import absence, blindspots
from tiltmeter_dagster.events.document import NOT_SEARCHED
from tiltmeter_dagster.formats.presentation import by_name
from tiltmeter_dagster.site import charts, links
from tiltmeter_dagster.validation import gate

# XML cannot hold these at all, and one would cost the reader the whole chart or feed.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")


def signed(score: float, decimals: int = 2) -> str:
    figure = f"{score:+.{decimals}f}"
    return figure[1:] if float(figure) == 0 else figure.replace("-", "−")


def spelled(day: date | str, *, briefly: bool = False) -> str:
    day = date.fromisoformat(str(day)[:10])
    return f"{day.day} {day:{'%b' if briefly else '%B'} %Y}"


def period(window: Window) -> str:
    """As in "4 to 17 March 2024"."""
    first, last = spelled(window.start).split(), spelled(window.end).split()
    while first and first[-1] == last[len(first) - 1]:
        first.pop()
    return " ".join([*first, "to", *last] if first else last)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def marked(title: str, quote: str | None) -> Markup | None:
    """The headline with the phrase marked, or None if the phrase is not in it."""
    if quote and (found := re.search(r"(?<!\w)" + r"\s+".join(map(re.escape, quote.split())) + r"(?!\w)", title)):
        return Markup("{}<mark>{}</mark>{}").format(title[: found.start()], found[0], title[found.end() :])
    return None


def without_jargon(reason: str) -> str:
    """A stored reason, for a page that has not said what a window is."""
    return reason.replace("of the window", "of the time").replace("window", "period")


def typeset(record_text: str) -> str:
    """The Record spells dashes and quotation marks as a typewriter would."""
    return record_text.replace("--", "—").replace("``", "“").replace("''", "”")


def wayback_address(entry: Entry) -> str:
    """The Wayback Machine answers with its capture nearest to when we saw the article."""
    return f"https://web.archive.org/web/{re.sub('[^0-9]', '', entry.observed_at)}/{entry.url}"


def contact_address(contact: str) -> str | None:
    return contact if is_web_address(contact) else f"mailto:{contact}" if _EMAIL.fullmatch(contact) else None


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_templates.filters.update(
    {
        each.__name__: each
        for each in (signed, spelled, period, counted, marked, plainly, typeset, wayback_address, contact_address)
    },
    by_name=lambda ratings: sorted(ratings, key=by_name),
    without_jargon=without_jargon,
    percent=lambda share: f"{share:.0%}",
)
_templates.tests["web_address"] = is_web_address
_templates.globals.update(
    NOTICE=NOTICE,
    FRAME=FRAME,
    RATER_NAMES=RATER_NAMES,
    NOT_SEARCHED=NOT_SEARCHED,
    absence_rules=absence,
    blindspot_rules=blindspots,
    charts=charts,
    gate=gate,
    paths=links,
)


def render(template: str, **values: object) -> bytes:
    return _NOT_IN_XML.sub("\ufffd", _templates.get_template(template).render(values)).encode()


def static_file(name: str) -> bytes:
    return (files(__package__) / "templates" / name).read_bytes()


@cache
def style_sheet() -> bytes:
    """One file for the reader, from one for each kind of page."""
    names = [each.name for each in (files(__package__) / "templates" / "styles").iterdir()]
    return b"".join(
        static_file(f"styles/{name}") for name in sorted(names, key=lambda name: (name != "base.css", name))
    )
