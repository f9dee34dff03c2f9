"""The pages that a static host shows in place of the server's own."""

from tiltmeter_dagster.formats.presentation import Presentation


def host_files(settings: Presentation) -> dict[str, bytes]:
    return {}
