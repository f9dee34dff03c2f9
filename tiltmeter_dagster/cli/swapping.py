"""The command `swap`."""

from typing import Annotated

import typer

from tiltmeter_dagster.core.terminal import say


def swap(
    context: typer.Context,
    outlet: Annotated[str, typer.Argument(metavar="OUTLET", help="The id of the outlet that leaves.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is published with every later release.")],
) -> None:
    """Replace an outlet that cannot be collected with the next of the reserve. The series stays standard."""
    from tiltmeter_dagster.core.configuration.reserve import is_standard
    from tiltmeter_dagster.orchestration.swapping import swap_outlet
    from tiltmeter_dagster.resources.clock import Clock

    home = context.obj.home()
    panel = swap_outlet(home, outlet, reason, Clock().now())
    done = panel.swaps[-1]
    say(f"{done.replaced_by} replaces {outlet}. {done.grounds}")
    if is_standard(panel):
        say(f"Windows that end on {done.day} or later stay standard. An earlier one that is released now is custom.")
    else:
        say(f"Releases are custom, since {home.panel_file} also differs from the shipped panel in other ways.")
    say(
        f"Read the terms of use of {done.replaced_by}, enter or verify its two values in {home.references_file}, "
        "and run `tiltmeter doctor`."
    )
