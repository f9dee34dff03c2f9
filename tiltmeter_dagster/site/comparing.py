"""What the page that compares two outlets needs."""

from tiltmeter_dagster.site.trends import Trends


def compare_files(trends: Trends) -> dict[str, bytes]:
    return {}
