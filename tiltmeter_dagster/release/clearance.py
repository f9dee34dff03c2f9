"""Whether scores may be published now. An earlier pass is no evidence: everything is checked afresh."""

from datetime import datetime

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import InputsChanged, TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.formats.attempts import Attempt
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.release.freshness import changed_inputs
from tiltmeter_dagster.validation.gate import Verdict, judge


def current_verdict(home: Home, ratings_json: bytes, now: datetime) -> Verdict:
    """The gate's verdict on today's references. Raises if the scores no longer describe the window."""
    home = Home(home.root)  # reads the configuration again: a long run may have outlived it
    ratings = documents.parse(Ratings, ratings_json)
    window = ratings.window
    if changed := changed_inputs(home, ratings):
        raise InputsChanged(
            f"The {' and the '.join(changed)} changed after {window.snapshot_id} was scored. "
            f"Score it again with `tiltmeter publish --start {window.start} --end {window.end}`."
        )
    verdict = judge(ratings_json, read_references(home))
    if verdict.passed and not window.is_over(now):
        raise TiltmeterError(
            f"{window.snapshot_id} is still being collected, and a release is never changed. "
            f"Publish it after {window.end} has ended (UTC)."
        )
    return verdict


def logged_verdict(attempt: Attempt, ratings: Ratings) -> Verdict:
    """A pass is not logged here but with its release, which a crash may yet prevent."""
    with attempt.logging_refusal():
        verdict = current_verdict(attempt.home, documents.readable(ratings), attempt.now)
    if not verdict.passed:
        attempt.log_verdict(ratings, verdict)
    return verdict
