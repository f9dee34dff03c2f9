"""Draws findings of a text measure at random, each with the text to check it against: see docs/measures.md.

What it prints is the publishers' text. Read it, and commit none of it.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tiltmeter_dagster.analyses.measures.catalogue import number_discrepancy, sourcing, who_is_named
from tiltmeter_dagster.analyses.measures.quoting import whole_text
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window, congresses_in
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Member
from tiltmeter_dagster.store.corpus.store import open_corpus

CONTEXT = 110


def window_data(home: Home, window: Window, *, with_stories: bool) -> WindowData:
    """The window need not be scored, so its home needs no speeches."""
    evaluation, clusters = evaluate(home, window), defaultdict(list)
    manifest, readings = evaluation[steps.snapshot_manifest], evaluation[steps.blind_read].articles
    if with_stories:
        for article, cluster in enumerate(evaluation[steps.story_clusters].of_article):
            clusters[cluster].append(article)
    with open_corpus(home.corpus_file) as corpus:
        texts = [queries.payload(corpus, entry.sha256) for entry in manifest.articles]
        seats = [row for row in queries.members(corpus) if row["congress"] in congresses_in(window)]
    stories = [own for own in clusters.values() if len({manifest.articles[at].outlet for at in own}) > 1]
    members = [Member(**dict(row), provenance="") for row in seats]
    return WindowData(
        manifest=manifest, panel=home.panel, texts=texts, readings=readings, stories=stories, members=members
    )


def marked(text: str, start: int, end: int) -> str:
    return repr(f"{text[max(start - CONTEXT, 0) : start]}⟦{text[start:end]}⟧{text[end : end + CONTEXT]}")


def discrepancies(data: WindowData) -> Iterator[str]:
    texts = {(entry.outlet, entry.url): text for entry, text in zip(data.manifest.articles, data.texts, strict=True)}
    for finding in number_discrepancy.of_window(data)[0].findings:
        if finding.outcome == "measured":
            lines = [str(finding.details)]
            for quote in finding.quotes:
                text = whole_text(texts[quote.outlet, quote.url])
                lines.append(marked(text, start := text.index(quote.text), start + len(quote.text)))
            yield "\n    ".join(lines)


def sources(data: WindowData) -> Iterator[str]:
    for article, found in sourcing.sources_in(data).items():
        for source in found:
            others = [other.name for other in found if other is not source]
            text = marked(data.texts[article].body, source.start, source.end)
            yield f"{source.kind}; the others: {others}\n    {text}"


def mentions(data: WindowData) -> Iterator[str]:
    for text, found in zip(*who_is_named.mentions_in(data), strict=True):
        for start, end, person in found:
            yield f"{person.name} ({person.party} {person.state})\n    {marked(text, start, end)}"


def members(data: WindowData) -> Iterator[str]:
    """Most mentions are of the president, and those are the easiest."""
    return (each for each in mentions(data) if not each.partition("\n")[0].endswith(" )"))


def main() -> None:
    kinds = {each.__name__: each for each in (discrepancies, sources, mentions, members)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("windows", nargs="+", metavar="HOME:FIRST_LAST", help="such as home:2019-07-01_2019-12-31")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, default=50)
    asked = parser.parse_args()
    findings = []
    for root, _, days in (each.rpartition(":") for each in asked.windows):
        window = Window.from_snapshot_id(days)
        findings += kinds[asked.kind](window_data(Home(Path(root)), window, with_stories=asked.kind == "discrepancies"))
    print(f"{len(findings):,} findings")
    for number, finding in enumerate(random.Random(asked.seed).sample(findings, min(asked.size, len(findings))), 1):
        print(f"{number}. {finding}")


if __name__ == "__main__":
    main()
