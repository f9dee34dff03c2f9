"""The commands that keep something up, `serve` and `up`, and `site`."""

import socket
from typing import Annotated

import typer

from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.home import default_root
from tiltmeter_dagster.core.terminal import say


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    drafts: Annotated[bool, typer.Option("--drafts", help="Also preview the drafts. On loopback only.")] = False,
) -> None:
    """Serve the site, the releases and their API, read-only. Ctrl-C stops it."""
    import uvicorn

    from tiltmeter_dagster.site.server.app import build_app
    from tiltmeter_dagster.site.server.paste.public_box import public_terms
    from tiltmeter_dagster.site.server.previews import is_loopback

    if drafts and not is_loopback(host):
        raise UsageError(f"Drafts are not public, so --drafts listens only on loopback, such as 127.0.0.1, not {host}.")
    root = (context.obj.root or default_root()).expanduser().resolve()  # unlike Home.at, this writes nothing
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise TiltmeterError(
            f"Cannot listen on {host}, port {port}: {error}. Choose with --host and --port."
        ) from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = build_app(root, drafts=drafts)
        # uvicorn believes X-Forwarded-For only from loopback, or from the proxies in FORWARDED_ALLOW_IPS.
        config = uvicorn.Config(app, log_level="info" if context.obj.verbose else "warning")
        shown = f"[{host}]" if family == socket.AF_INET6 else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        say(f"Serving the releases of {root} at {address} until Ctrl-C.")
        if drafts:
            say(f"The drafts are at {address}/drafts/ for this machine alone.")
        elif public_terms(app.state.index.home):
            say(f"Anyone who can reach it may paste a text at {address}/explain.")
            app.state.paste_box.warm_up()
        uvicorn.Server(config).run([listener])


def site(context: typer.Context) -> None:
    """Bring the static site up to date with the releases. Publishing does this by itself."""
    from tiltmeter_dagster.site.building import build_site
    from tiltmeter_dagster.site.rendering import counted

    home = context.obj.home()
    say(f"The site has {counted(len(build_site(home).releases), 'release')}: {home.site / 'index.html'}")


def up(
    context: typer.Context,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="The UI alone, which can launch nothing. For auditors.")
    ] = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The UI's port on loopback.")] = 3000,
) -> None:
    """Start Dagster's UI and daemon, with the schedules and sensors running. Ctrl-C stops them and their runs."""
    from tiltmeter_dagster.orchestration.up import run_until_stopped

    run_until_stopped(context.obj.home(), port, read_only=read_only, verbose=context.obj.verbose)
