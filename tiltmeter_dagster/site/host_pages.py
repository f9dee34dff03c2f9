"""The pages that a static host shows in place of the server's own."""

from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.site.rendering import render


def host_files(settings: Presentation) -> dict[str, bytes]:
    # A host shows 404.html at any depth, so its links alone cannot be relative.
    top = f"{settings.site_url or ''}/"
    return {
        "404.html": render("site/error.html", status=404, detail=None, top=top, has_site=True),
        "docs/index.html": render("site/api_elsewhere.html", top="../", has_site=True),
    }
