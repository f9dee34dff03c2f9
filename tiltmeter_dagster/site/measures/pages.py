"""The list of measures, and a page for each: its answer, or where it is if not on the site."""

from collections.abc import Iterator

from tiltmeter_dagster.analyses.measures.catalogue import names_of, reasons_off_site
from tiltmeter_dagster.analyses.measures.findings import Declaration
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.links import Page
from tiltmeter_dagster.site.measures.answers import OWN_ANSWERS, answer_of
from tiltmeter_dagster.site.measures.words import plain

_UNPROVEN_MODEL = "It rests on a model that has not been shown to be right often enough."
# The pages that go further into a measure, where a window has them.
_FURTHER = {
    "topics.html": ("Each topic has a page of its own", ("topic_mix", "lean_by_topic")),
    "people.html": ("The people in the news have pages of their own", ("voices", "tone_toward_people", "who_is_named")),
    "map.html": ("See it as a map", ("atlas",)),
    "blindspots.html": ("See the events that one side hardly covered", ("blindspot_rate",)),
}


def measure_pages(edition: Edition) -> Iterator[Page]:
    order, reasons = {name: place for place, name in enumerate(OWN_ANSWERS)}, reasons_off_site()
    answered, left_out = [], []
    for measured in sorted(edition.measures.measures, key=lambda each: order.get(each.measure.name, len(order))):
        measure, path = measured.measure, f"measures/{measured.measure.name}.html"
        if measure.name in reasons or not measure.on_site:
            why = reasons.get(measure.name) or _why_stored_off(measure)
            left_out.append((measure, why))
            yield Page(path, "measures/left_out.html", {"measure": measure, "why": why})
            continue
        answer = answer_of(measured, edition.manifest.completeness)
        answered.append((measure, answer))
        further = {page: label for page, (label, names) in _FURTHER.items() if measure.name in names}
        values = {"measured": measured, "answer": answer, "further": further, "plain": plain}
        yield Page(path, "measures/measure.html", values)
    yield Page("measures.html", "measures/list.html", {"answered": answered, "left_out": left_out})


def _why_stored_off(measure: Declaration) -> str:
    """Where the reason is not known, none is given."""
    return _UNPROVEN_MODEL if measure.name in names_of("annotations") else ""
