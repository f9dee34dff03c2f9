"""The pages of topics and people, and the map."""

from collections.abc import Iterator

from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.links import Page


def reading_values(edition: Edition) -> dict[str, object]:
    """For every template that has the edition."""
    return {"has_readings": False}


def reading_pages(edition: Edition) -> Iterator[Page]:
    yield from ()
