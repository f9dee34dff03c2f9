"""The list of measures, and a page for each that is on the site."""

from collections.abc import Iterator

from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.links import Page
from tiltmeter_dagster.site.measures import views


def measure_pages(edition: Edition) -> Iterator[Page]:
    yield Page("measures.html", "measures/list.html", {"measure_views": views})
    for measured in edition.measures.measures:
        if measured.measure.on_site:
            values = {"measured": measured, "views": [views.view_of(table) for table in measured.tables]}
            yield Page(f"measures/{measured.measure.name}.html", "measures/measure.html", values)
