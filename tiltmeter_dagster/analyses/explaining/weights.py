"""The phrase weights of a year of speeches. They take a while to learn, so the home keeps them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
from filelock import FileLock

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.arrays import Floats, Ints
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.lean.weights import phrase_credit
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus, member_phrases_in, select_speeches
from tiltmeter_dagster.pipeline.speech_examples import locate_examples
from tiltmeter_dagster.pipeline.spoken import Spoken, read_speeches
from tiltmeter_dagster.store.corpus.store import Corpus
from tiltmeter_dagster.text.phrases import english_stop_words

SPEECH_DAYS = 365
_FORMAT_VERSION = 1
_FILES_KEPT = 4  # each new day of speeches makes another


@dataclass(frozen=True, kw_only=True)
class Weights:
    format_version: int = _FORMAT_VERSION
    stop_words: list[str]  # their library takes longer to import than all the rest takes to run
    phrases: list[str]
    # For each phrase:
    lean: Floats
    credit: Floats
    democrats: Ints
    republicans: Ints
    examples: Ints


def latest_year(corpus: Corpus, end: date | None) -> ReferenceCorpus:
    query = "SELECT date FROM standing_speeches WHERE date <= ? AND party IN ('D', 'R') ORDER BY date DESC LIMIT 1"
    if (latest := corpus.execute(query, (str(end or date.max),)).fetchone()) is None:
        raise NotMeasurable(
            f"This home has no floor speeches{f' up to {end}' if end else ''}, and the phrases are weighted by them. "
            "Add some with `tiltmeter collect congress` or `tiltmeter import speeches FILE`."
        )
    return select_speeches(corpus, date.fromisoformat(latest[0]), SPEECH_DAYS)


def weights_of(home: Home, corpus: Corpus, reference: ReferenceCorpus) -> Weights:
    key = content_hash(
        [_FORMAT_VERSION, __version__, home.method.model_dump(exclude={"sweep"}), reference.content_hash]
    )
    path = home.root / "cache" / "explain" / f"{key}.json"
    if weights := _kept(path):
        return weights
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parent / "learning.lock"):
        if weights := _kept(path):  # another run learned them while this one waited
            return weights
        weights = _learn(read_speeches(corpus, reference.speeches, home.speech_cache), reference, home.method)
        for old in sorted(path.parent.glob("*.json"), key=lambda each: -each.stat().st_mtime)[_FILES_KEPT - 1 :]:
            old.unlink()
        write_atomically(path, documents.compact(weights))
    return weights


def _kept(path: Path) -> Weights | None:
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):  # a damaged file is made again
        return documents.parse(Weights, path.read_bytes())
    return None


def _learn(spoken: Spoken, reference: ReferenceCorpus, method: Method) -> Weights:
    from tiltmeter_dagster.lean.scale import party_phrases  # slow to import

    counts = member_phrases_in(spoken, reference, method.min_members_per_phrase)
    with progress.bar("Weighing phrases"):
        congress, credit = party_phrases(counts, method), phrase_credit(counts.vocabulary, method)
        examples = locate_examples(spoken, reference, counts, congress.leans.own > 0)
    counted = np.flatnonzero(credit > 0)
    return Weights(
        stop_words=sorted(english_stop_words()),
        phrases=[counts.vocabulary.phrases[at] for at in counted],
        lean=congress.leans.own[counted],
        credit=credit[counted],
        democrats=congress.democrats[counted],
        republicans=congress.republicans[counted],
        examples=examples[counted],
    )
