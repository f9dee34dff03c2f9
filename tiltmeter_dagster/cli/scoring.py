"""The commands `score`, `standing` and `publish`."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from tiltmeter_dagster.cli.options import AsJson, End, Start
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import GateNotPassed, NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.terminal import err, out, say, show_table, write_bytes
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.calendar import choose_window, incompleteness
from tiltmeter_dagster.store.listing import newest_revision

if TYPE_CHECKING:
    from tiltmeter_dagster.pipeline.ratings import Ratings
    from tiltmeter_dagster.validation.gate import Verdict

Peek = Annotated[bool, typer.Option("--peek", help="Also compare with unverified reference values. Never passes.")]
Again = Annotated[bool, typer.Option("--again", help="Score it even if its draft is up to date.")]
Correct = Annotated[
    str | None, typer.Option(metavar="REASON", help="Publish a new revision of a released window, for this reason.")
]


def score(
    context: typer.Context,
    start: Start = None,
    end: End = None,
    peek: Peek = False,
    again: Again = False,
    as_json: AsJson = False,
) -> None:
    """Score a window, run the gate and write draft evidence pages."""
    home = context.obj.home()
    window = choose_window(home, start, end, datetime.now(UTC).date())
    ratings, verdict = _score(home, window, context.obj.verbose, again=again)
    if not home.site.exists():  # until there is a release, it says why there is none
        from tiltmeter_dagster.site.building import build_site

        build_site(home)
    console = err if as_json else out
    if as_json:
        write_bytes(documents.readable(ratings))
    else:
        show_scores(ratings, "DRAFT scores")
    for note in ratings.ready_scale_notes()[:1]:  # the verdict has any warning
        say(note, console)
    if incomplete := incompleteness(home, ratings.window, datetime.now(UTC)):
        say(incomplete, console)
    say(verdict.explanation(), console)
    if peek:
        from tiltmeter_dagster.release.drafts import write_peek

        peeked, path = write_peek(home, ratings)
        say("Peek, with unverified values too (this can never pass the gate):", console)
        say("\n".join([*(f"  {rater.summary()}" for rater in peeked.raters), f"  Saved as {path}"]), console)
    say(f"Draft pages: {home.draft(ratings.window) / 'index.html'}", console)


def standing(
    context: typer.Context, start: Start = None, end: End = None, peek: Peek = False, as_json: AsJson = False
) -> None:
    """Score the 90 days that end with a window, and run the gate on them. Only `publish` releases them."""
    from tiltmeter_dagster.core.references import read_references
    from tiltmeter_dagster.orchestration.runs import runner
    from tiltmeter_dagster.pipeline.artifacts import Artifacts
    from tiltmeter_dagster.pipeline.standing import standing_score
    from tiltmeter_dagster.validation.gate import judge

    home, console = context.obj.home(), err if as_json else out
    window = choose_window(home, start, end, datetime.now(UTC).date())
    with runner(home, verbose=context.obj.verbose) as runs:
        runs.score_standing(window)
    pooled = Artifacts(home, window)[standing_score]
    if not pooled.ratings:
        raise NotMeasurable(f"There is no standing score up to {window.end}. {pooled.reason}")
    content = documents.readable(pooled.ratings)
    if as_json:
        write_bytes(content)
    else:
        show_scores(pooled.ratings, "DRAFT standing scores")
    say(judge(content, read_references(home), peek=peek).explanation(), console)


def publish(context: typer.Context, start: Start = None, end: End = None, correct: Correct = None) -> None:
    """Score a window and, only if it passes the gate, release it. Exits 3 if it does not. Every attempt is logged."""
    from tiltmeter_dagster.formats.attempts import Attempt
    from tiltmeter_dagster.orchestration.runs import runner
    from tiltmeter_dagster.release.publish import release_to_correct, released_as
    from tiltmeter_dagster.site.building import build_site

    home, now = context.obj.home(), datetime.now(UTC)
    window = choose_window(home, start, end, now.date())
    if correct is not None:
        release_to_correct(home, window, correct)
    attempt, before = Attempt(home, window, now), newest_revision(home, window)
    with attempt.logging_refusal():
        ratings, verdict = _score(home, window, context.obj.verbose)
        already = verdict.passed and not correct and released_as(home, ratings)
    if already or not verdict.passed:
        attempt.log_verdict(ratings, verdict)
        build_site(home)
    else:
        with runner(home, verbose=context.obj.verbose) as runs:
            runs.publish(window, correct)
    if not (verdict.passed and (release := newest_revision(home, window))):
        recorded = f"Nothing was released. The attempt is on record in {home.withheld(window)}."
        raise GateNotPassed(f"{verdict.explanation()}\n{recorded}")
    show_scores(ratings, "Released scores")
    say(verdict.explanation())
    if custom := release.document("release").get("custom"):
        say(f"It is marked as custom. {' '.join(custom)}")
    say(f"{'Already released' if release == before else 'Released'}: {release.folder / 'index.html'}")
    say(f"The site: {home.site / 'index.html'}")


def _score(home: Home, window: Window, verbose: bool, *, again: bool = False) -> tuple["Ratings", "Verdict"]:
    from tiltmeter_dagster.release.clearance import draft_is_current

    if again or not draft_is_current(home, window, datetime.now(UTC)):
        from tiltmeter_dagster.orchestration.runs import runner

        with runner(home, verbose=verbose) as runs:
            runs.score(window)
    else:
        say("Nothing has changed since this window was scored, so its draft stands.", err)
    from tiltmeter_dagster.release.drafts import read_draft

    return read_draft(home, window)


def show_scores(ratings: "Ratings", heading: str) -> None:
    say(f"{heading} for {ratings.window.start} to {ratings.window.end}")
    rows = (
        (rating.name, "not measured", rating.reason, rating.articles)
        if rating.score is None
        else (
            rating.name,
            f"{rating.score:+.2f}",
            f"{rating.ci_low:+.2f} to {rating.ci_high:+.2f}",
            rating.articles,
        )
        for rating in ratings.left_to_right()
    )
    show_table(["Outlet", "Score", "95% interval", "Articles"], rows)
    for rating in ratings.outlets:
        if rating.score is not None and rating.basis and rating.basis.is_partial:
            days = ", ".join(f"{each.first} to {each.last}" for each in rating.basis.seen or ())
            say(f"{rating.name} was seen for {rating.basis.seen_share:.0%} of the window, so its score is of {days}.")
    say(f"{ratings.scale}\n{ratings.notice}\n")
