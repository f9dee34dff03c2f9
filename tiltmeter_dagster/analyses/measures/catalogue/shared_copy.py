"""Articles and quotations that several outlets carried, and who had them first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Quote, Table
from tiltmeter_dagster.analyses.measures.quoting import excerpt, quote, whole_text
from tiltmeter_dagster.analyses.measures.timing import Release, releases_of
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.analyses.text.copies import FEWEST_WORDS, QUOTATION_WORDS, near_identical, quotations
from tiltmeter_dagster.core.manifest import Entry

FLOOR = 2
MOST_LISTED = 200

MEASURE = Declaration(
    name="shared_copy",
    title="Shared copy",
    question="Which articles and quotations did several outlets run?",
    definition=(
        f"Near-identical articles: texts of {FEWEST_WORDS} words or more, less boilerplate, that share with the "
        "earliest of them 70% of the shorter one's runs of four words and half of the longer one's. Direct quotes: "
        f"passages in double quotation marks that open with the same {QUOTATION_WORDS} words. For each, the outlets "
        "that carried it, in order of publication, and the hours from the first to the last."
    ),
    unit="outlets that carried it",
    floor=f"{FLOOR} outlets",
    status="unvalidated",
    cannot_tell=(
        "Who wrote it, or who copied whom: all may have it from a wire service or a press release outside the panel. "
        "Outlets tie for first where the timestamps cannot part them, as in First report. Where only feed summaries "
        "are stored, only those are compared."
    ),
    broken_if="It counts more outlets than carried it.",
)


@dataclass(frozen=True)
class _Shared:
    subject: str
    articles: list[int]  # each outlet's earliest, in order of time
    first: list[str]  # the outlets that no other was certainly ahead of
    quotes: list[Quote]


def of_window(data: WindowData) -> list[Table]:
    entries, releases = data.manifest.articles, releases_of(data)
    in_order = sorted(range(len(entries)), key=lambda article: _time(entries[article]))
    texts = [data.readings[article].text for article in in_order]
    groups = [[in_order[at] for at in group] for group in near_identical(texts)]
    copies = []
    for group in groups:
        if len(carried := _earliest_of_each(data, group)) >= FLOOR:
            headlines = [quote(entries[at], entries[at].title, 0, len(entries[at].title)) for at in carried[:3]]
            copies.append(_shared(data, releases, entries[group[0]].title, carried, [q for q in headlines if q.text]))
    quoted = _shared_quotations(data, releases, in_order, groups)

    comparable = Counter(
        entry.outlet
        for entry, reading in zip(entries, data.readings, strict=True)
        if len(reading.text.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS
    )
    quotable = [at for at in in_order if whole_text(data.texts[at]).count(" ") >= QUOTATION_WORDS - 1]
    return [
        _listing(data, "article", copies, len(comparable)),
        _listing(data, "quotation", quoted, len(data.by_outlet(quotable))),
        _by_outlet(data, comparable, copies, quoted),
    ]


def _time(entry: Entry) -> str:
    """Nothing is published after we saw it."""
    return min(entry.published or entry.observed_at, entry.observed_at)


def _earliest_of_each(data: WindowData, in_order: Sequence[int]) -> list[int]:
    return [own[0] for own in data.by_outlet(in_order).values()]


def _shared(
    data: WindowData, releases: Sequence[Release], subject: str, articles: list[int], quotes: list[Quote]
) -> _Shared:
    first = [one for one in articles if all(releases[other].lead_over(releases[one]) is None for other in articles)]
    return _Shared(subject, articles, list(data.by_outlet(first)), quotes)


def _shared_quotations(
    data: WindowData, releases: Sequence[Release], in_order: Sequence[int], groups: Sequence[Sequence[int]]
) -> list[_Shared]:
    original_of = {article: group[0] for group in groups for article in group}
    uses: dict[bytes, dict[int, tuple[int, int]]] = defaultdict(dict)
    for article in in_order:
        for words, start, end in quotations(whole_text(data.texts[article])):
            uses[words].setdefault(article, (start, end))
    shared = []
    for spans in uses.values():
        # What only the copies of one article quote has been counted with that article.
        beyond_copies = len({original_of.get(article, article) for article in spans}) > 1
        if beyond_copies and len(carried := _earliest_of_each(data, list(spans))) >= FLOOR:
            entry = data.manifest.articles[carried[0]]
            words_used = excerpt(whole_text(data.texts[carried[0]]), *spans[carried[0]])
            quotes = [Quote(entry.outlet, entry.url, words_used)]
            shared.append(_shared(data, releases, f"“{words_used} …”", carried, quotes))
    return shared


def _listing(data: WindowData, by: str, shared: Sequence[_Shared], outlets: int) -> Table:
    story_of = {article: story for story, articles in enumerate(data.stories) for article in articles}
    findings = []
    for each in sorted(shared, key=lambda each: -len(each.articles))[:MOST_LISTED]:
        entries = [data.manifest.articles[article] for article in each.articles]
        span = datetime.fromisoformat(_time(entries[-1])) - datetime.fromisoformat(_time(entries[0]))
        findings.append(
            Finding(
                subject=each.subject,
                outcome="measured",
                n=len(entries),
                value=len(entries),
                story=story_of.get(each.articles[0]),
                details={
                    "first": "; ".join(data.names[outlet] for outlet in each.first),
                    "repeated_by": "; ".join(data.names[e.outlet] for e in entries if e.outlet not in each.first),
                    "first_at": _time(entries[0]),
                    "span_hours": round(span.total_seconds() / 3600, 2),
                    "publishers_times": all(entry.published == _time(entry) for entry in entries),
                },
                quotes=each.quotes,
            )
        )
    if outlets < FLOOR:
        reason = f"{outlets} outlets have text to compare, and it needs {FLOOR}"
        findings = [Finding(subject="All outlets", outcome="not measured", n=outlets, reason=reason)]
    note = (
        f"Listed are the {MOST_LISTED} most widely carried of {len(shared):,}." if len(shared) > MOST_LISTED else None
    )
    none_found = Finding(subject="All outlets", outcome="none found", n=outlets)
    return Table(by=by, unit=MEASURE.unit, findings=findings or [none_found], note=note)


def _by_outlet(data: WindowData, comparable: Counter[str], copies: list[_Shared], quoted: list[_Shared]) -> Table:
    roles: Counter[tuple[str, str, str]] = Counter()
    for kind, shared in (("articles", copies), ("quotations", quoted)):
        for each in shared:
            for outlet in data.by_outlet(each.articles):
                role = "repeated" if outlet not in each.first else "first" if len(each.first) == 1 else "tied"
                roles[outlet, kind, role] += 1
    findings = []
    for outlet in data.manifest.outlets:
        name, count = data.names[outlet], comparable[outlet]
        if not count or len(comparable) < FLOOR:
            reason = f"it and another outlet need texts of {FEWEST_WORDS} words"
            findings.append(Finding(subject=name, outcome="not measured", n=count, reason=reason, outlet=outlet))
            continue
        counts = {
            f"{kind}_{role}": roles[outlet, kind, role]
            for kind in ("articles", "quotations")
            for role in ("first", "tied", "repeated")
        }
        share = round(sum(n for role, n in counts.items() if role.startswith("articles")) / count, 4)
        findings.append(
            Finding(subject=name, outcome="measured", n=count, value=share, outlet=outlet, details={**counts})
        )
    return Table(by="outlet", unit="share of its articles that another outlet also ran", findings=findings)
