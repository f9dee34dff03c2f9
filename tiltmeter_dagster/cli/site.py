"""The command `site`."""

import typer

from tiltmeter_dagster.core.terminal import say


def site(context: typer.Context) -> None:
    """Bring the static site up to date with the releases. Publishing does this by itself."""
    from tiltmeter_dagster.site.building import build_site
    from tiltmeter_dagster.site.rendering import counted

    home = context.obj.home()
    say(f"The site has {counted(len(build_site(home).releases), 'release')}: {home.site / 'index.html'}")
