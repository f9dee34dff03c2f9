"""Whether a window's scores, and its draft, still follow from what the home holds now."""

from dataclasses import dataclass
from datetime import datetime

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.software import running_software
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.pipeline.ratings import Ratings, method_hash
from tiltmeter_dagster.pipeline.reference_corpus import select_speeches
from tiltmeter_dagster.store.corpus.store import open_corpus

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
        congress_hash = select_speeches(corpus, ratings.window.end, home.method.speech_days).content_hash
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
            and Artifacts(home, window).load("ratings", Ratings)[0] == ratings
            and not changed_inputs(home, ratings)
        )
    except (OSError, TiltmeterError):
        return False
