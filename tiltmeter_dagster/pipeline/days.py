"""What each day holds. A past day is described from the corpus: a feed has no history to poll."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from tiltmeter_dagster.core.hashing import content_hash, rows_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.manifest import Entry, Manifest
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus import poll_log
from tiltmeter_dagster.store.corpus.records import Poll
from tiltmeter_dagster.store.corpus.store import open_corpus

_POLL_COLUMNS = ("outlet", "polled_at", "outcome", "problem", "entries", "fresh", "feed")
_MOST_RECORDED_DAYS, _LAST_DAYS = 92, 14


@dataclass(frozen=True)
class DaySummary:
    content_hash: str
    counted: str
    per_outlet: dict[str, int]
    preview: list[dict[str, object]]
    inputs: dict[str, str]  # the content hashes of the days upstream
    made_with: dict[str, str]


Days = dict[date, DaySummary]


def recorded_days(window: Window) -> Window:
    """The days of a window that get records of their own in Dagster, which takes minutes to write ten years'.

    Beyond a quarter they are the last fortnight, as the graph draws it. The manifest still lists every article.
    """
    return window if len(window.days) <= _MOST_RECORDED_DAYS else Window.ending(window.end, _LAST_DAYS)


def polls_by_day(home: Home, days: Window) -> Days:
    summaries = {}
    with open_corpus(home.corpus_file) as corpus:
        for day in days.days:
            polls = poll_log.polls(corpus, Window(day, day))
            failed_first = sorted(polls, key=lambda poll: (poll.failed, poll.polled_at), reverse=True)
            preview = [{name: getattr(poll, name) for name in _POLL_COLUMNS} for poll in failed_first]
            read = _per_outlet(home, [poll for poll in polls if not poll.failed])
            digest = rows_hash(map(vars, polls))
            summaries[day] = DaySummary(digest, "successful polls", read, preview, {}, _panel(home))
    return summaries


def articles_by_day(home: Home, days: Window) -> Days:
    return listed(home, evaluate(home, days)[steps.listed_articles], polls_by_day(home, days))


def listed(home: Home, manifest: Manifest, polls: Days) -> Days:
    summaries = {}
    for day, entries in _entries_by_day(manifest, polls).items():
        inputs, preview = {f"raw_feeds {day}": polls[day].content_hash}, list(map(vars, entries))
        counts = _per_outlet(home, entries)
        summaries[day] = DaySummary(_hash(entries), "articles", counts, preview, inputs, _panel(home))
    return summaries


def embed_by_day(home: Home, days: Window) -> Days:
    """Fills the vector cache. The days are read in one go, as a window's are, so the same boilerplate is cut."""
    return embedded(home, evaluate(home, days)[steps.listed_articles], days)


def embed_window(home: Home, window: Window) -> None:
    """Fills the vector cache, and describes no day."""
    evaluate(home, window).value(steps.meaning_vectors.name)


def embedded(home: Home, manifest: Manifest, days: Window) -> Days:
    model, hashes = home.method.embedding_model, embedding_hashes(home, manifest, days)
    evaluation = evaluate(home, manifest.window, snapshot_manifest=manifest)
    vectors = dict(zip(manifest.articles, evaluation[steps.meaning_vectors], strict=True))
    summaries = {}
    for day, entries in _entries_by_day(manifest, days.days).items():
        preview: list[dict[str, object]] = [
            {"outlet": entry.outlet, "title": entry.title, "vector begins": str(vectors[entry][:3].round(3))}
            for entry in entries[:10]
        ]
        inputs, made_with = {f"payloads {day}": _hash(entries)}, {model.name: model.weights_sha256}
        summaries[day] = DaySummary(hashes[day], "vectors", _per_outlet(home, entries), preview, inputs, made_with)
    return summaries


def embedding_hashes(home: Home, manifest: Manifest, days: Window) -> dict[date, str]:
    model = home.method.embedding_model
    return {
        day: content_hash([{"payloads": _hash(entries), model.name: model.weights_sha256}, home.method.lede_words])
        for day, entries in _entries_by_day(manifest, days.days).items()
    }


def combined_hash(summaries: Days) -> str:
    hashes = [summary.content_hash for summary in summaries.values()]
    return hashes[0] if len(hashes) == 1 else content_hash(hashes)


def _panel(home: Home) -> dict[str, str]:
    return {"panel": home.panel.content_hash}


def _entries_by_day(manifest: Manifest, days: Iterable[date]) -> dict[date, list[Entry]]:
    by_day: dict[date, list[Entry]] = {day: [] for day in days}
    for entry in manifest.articles:
        if (day := date.fromisoformat(entry.observed_at[:10])) in by_day:
            by_day[day].append(entry)
    return by_day


def _hash(entries: list[Entry]) -> str:
    return rows_hash(map(vars, entries))


def _per_outlet(home: Home, rows: list[Entry] | list[Poll]) -> dict[str, int]:
    counts = Counter(row.outlet for row in rows)
    return {outlet: counts[outlet] for outlet in home.panel.ids}


def check_measurable(home: Home, window: Window) -> None:
    """A lack of articles or speeches shows in a moment, and embedding first could take minutes."""
    evaluation = evaluate(home, window)
    for step in (steps.snapshot_manifest, steps.reference_corpus):
        evaluation.value(step.name)
