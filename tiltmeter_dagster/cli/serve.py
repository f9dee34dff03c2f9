"""The command `serve`."""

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
        config = uvicorn.Config(build_app(root, drafts=drafts), log_level="info" if context.obj.verbose else "warning")
        shown = f"[{host}]" if family == socket.AF_INET6 else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        say(f"Serving the releases of {root} at {address} until Ctrl-C.")
        if drafts:
            say(f"The drafts are at {address}/drafts/ for this machine alone.")
        uvicorn.Server(config).run([listener])
