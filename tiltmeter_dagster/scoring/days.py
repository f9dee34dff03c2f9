"""What each day holds. A past day is described from the corpus: a feed has no history to poll."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from tiltmeter_dagster.corpus import poll_log
from tiltmeter_dagster.corpus.records import Poll
from tiltmeter_dagster.corpus.store import open_corpus
from tiltmeter_dagster.embedding.background import wait_for_embedder
from tiltmeter_dagster.hashing import content_hash, rows_hash
from tiltmeter_dagster.home import Home
from tiltmeter_dagster.scoring import steps
from tiltmeter_dagster.scoring.manifest import Entry, Manifest
from tiltmeter_dagster.scoring.memo import remembered
from tiltmeter_dagster.window import Window

_POLL_COLUMNS = ("outlet", "polled_at", "outcome", "problem", "entries", "fresh", "feed")


@dataclass(frozen=True)
class DaySummary:
    content_hash: str
    per_outlet: dict[str, int]
    preview: list[dict[str, object]]
    inputs: dict[str, str]


def polls_by_day(home: Home, days: Window) -> dict[date, DaySummary]:
    summaries = {}
    with open_corpus(home.corpus_file) as corpus:
        for day in days.days:
            polls = poll_log.polls(corpus, Window(day, day))
            failed_first = sorted(polls, key=lambda poll: (poll.failed, poll.polled_at), reverse=True)
            preview = [{name: getattr(poll, name) for name in _POLL_COLUMNS} for poll in failed_first]
            read = _per_outlet(home, [poll for poll in polls if not poll.failed])
            summaries[day] = DaySummary(rows_hash(map(vars, polls)), read, preview, _panel_input(home))
    return summaries


@remembered
def articles_by_day(home: Home, days: Window) -> dict[date, DaySummary]:
    return {
        day: DaySummary(_hash(entries), _per_outlet(home, entries), list(map(vars, entries)), _panel_input(home))
        for day, entries in _entries_by_day(steps.any_manifest_of(home, days), days).items()
    }


def embed_by_day(home: Home, days: Window) -> dict[date, DaySummary]:
    """Fills the vector cache. The days are read in one go, as a window's are, so the same boilerplate is cut."""
    method, model = home.method, home.method.embedding_model
    manifest = steps.any_manifest_of(home, days)
    passages = steps.passages_of(method, steps.readings_of(home, manifest))
    wait_for_embedder()
    vectors = dict(zip(manifest.articles, steps.vector_cache(home).vectors(model, passages), strict=True))
    summaries = {}
    for day, entries in _entries_by_day(manifest, days).items():
        preview: list[dict[str, object]] = [
            {"outlet": entry.outlet, "title": entry.title, "vector begins": str(vectors[entry][:3].round(3))}
            for entry in entries[:10]
        ]
        inputs = {"payloads": _hash(entries), model.name: model.weights_sha256}
        version = content_hash([inputs, method.lede_words])
        summaries[day] = DaySummary(version, _per_outlet(home, entries), preview, inputs)
    return summaries


def combined_hash(summaries: dict[date, DaySummary]) -> str:
    hashes = [summary.content_hash for summary in summaries.values()]
    return hashes[0] if len(hashes) == 1 else content_hash(hashes)


def _panel_input(home: Home) -> dict[str, str]:
    return {"panel": home.panel.content_hash}


def _entries_by_day(manifest: Manifest, days: Window) -> dict[date, list[Entry]]:
    by_day: dict[date, list[Entry]] = {day: [] for day in days.days}
    for entry in manifest.articles:
        by_day[date.fromisoformat(entry.observed_at[:10])].append(entry)
    return by_day


def _hash(entries: list[Entry]) -> str:
    return rows_hash(map(vars, entries))


def _per_outlet(home: Home, rows: list[Entry] | list[Poll]) -> dict[str, int]:
    counts = Counter(row.outlet for row in rows)
    return {outlet: counts[outlet] for outlet in home.panel.ids}
