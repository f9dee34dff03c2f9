"""For a party phrase, a member's speech or statement that uses it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from tiltmeter_dagster.core.arrays import Ints, Mask, positions_in
from tiltmeter_dagster.core.configuration.method import Anchor
from tiltmeter_dagster.core.documents import IF_ANY
from tiltmeter_dagster.core.notices import NOTICE, STATEMENTS
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, on_the_right
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.pipeline.texts import SpeechPhrases
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text.phrases import Lexicon

_CONTEXT = 110
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])\s+(?=[A-Z])|\n\s*\n")


@dataclass(frozen=True)
class SpeechExample:
    speaker: str
    party: str
    state: str
    chamber: str
    date: str
    url: str
    sha256: str
    before: str
    quote: str
    after: str
    is_statement: Annotated[bool | None, IF_ANY] = None  # a press release or a post, and no floor speech


@dataclass(frozen=True, kw_only=True)
class SpeechExamples:
    format_version: int = 1
    notice: str = NOTICE
    examples: dict[str, SpeechExample]  # by phrase


def find_examples(
    corpus: Corpus,
    spoken: SpeechPhrases,
    reference: ReferenceCorpus,
    counts: MemberPhrases,
    rightward: Mapping[str, bool],
    anchor: Anchor,
) -> SpeechExamples:
    phrases = counts.vocabulary.phrases
    ways, wanted = np.array([(rightward.get(phrase, False), phrase in rightward) for phrase in phrases]).T
    places = locate_examples(spoken, reference, counts, anchor, ways, wanted)
    rows = np.flatnonzero(places[:, 0] >= 0)
    found = examples_at(corpus, reference, places[rows].tolist(), spoken.lexicon, anchor)
    return SpeechExamples(examples={phrases[row]: example for row, example in zip(rows, found, strict=True)})


def locate_examples(
    spoken: SpeechPhrases,
    reference: ReferenceCorpus,
    counts: MemberPhrases,
    anchor: Anchor,
    rightward: Mask,
    wanted: Mask | bool = True,
) -> Ints:
    """Phrases × 3: a speech, or -1, and the two places in it.

    It is by the member who says the phrase most, of the party that it counts toward: their latest use in running text,
    on the floor if there is one.
    """
    is_right = on_the_right(counts.speakers, anchor)
    phrase = np.repeat(np.arange(len(rightward)), counts.user_counts)
    uses = np.flatnonzero(np.broadcast_to(wanted, len(rightward))[phrase])
    phrase, users = phrase[uses], counts.users[uses]
    best_first = np.lexsort((users, -counts.speeches[uses], is_right[users] != rightward[phrase], phrase))
    said, first = np.unique(phrase[best_first], return_index=True)
    chosen = users[best_first[first]]

    found, keys = spoken.found, spoken.lexicon.keys_of(counts.vocabulary.phrases[row] for row in said)
    speaker_of_use, order = np.array(reference.speaker_of_text)[found.text], np.argsort(keys)
    theirs = np.flatnonzero(np.isin(speaker_of_use, chosen))
    at = positions_in(keys[order], found.key[theirs])
    theirs, at = theirs[at >= 0], order[at[at >= 0]]
    own = speaker_of_use[theirs] == chosen[at]
    text = found.text[theirs[own]]
    latest_first = np.lexsort((-text, text >= len(reference.speeches), found.is_capital[theirs[own]]))
    rows, latest = np.unique(said[at[own]][latest_first], return_index=True)
    use, places = theirs[own][latest_first][latest], np.full((len(rightward), 3), -1)
    places[rows] = np.column_stack([found.text[use], found.first[use], found.last[use]])
    return places


def examples_at(
    corpus: Corpus, reference: ReferenceCorpus, places: Sequence[Sequence[int]], lexicon: Lexicon, anchor: Anchor
) -> list[SpeechExample]:
    """For rows of `locate_examples`."""
    texts, speakers = reference.texts, reference.speaker_of_text
    keys = sorted({texts[text] for text, _, _ in places})
    sources = {False: queries.speech_sources(corpus, keys, reference.first_day, reference.last_day, anchor.corpus)}
    if said := reference.statements:
        sources[True] = queries.speech_sources(corpus, keys, said.first_day, said.last_day, STATEMENTS)
    bodies, examples = {key: queries.payload(corpus, key).body for key in keys}, []
    for text, first, last in places:
        key, speaker, is_statement = texts[text], reference.speakers[speakers[text]], text >= len(reference.speeches)
        quoted = _in_context(bodies[key], *lexicon.span_at(bodies[key], first, last))
        examples.append(SpeechExample(*sources[is_statement][key, speaker.member], key, *quoted, is_statement or None))
    return examples


def _in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The sentence around a quotation, cut at a word where it is long."""
    before = _SENTENCE_END.split(text[max(start - 4 * _CONTEXT, 0) : start + 1])[-1][:-1]
    after = _SENTENCE_END.split(text[start : end + 4 * _CONTEXT])[0][end - start :]
    if len(before) > _CONTEXT:
        before = "… " + before[-_CONTEXT:].partition(" ")[2]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rpartition(" ")[0] + " …"
    before, quote, after = (re.sub(r"\s+", " ", part) for part in (before, text[start:end], after))
    return before.lstrip(), quote, after.rstrip()
