"""The phrase weights that a score would use. They take a while to learn, so the home keeps them."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from filelock import FileLock

from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.scale import Leans, PartyPhrases
from tiltmeter_dagster.lean.weights import phrase_credit
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, ready_reference, select_speeches
from tiltmeter_dagster.pipeline.speech_examples import locate_examples
from tiltmeter_dagster.pipeline.texts import SpeechPhrases
from tiltmeter_dagster.store.cache import cache_of
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text.phrases import english_stop_words


@dataclass(frozen=True, kw_only=True)
class Weights:
    stop_words: list[str]  # their library takes longer to import than all the rest takes to run
    spread: float
    phrases: list[str]
    # For each phrase:
    leans: Leans
    credit: Floats
    democrats: Ints
    republicans: Ints
    is_partisan: Mask  # its lean is beyond chance
    is_name: Mask  # members mostly write it with a capital
    examples: Ints  # only of those, and only from the home's own speeches


def latest_reference(corpus: Corpus, end: date | None, method: Method) -> ReferenceCorpus:
    """That of a window which ends on that day, or else on the day of the last speech."""
    if ready := ready_reference(corpus, method):
        return ready
    anchor = method.anchor
    query = "SELECT max(date) FROM standing_speeches WHERE date <= ? AND corpus_name = ? AND party IN (?, ?)"
    asked = (str(end or date.max), anchor.corpus, anchor.left.party, anchor.right.party)
    if (latest := corpus.execute(query, asked).fetchone()[0]) is None:
        raise NotMeasurable(
            f"This home has no floor speeches{f' up to {end}' if end else ''}, and the phrases are weighted by them. "
            "Add some with `tiltmeter collect congress` or `tiltmeter import speeches FILE`."
        )
    if not end or (end - date.fromisoformat(latest)).days >= method.speech_days:
        end = date.fromisoformat(latest)
    return select_speeches(corpus, Window.ending(end, method.speech_days), anchor, method.statement_days)


@step("anchor", "party_name_credit")
def explained_weights(
    method: Method,
    reference_corpus: ReferenceCorpus,
    speech_phrases: SpeechPhrases,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
) -> Weights:
    spoken = None if reference_corpus.ready_scale else (speech_phrases, reference_corpus)
    return weights_from(member_phrases, party_phrases, method, spoken)


def weights_from(
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    method: Method,
    spoken: tuple[SpeechPhrases, ReferenceCorpus] | None = None,
) -> Weights:
    """Without what was `spoken`, they have no examples."""
    leans, credit = party_phrases.leans.own, phrase_credit(member_phrases.vocabulary, method)
    # A word near a party's name counts, but is no phrase that a reader would know.
    is_partisan = (party_phrases.partisan.sum(axis=0) > 0) & ~member_phrases.vocabulary.near_a_party
    examples = np.full((len(leans), 3), -1)
    if spoken:
        examples = locate_examples(*spoken, member_phrases, method.anchor, leans > 0, is_partisan)
        is_partisan &= examples[:, 0] >= 0
    assert member_phrases.is_name is not None
    counted = np.flatnonzero(credit > 0)
    return Weights(
        stop_words=sorted(english_stop_words()),
        phrases=[member_phrases.vocabulary.phrases[at] for at in counted],
        spread=party_phrases.spread,
        leans=Leans(*(each[counted] for each in vars(party_phrases.leans).values())),
        credit=credit[counted],
        democrats=party_phrases.left_users[counted],
        republicans=party_phrases.right_users[counted],
        is_partisan=is_partisan[counted],
        is_name=member_phrases.is_name[counted],
        examples=examples[counted],
    )


def weights_of(home: Home, reference: ReferenceCorpus) -> Weights:
    day, cache = Window.ending(date.fromisoformat(reference.last_day), 1), cache_of(home)
    evaluation = evaluate(home, day, **{steps.reference_corpus.name: reference})
    key = evaluation.key(explained_weights.name)
    with FileLock(home.staging / "weights.lock"), progress.bar("Weighing phrases"):  # so that only one run learns them
        weights = evaluation[explained_weights]
        if not cache.has(key):
            cache.write(key, documents.compact(weights))
            cache.forget()  # a server would hold all the speeches' phrases for good
    return weights
