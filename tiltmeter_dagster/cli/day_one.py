"""The commands for a new home: `run` and `doctor`."""

from contextlib import closing
from datetime import UTC, datetime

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
