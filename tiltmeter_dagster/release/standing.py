"""The standing score of the corpus as it is now, judged by the reference values as they are now."""

from contextlib import suppress

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.standing import Standing, gated
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.standing import Pooled, standing_score


def current_standing(home: Home, window: Window) -> Standing:
    return gated(current_pooled(home, window), window, read_references(home))


def current_pooled(home: Home, window: Window) -> Pooled:
    """The asset's, if that still describes the corpus."""
    with suppress(TiltmeterError):
        saved = Artifacts(home, window)[standing_score]
        if ratings := saved.ratings:
            now = evaluate(home, ratings.window)
            hashes = (now[steps.listed_articles].corpus_hash, now[steps.reference_corpus].content_hash)
            if hashes == (ratings.corpus_hash, ratings.congress_hash):
                return saved
    return evaluate(home, window)[standing_score]
