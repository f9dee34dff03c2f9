"""Finding the evidence in one text."""

from collections.abc import Iterator
from datetime import date

import numpy as np

from tiltmeter_dagster import __version__
from tiltmeter_dagster.analyses.explaining.explanation import (
    CitedSource,
    Explanation,
    NamedPerson,
    Overall,
    PhraseUse,
    Reference,
)
from tiltmeter_dagster.analyses.explaining.reading import Text
from tiltmeter_dagster.analyses.explaining.tidying import Tidied
from tiltmeter_dagster.analyses.explaining.weights import Weights, latest_year, weights_of
from tiltmeter_dagster.analyses.text.mentions import NameFinder
from tiltmeter_dagster.analyses.text.roster import PRESIDENT, roster
from tiltmeter_dagster.analyses.text.sources import find_sources
from tiltmeter_dagster.core.arrays import Floats
from tiltmeter_dagster.core.configuration.method import Anchor
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import scale_of
from tiltmeter_dagster.core.window import Window, congresses_in
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.pipeline.speech_examples import examples_at
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Member
from tiltmeter_dagster.store.corpus.store import Corpus, open_corpus
from tiltmeter_dagster.text.phrases import Lexicon
from tiltmeter_dagster.text.reading import Reading

# Both parties use most of Congress's phrases alike. Those count toward the figure, but are no evidence to show.
FAINTEST_WEIGHT = 0.1
FEWEST_PHRASES = 10
_Z_95 = 1.96


def explain(home: Home, text: Text, end: date | None = None) -> Explanation:
    with open_corpus(home.corpus_file) as corpus:
        reference = latest_year(corpus, end, home.method.anchor)
        explainer = Explainer(corpus, reference, weights_of(home, reference), home.method.anchor)
        return explainer.explain(text, read_quotations=home.method.read_quotations)


class Explainer:
    def __init__(self, corpus: Corpus, reference: ReferenceCorpus, weights: Weights, anchor: Anchor) -> None:
        self._corpus, self._reference, self._weights, self._anchor = corpus, reference, weights, anchor
        self._row_of = {phrase: row for row, phrase in enumerate(weights.phrases)}
        self._is_shown = (np.abs(weights.lean) >= FAINTEST_WEIGHT) & (weights.examples[:, 0] >= 0)
        self._lexicon = Lexicon(anchor, weights.stop_words)

    def explain(self, text: Text, *, read_quotations: bool) -> Explanation:
        reference, weights, tidied = self._reference, self._weights, Tidied(text.content)

        def located(start: int, end: int) -> tuple[str, int, int]:
            start, end = tidied.in_original(start, end)
            return text.content[start:end], start, end

        uses = sorted(self._uses(tidied.text))
        own_words = tidied.text if read_quotations else Reading("", tidied.text).without_quotations().text
        counted = {row for _, _, row in self._uses(own_words)}
        rows = sorted(counted)
        found = int(self._is_shown[rows].sum())
        too_few = f"Too few party phrases in the text's own voice: {found}, and a figure needs {FEWEST_PHRASES}."

        shown = sorted({row for _, _, row in uses if self._is_shown[row]})
        quoted = examples_at(self._corpus, reference, weights.examples[shown].tolist(), self._anchor)
        examples = dict(zip(shown, quoted, strict=True))
        parties = [speaker.party for speaker in reference.speakers]
        return Explanation(
            method_version=__version__,
            scale=scale_of(self._anchor),
            reference_hash=reference.content_hash,
            reference=Reference(
                first_day=reference.first_day,
                last_day=reference.last_day,
                speeches=len(reference.speeches),
                democrats=parties.count(self._anchor.left.party),
                republicans=parties.count(self._anchor.right.party),
            ),
            overall=_overall(weights.lean[rows], weights.credit[rows]) if found >= FEWEST_PHRASES else None,
            reason=too_few if found < FEWEST_PHRASES else None,
            party_phrases_counted=found,
            phrases=[
                PhraseUse(
                    *located(start, end),
                    weight=round(float(weights.lean[row]), 4),
                    phrase=weights.phrases[row],
                    counted=row in counted,
                    democrats=int(weights.democrats[row]),
                    republicans=int(weights.republicans[row]),
                    example=examples[row],
                )
                for start, end, row in uses
                if row in examples
            ],
            sources=[
                CitedSource(*located(source.start, source.end), source.kind, source.attributions)
                for source in find_sources(tidied.text)
            ],
            members=[
                NamedPerson(*located(start, end), person.name, person.party, person.state, PRESIDENT in person.offices)
                for start, end, person in self._names().mentions([tidied.text])[0]
            ],
            read_as=text.kind,
            text=text.content,
        )

    def _uses(self, text: str) -> Iterator[tuple[int, int, int]]:
        for phrase, start, end in self._lexicon.every_use(text):
            if (row := self._row_of.get(phrase)) is not None:
                yield start, end, row

    def _names(self) -> NameFinder:
        first, last = self._reference.first_day, self._reference.last_day
        sitting = congresses_in(Window(date.fromisoformat(first), date.fromisoformat(last)))
        seats = (row for row in queries.members(self._corpus) if row["congress"] in sitting)
        return NameFinder(roster((Member(**dict(row), provenance="") for row in seats), first, last))


def _overall(leans: Floats, credit: Floats) -> Overall:
    """The method's mean. The interval takes the phrases as independent and the weights as known, so it is narrow."""
    share = credit / credit.sum()
    mean = share @ leans
    margin = _Z_95 * np.linalg.norm(share * (leans - mean))
    return Overall(*(round(float(np.tanh(each)), 4) for each in (mean, mean - margin, mean + margin)))
