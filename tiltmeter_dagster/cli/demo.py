"""The command `demo`: four fictional weeks, through the same jobs and sensor as real news."""

import shlex
import shutil
import sys
from datetime import UTC, datetime, time

import typer

from tiltmeter_dagster.cli.scoring import show_scores
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.home import default_root
from tiltmeter_dagster.core.terminal import say


def demo(context: typer.Context) -> None:
    """Do the whole job on a fictional newsroom, in a home of its own: the folder demo/ inside yours."""
    say("Everything in this demo is fictional: the outlets, the news, the legislature and the ratings.")
    from tiltmeter_dagster.orchestration.demo import world
    from tiltmeter_dagster.orchestration.demo.home import fresh_demo_home
    from tiltmeter_dagster.orchestration.demo.server import serving
    from tiltmeter_dagster.orchestration.runs import runner
    from tiltmeter_dagster.release.drafts import read_draft

    windows = (world.PARTISAN_WINDOW, world.TRUCE_WINDOW)
    with serving(world.news()) as server:
        home = fresh_demo_home((context.obj.root or default_root()).expanduser() / "demo", server.url)
        with runner(home, verbose=context.obj.verbose, allow_private=True) as runs:
            days = [day for window in windows for day in window.days]
            say(f"Collecting {len(days)} days of {len(world.NEWSROOMS)} feeds, served on loopback.")
            with progress.bar("Days", len(days)) as advance:
                for day in days:
                    server.today = day
                    runs.at(datetime.combine(day, time(18), UTC)).collect_feeds()
                    advance(1)
            for window in windows:
                say(f"Scoring {window.start} to {window.end}.")
                runs.score(window)
            say("Reading the first fortnight's topics, people and places.")
            runs.annotate(world.PARTISAN_WINDOW)
            say("Letting the sensor publish what passed the gate.")
            runs.run_sensor()

    places = []
    for window in reversed(windows):
        ratings, verdict = read_draft(home, window)
        released = home.release(window).exists()
        say("")
        if released:
            show_scores(ratings, "PUBLISHED: fictional scores")
        else:
            say(f"WITHHELD: {window.start} to {window.end}")
        say(verdict.explanation())
        folder = home.release(window) if released else home.draft(window)
        places.append(f"  {'The release' if released else 'The withheld draft'}: {folder / 'index.html'}")
    say("\nLeans were planted in the first fortnight and none in the second, so ρ proves the plumbing only.")
    say("\n".join(["Where to look:", f"  The site: {home.site / 'index.html'}", *reversed(places)]))
    say(f"  Check the release: {_program()} verify {shlex.quote(str(home.release(world.PARTISAN_WINDOW)))}")
    say(f"  The graph and its runs: {_program()} --home {shlex.quote(str(home.root))} up")


def _program() -> str:
    """This command as it can be typed again: under `make demo` it is not on the PATH."""
    return "tiltmeter" if shutil.which("tiltmeter") or sys.argv[0].endswith(".py") else shlex.quote(sys.argv[0])
