"""What the page that compares two outlets needs. The page holds every outlet once, so no pair has a file."""

from tiltmeter_dagster.site.rendering import static_file
from tiltmeter_dagster.site.trends import Trends


def compare_files(trends: Trends) -> dict[str, bytes]:
    return {"compare.js": static_file("site/compare.js")} if trends.releases else {}
