"""An explanation in HTML: as part of a page of the site, or as one file that asks for no other."""

from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tiltmeter_dagster.analyses.annotation.standing import figures
from tiltmeter_dagster.analyses.claims.cards.document import RUBRIC, STANCES
from tiltmeter_dagster.analyses.explaining import phrase_view
from tiltmeter_dagster.analyses.explaining.explanation import NO_VERDICT, Explanation
from tiltmeter_dagster.analyses.explaining.report_view import view_of
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.urls import is_web_address

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.filters.update(percent=phrase_view.percent, month=lambda day: f"{date.fromisoformat(day):%B %Y}")
_templates.tests["web_address"] = is_web_address
_templates.globals.update(
    notice=NOTICE, caveat=NO_VERDICT, not_their_party=phrase_view.NOT_THEIR_PARTY, stances=STANCES, rubric=RUBRIC
)


def report_html(explanation: Explanation, *, knows_members: bool = True) -> Markup:
    """All that comes under a page's title."""
    wording = phrase_view.wording_in(explanation)
    report = _templates.get_template("report.html").render(
        result=explanation,
        knows_members=knows_members,
        view=view_of(explanation),
        figures=[each for each in figures() if each.floor is not None and each.passes and not each.pattern],
        stretches=phrase_view.stretches(explanation),
        wording=wording,
        names=phrase_view.names_in(explanation),
        number_of={each.use.phrase: number for number, each in enumerate(wording, 1)},
    )
    return Markup(report)


def report_style() -> Markup:
    """It builds on the site's own."""
    return Markup(_templates.get_template("style.css").render())


def result_page(explanation: Explanation, name: str, site_style: str = "") -> str:
    style = Markup(site_style) + report_style()
    return _templates.get_template("file.html").render(name=name, report=report_html(explanation), style=style)
