"""The search of a window's headlines."""

from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.rendering import static_file


def search_files(edition: Edition) -> dict[str, bytes]:
    return {"search.js": static_file("search.js")}
