"""Making a scale from speeches, choosing the one to use, and saying what it is."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import scale_of
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.article_phrases import count_article_phrases
from tiltmeter_dagster.lean.checks import Figure, held_out_accuracy, held_out_nominate
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, on_the_right
from tiltmeter_dagster.lean.orientation import HELD_OUT_SIGNIFICANCE
from tiltmeter_dagster.lean.scale import Leans, PartyPhrases, leans_without_each_fold, party_phrases
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, select_speeches
from tiltmeter_dagster.pipeline.scale_file import (
    About,
    Openings,
    Scale,
    counting_settings,
    pack_scale,
    read_scale,
    ready_scale,
    unpack_scale,
)
from tiltmeter_dagster.store.cache import cache_of
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.reading import Reading

_PHRASES_SHOWN = 10


@dataclass(frozen=True, kw_only=True)
class ScaleSummary:
    source: str  # ready, home or file
    title: str
    left: str
    right: str
    meaning: str
    first_day: str | None
    last_day: str | None
    speeches: int
    statements: int
    speakers: int
    held_out_accuracy: Figure
    held_out_positions: Figure
    sha256: str

    def sentence(self) -> str:
        name = {"ready": "the ready scale", "home": "this home's own speeches"}.get(self.source, "a saved scale")
        return f"Measured with {name}: {self.made_from()}"

    def made_from(self) -> str:
        statements = f" and {self.statements:,} statements" * bool(self.statements)
        days = f", {self.first_day} to {self.last_day}" * bool(self.first_day)
        return (
            f"{self.speeches:,} speeches{statements} by {self.speakers:,} speakers in {self.title}{days}. "
            f"It puts {self.held_out_accuracy.value or 0:.0%} of held-out speakers on their own side."
        )


class Weighed:
    """A scale with its phrases' leans. One that does not tell its own speakers apart is refused."""

    def __init__(self, scale: Scale, method: Method, source: str) -> None:
        self.scale, self.method, self.source = scale, scale.applied_to(method), source
        with progress.bar("Weighing phrases"):
            self.phrases: PartyPhrases = party_phrases(scale.counts, self.method)
        if (test := self.phrases.held_out).p_value > HELD_OUT_SIGNIFICANCE:
            advice = " Or use the ready scale, with --scale ready." * (source == "home")
            raise NotMeasurable(
                f"These speeches make no scale: their phrases do not tell the sides of held-out speakers apart "
                f"(p = {test.p_value:.3f} over {test.sample_size} speakers). Add more speakers and speeches.{advice}"
            )

    @cached_property
    def replicates(self) -> list[Leans]:
        return list(leans_without_each_fold(self.scale.counts, self.phrases, self.method))

    @property
    def every_leans(self) -> list[Leans]:
        return [self.phrases.leans, *self.replicates]

    def strongest_phrases(self) -> tuple[list[str], list[str]]:
        """Of the left and of the right."""
        vocabulary, own = self.scale.counts.vocabulary, self.phrases.leans.own
        shown = np.flatnonzero(vocabulary.known & ~vocabulary.near_a_party)
        order = shown[np.argsort(own[shown], kind="stable")]
        left, right = ([vocabulary.phrases[at] for at in each[:_PHRASES_SHOWN]] for each in (order, order[::-1]))
        return left, right

    def summary(self) -> ScaleSummary:
        about, anchor = self.scale.about, self.method.anchor
        return ScaleSummary(
            source=self.source,
            title=anchor.title,
            left=anchor.left.member,
            right=anchor.right.member,
            meaning=scale_of(anchor),
            first_day=about.first_day or None,
            last_day=about.last_day or None,
            speeches=about.speeches,
            statements=about.statements,
            speakers=len(about.speakers),
            held_out_accuracy=held_out_accuracy(self.phrases, on_the_right(about.speakers, anchor)),
            held_out_positions=held_out_nominate(self.phrases, about.speakers),
            sha256=self.scale.sha256,
        )


def named_scale(name: str, method: Method) -> Weighed:
    scale = ready_scale() if name == "ready" else read_scale(Path(name).expanduser())
    return Weighed(scale, method, "ready" if scale.is_ready_scale else "file")


def scale_for(home: Home, last_day: date) -> Weighed:
    """That of the home's speeches, if it has both parties' for the period that ends then. Else the ready one."""
    reference = None
    if home.corpus_file.is_file():
        with suppress(NotMeasurable):
            reference = speeches_up_to(home, last_day)
    return (
        Weighed(scale_of_home(home, reference), home.method, "home") if reference else named_scale("ready", home.method)
    )


def speeches_up_to(home: Home, last_day: date) -> ReferenceCorpus:
    method = home.method
    with open_corpus(home.corpus_file) as corpus:
        return select_speeches(
            corpus, Window.ending(last_day, method.speech_days), method.anchor, method.statement_days
        )


def scale_of_home(home: Home, reference: ReferenceCorpus) -> Scale:
    method, cache = home.method, cache_of(home)
    evaluation = evaluate(home, Window.ending(date.fromisoformat(reference.last_day), 1), reference_corpus=reference)
    key = content_hash(["scale", evaluation.key(steps.member_phrases.name), method.model_dump(mode="json")])
    if content := cache.read(key):
        return unpack_scale(content, "The cached scale")
    counts = evaluation[steps.member_phrases]
    cache.forget()  # every use in every speech is a great deal to hold
    with open_corpus(home.corpus_file) as corpus:
        texts = (queries.payload(corpus, each).body for each in reference.speeches)
        openings = openings_of(texts, np.array(reference.speaker_of_speech), counts, method)
    about = About(
        first_day=reference.first_day,
        last_day=reference.last_day,
        speeches=len(reference.speeches),
        statements=len(reference.texts) - len(reference.speeches),
        reference_hash=reference.content_hash,
        settings=counting_settings(method),
        speakers=reference.speakers,
    )
    scale = pack_scale(about, counts, openings)
    cache.write(key, scale.content, compress=False)
    return scale


def openings_of(texts: Iterable[str], speaker: Ints, counts: MemberPhrases, method: Method) -> Openings:
    """As much of each speech as is read of an article."""
    words = method.read_words
    readings = [Reading("", " ".join(text.split(maxsplit=words)[:words])) for text in texts]
    with progress.bar("Reading the speeches' openings"):
        found = count_article_phrases(readings, speaker, counts.vocabulary, method)
    shape = (len(readings), len(counts.vocabulary.phrases))
    return Openings(speaker, sparse.csr_array((np.ones(len(found.phrase)), (found.article, found.phrase)), shape))
