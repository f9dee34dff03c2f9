"""Finding the evidence in one text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from tiltmeter_dagster import __version__
from tiltmeter_dagster.analyses.annotation.document import Document
from tiltmeter_dagster.analyses.annotation.findings import Quoted
from tiltmeter_dagster.analyses.annotation.people import KnownPeople
from tiltmeter_dagster.analyses.annotation.report import report_of
from tiltmeter_dagster.analyses.annotation.running import annotate_documents
from tiltmeter_dagster.analyses.claims.cards.document import Card
from tiltmeter_dagster.analyses.claims.cards.files import cards_of, read_cards
from tiltmeter_dagster.analyses.explaining.card_report import card_report
from tiltmeter_dagster.analyses.explaining.explanation import (
    CitedSource,
    Explanation,
    Located,
    NamedPerson,
    Overall,
    PhraseUse,
    Reference,
)
from tiltmeter_dagster.analyses.explaining.reading import Text
from tiltmeter_dagster.analyses.explaining.weights import Weights, latest_reference, weights_of
from tiltmeter_dagster.analyses.text.mentions import NameFinder
from tiltmeter_dagster.analyses.text.roster import PRESIDENT, Person, roster
from tiltmeter_dagster.analyses.text.sources import find_sources
from tiltmeter_dagster.analyses.text.tidying import Tidied
from tiltmeter_dagster.analyses.text.word_classes import TITLES
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import scale_of
from tiltmeter_dagster.core.window import Window, congresses_in
from tiltmeter_dagster.lean.article_phrases import find_with_depth
from tiltmeter_dagster.lean.article_scores import score_articles
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, ready_scale_notes
from tiltmeter_dagster.pipeline.speech_examples import SpeechExample, examples_at
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Member
from tiltmeter_dagster.store.corpus.store import Corpus, open_corpus
from tiltmeter_dagster.text.boilerplate import tidy
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.reading import Reading

# Both parties use most of Congress's phrases alike. Those count toward the figure, but are no evidence to show.
FAINTEST_WEIGHT = 0.1
FEWEST_PHRASES = 10
_LONGEST_HEADLINE = 200
_FIRST_LINE = re.compile(rf"\s*+[^\r\n]{{1,{_LONGEST_HEADLINE}}}+(?=[\r\n]\s*+\S)")
_NAME_FOLLOWS = re.compile(r" [A-Z]")
_NO_ROSTER = "Nor has the home a list of members of Congress, so only presidents were looked for."
_NONE_AT_THE_TOP = "There is no phrase of Congress in the opening of the text, which is what a figure reads."


def explain(
    home: Home, text: Text, end: date | None = None, *, readings: bool = False, cards_file: Path | None = None
) -> Explanation:
    """Cards are read with the readings: those of `cards_file`, or else the home's."""
    cards = [] if not readings else read_cards(cards_file) if cards_file else cards_of(home)
    with open_corpus(home.corpus_file) as corpus:
        reference = latest_reference(corpus, end, home.method)
        explainer = Explainer(corpus, reference, weights_of(home, reference), home.method, end)
        explanation = explainer.explain(text, read_quotations=home.method.read_quotations)
        people = explainer.people()
    if not readings:
        return explanation
    try:
        return with_readings(explanation, people, cards if cards or cards_file else None, home.settings.contact)
    except ModelUnavailable as error:
        return replace(explanation, not_read=f"Topic, frames, people, speakers and the rest were not read. {error}")


def with_readings(
    explanation: Explanation, people: list[Person], cards: Sequence[Card] | None = None, contact: str | None = None
) -> Explanation:
    document = _as_a_document(explanation.text)
    (annotation,) = annotate_documents([document])  # without the cache, so that no part of the text is stored
    named = [actor for actor in annotation.actors if actor.form == "name"]
    return replace(
        explanation,
        phrases=_with_names(explanation.phrases, named),
        readings=report_of(annotation, KnownPeople(people), explanation.text),
        cards=None if cards is None else card_report(cards, document, contact),
    )


def _with_names(uses: Sequence[PhraseUse], names: Sequence[Located | Quoted]) -> list[PhraseUse]:
    """A phrase that holds part of somebody's name in this text is a name, however members write it."""
    in_a_name = {at for name in names for at in range(name.start, name.end)}
    held = {use.phrase for use in uses if use.is_name or not in_a_name.isdisjoint(range(use.start, use.end))}
    return [replace(use, is_name=use.phrase in held) for use in uses]


def _is_a_title(phrase: str, text: str, end: int) -> bool:
    """As "minority leader" is before a name."""
    return phrase.rpartition(" ")[2] in TITLES and bool(_NAME_FOLLOWS.match(text, end))


def _as_a_document(text: str) -> Document:
    first = _FIRST_LINE.match(text)
    is_headline = first and not text[first.end() :].lstrip()[:1].islower() and not first[0].rstrip().endswith(",")
    cut = first.end() if first and is_headline else 0
    # Spaces stand where the headline was, so that the body's offsets are the text's.
    return Document(text[:cut], " " * cut + text[cut:])


class Explainer:
    def __init__(
        self,
        corpus: Corpus | None,
        reference: ReferenceCorpus,
        weights: Weights,
        method: Method,
        end: date | None = None,
        examples: Mapping[str, SpeechExample] | None = None,
    ) -> None:
        """Without a corpus it quotes only these `examples`, and knows of no member."""
        self._published = examples or {}
        self._corpus, self._reference, self._weights, self._end = corpus, reference, weights, end
        self._method, self._anchor = method, method.anchor
        self._row_of = {phrase: row for row, phrase in enumerate(weights.phrases)}
        self._is_shown = (np.abs(weights.leans.own) >= FAINTEST_WEIGHT) & weights.is_partisan
        self._lexicon = lexicon_for(method, weights.stop_words)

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
        overall = self.overall(_as_an_article(tidied.text)) if found >= FEWEST_PHRASES else None

        examples = self._examples(sorted({row for _, _, row in uses if self._is_shown[row]}))
        phrases = [
            PhraseUse(
                *located(start, end),
                weight=round(float(weights.leans.own[row]), 4),
                phrase=weights.phrases[row],
                counted=row in counted,
                democrats=int(weights.democrats[row]),
                republicans=int(weights.republicans[row]),
                example=examples.get(weights.phrases[row]),
                is_name=bool(weights.is_name[row]) or _is_a_title(weights.phrases[row], tidied.text, end),
            )
            for start, end, row in uses
            if self._is_shown[row]
        ]
        members = [
            NamedPerson(*located(start, end), person.name, person.party, person.state, PRESIDENT in person.offices)
            for start, end, person in NameFinder(self.people()).mentions([tidied.text])[0]
        ]
        parties = [speaker.party for speaker in reference.speakers]
        return Explanation(
            method_version=__version__,
            scale=scale_of(self._anchor),
            reference_hash=reference.content_hash,
            reference=Reference(
                first_day=reference.first_day,
                last_day=reference.last_day,
                speeches=reference.speech_count,
                democrats=parties.count(self._anchor.left.party),
                republicans=parties.count(self._anchor.right.party),
                statements=len(reference.texts) - len(reference.speeches),
            ),
            notes=self._notes(),
            overall=overall,
            reason=too_few if found < FEWEST_PHRASES else None if overall else _NONE_AT_THE_TOP,
            party_phrases_counted=found,
            phrases=_with_names(phrases, members),
            sources=[
                CitedSource(*located(source.start, source.end), source.kind, source.attributions)
                for source in find_sources(tidied.text)
            ],
            members=members,
            read_as=text.kind,
            text=text.content,
        )

    def overall(self, reading: Reading) -> Overall | None:
        """As in the table of article scores."""
        weights, method = self._weights, self._method
        found, depth = find_with_depth([reading], self._lexicon, method)
        rows = np.array([self._row_of.get(phrase, -1) for phrase in self._lexicon.phrases(found.key)], np.int64)
        credit = (weights.credit[rows] * method.depth_credit**depth) * (rows >= 0)
        if not (counted := credit > 0).any():
            return None
        entries = (found.text[counted], rows[counted], credit[counted])
        scores = score_articles(*entries, 1, weights.leans, weights.spread, method)
        return Overall(*(round(float(each[0]), 4) for each in vars(scores).values()))

    def _examples(self, rows: list[int]) -> Mapping[str, SpeechExample]:
        if self._corpus is None or self._reference.ready_scale:
            return self._published
        places = self._weights.examples[rows].tolist()
        quoted = examples_at(self._corpus, self._reference, places, self._lexicon, self._anchor)
        return {self._weights.phrases[row]: example for row, example in zip(rows, quoted, strict=True)}

    def _notes(self) -> list[str]:
        if self._corpus is None or not (reference := self._reference).ready_scale:
            return []
        notes = ready_scale_notes([str(self._end)] if self._end else [], reference.first_day, reference.last_day)
        notes.insert(1, "It holds no speech to quote, and does not suit a text of other years.")
        return notes + [_NO_ROSTER] * (not queries.member_count(self._corpus))

    def _uses(self, text: str) -> Iterator[tuple[int, int, int]]:
        for phrase, start, end in self._lexicon.every_use(text):
            if (row := self._row_of.get(phrase)) is not None:
                yield start, end, row

    def people(self) -> list[Person]:
        first, last = self._reference.first_day, self._reference.last_day
        sitting = congresses_in(Window(date.fromisoformat(first), date.fromisoformat(last)))
        listed = queries.members(self._corpus) if self._corpus else []
        seats = (row for row in listed if row["congress"] in sitting)
        return roster((Member(**dict(row), provenance="") for row in seats), first, last)


def _as_an_article(text: str) -> Reading:
    """A short first line is the headline."""
    first, _, rest = text.strip().partition("\n")
    return Reading(first, tidy(rest)) if rest and len(first) <= _LONGEST_HEADLINE else Reading("", tidy(text))
