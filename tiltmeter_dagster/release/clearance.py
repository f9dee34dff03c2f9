"""Whether a window's scores, and its draft, still follow from what the home holds, and may be published now.

An earlier pass is no evidence: everything is checked afresh.
"""

from dataclasses import dataclass
from datetime import datetime

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.methods import method_hash, shipped_method
from tiltmeter_dagster.core.errors import InputsChanged, TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import Attempt
from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.pipeline.reference_corpus import reference_for
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.validation.gate import Verdict, judge

STAMP = "draft.json"


@dataclass(frozen=True, kw_only=True)
class DraftStamp:
    format_version: int = 1
    notice: str = NOTICE
    circumstances: str
    files: dict[str, str]


def circumstances(presentation: Presentation, references_hash: str, *, window_is_over: bool) -> str:
    """What shapes a draft besides the inputs that ratings.json names."""
    return content_hash([vars(running_software()), vars(presentation), references_hash, window_is_over])


def changed_inputs(home: Home, ratings: Ratings) -> list[str]:
    with open_corpus(home.corpus_file) as corpus:
        corpus_hash = manifest_for(corpus, home.panel, ratings.window).corpus_hash
        congress_hash = reference_for(corpus, ratings.window.end, home.method).content_hash
    unchanged = {
        "pipeline version": ratings.pipeline_version == __version__,
        "panel": ratings.panel_hash == home.panel.content_hash,
        "method": ratings.method_hash == method_hash(home.method),
        "articles": ratings.corpus_hash == corpus_hash,
        "speeches or members": ratings.congress_hash == congress_hash,
    }
    return [name for name, same in unchanged.items() if not same]


def draft_is_current(home: Home, window: Window, now: datetime) -> bool:
    """Whether scoring the window again would write the same draft, and leave the same results behind it."""
    draft = home.draft(window)
    references = read_references(home).content_hash
    presentation = Presentation.of(home.settings)
    try:
        stamp, ratings = documents.read(DraftStamp, draft / STAMP), documents.read(Ratings, draft / "ratings.json")
        return (
            stamp.circumstances == circumstances(presentation, references, window_is_over=window.is_over(now))
            and all(sha256((draft / name).read_bytes()) == digest for name, digest in stamp.files.items())
            and Artifacts(home, window)[steps.ratings] == ratings
            and bool(Artifacts(home, window).record(steps.speech_examples.name))
            and not changed_inputs(home, ratings)
        )
    except (OSError, TiltmeterError):
        return False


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
    ours, standard = home.method.anchor, shipped_method().anchor
    if verdict.passed and (ours.corpus, ours.left, ours.right) != (standard.corpus, standard.left, standard.right):
        raise TiltmeterError("A release's pages name the parties of Congress, so it needs the shipped anchor.")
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
