"""The commands for setting a home up: `run`, `doctor` and `swap`."""

from contextlib import closing
from datetime import UTC, datetime
from typing import Annotated

import typer

from tiltmeter_dagster.cli import collecting, scoring
from tiltmeter_dagster.cli.options import AllowPrivate
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.calendar import incompleteness


def run(context: typer.Context, allow_private: AllowPrivate = False) -> None:
    """From nothing to a first draft: collect the feeds and Congress, and score what there is."""
    steps = {
        "Collecting the feeds.": collecting.collect_feeds,
        "Collecting Congress. The first time, that is two years of it: about 0.4 GB.": collecting.collect_congress,
    }
    for announcement, collect in steps.items():
        say(announcement)
        try:
            collect(context, allow_private=allow_private)  # type: ignore[operator]
        except TiltmeterError as error:
            say(f"{error}\nGoing on with what is stored.", err)
    now = datetime.now(UTC)
    try:
        scoring.score(context, end=now.date())
    except NotMeasurable as error:
        home = context.obj.home()
        incomplete = incompleteness(home, Window.ending(now.date(), home.method.window_days), now)
        raise NotMeasurable(f"{error}\n{incomplete}\n`tiltmeter doctor` lists what is in the way.") from None


def doctor(context: typer.Context, allow_private: AllowPrivate = False) -> None:
    """Try the feeds, Congress, the model and the references, and project the next window. Exits 1 on an obstacle."""
    from tiltmeter_dagster.ingest.collect.web import WebClient
    from tiltmeter_dagster.orchestration.doctor import examine
    from tiltmeter_dagster.resources.clock import Clock

    home = context.obj.home()
    web = WebClient(home.settings, allow_private=allow_private)
    with closing(web), progress.shown_on(err), progress.bar("Examining"):
        findings = list(examine(home, web, Clock().now()))
    for finding in findings:
        if finding.ok:
            say(f"{'note' if finding.is_note else 'ok'}  {finding.subject}: {finding.detail}")
    if obstacles := [f"{finding.subject}: {finding.detail}" for finding in findings if not finding.ok]:
        say("\n  ".join(["\nBetween this home and a release:", *obstacles]))
        raise typer.Exit(1)
    say("\nNothing is in the way but the gate itself: `tiltmeter publish` tries it.")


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
