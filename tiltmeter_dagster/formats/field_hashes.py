"""fields.json: a hash of each part of each article's text, so that a later edit can be placed without the text."""

from collections.abc import Iterable
from dataclasses import dataclass

from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Payload
from tiltmeter_dagster.store.corpus.store import Corpus

# Fixed by this file's format, so that releases can be compared whatever their methods.
_LEDE_WORDS = 40


@dataclass(frozen=True)
class TextHashes:
    """None where the part is empty."""

    summary: str | None
    lede: str | None
    body: str | None


@dataclass(frozen=True, kw_only=True)
class FieldHashes:
    format_version: int = 1
    notice: str = NOTICE
    texts: dict[str, TextHashes]  # by the SHA-256 that the manifest gives


@dataclass(frozen=True, kw_only=True)
class WithFeedBodies(FieldHashes):
    """The key is written only where there are any, so that earlier releases are recomputed byte for byte."""

    bodies_from_feeds: tuple[str, ...] = ()


def hash_text(text: Payload) -> TextHashes:
    lede = " ".join(text.body.split(maxsplit=_LEDE_WORDS)[:_LEDE_WORDS])
    return TextHashes(*(sha256(part.encode()) if part else None for part in (text.summary, lede, text.body)))


def hash_fields(corpus: Corpus, keys: Iterable[str]) -> FieldHashes:
    texts = {key: hash_text(queries.payload(corpus, key)) for key in sorted(set(keys))}
    from_feeds = tuple(sorted(queries.texts_read_from_feeds(corpus) & texts.keys()))
    return WithFeedBodies(texts=texts, bodies_from_feeds=from_feeds) if from_feeds else FieldHashes(texts=texts)
