"""Prints, as CSV, the five strongest phrases each way on every outlet's page, for someone to judge.

The rows hold publishers' text, so keep them out of the repository. docs/accuracy.md gives the questions.
"""

import csv
import sys
from collections.abc import Iterator

from windows import chosen_windows

from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation, evaluate

EACH_WAY, CONTEXT = 5, 90


def rows_of(scored: Evaluation) -> Iterator[list[str]]:
    articles = zip(scored[steps.snapshot_manifest].articles, scored[steps.blind_read].articles, strict=True)
    texts = {(entry.outlet, entry.url): f"{read.headline} / {read.text}" for entry, read in articles}
    examples = scored[steps.speech_examples].examples
    for outlet, found in scored[steps.outlet_evidence].outlets.items():
        for side in ("left", "right"):
            for phrase in [each for each in found.phrases if each.rightward == (side == "right")][:EACH_WAY]:
                text, speech = texts[outlet, phrase.example.url], examples[phrase.phrase or ""]
                at = text.find(phrase.quote)
                around = " ".join(text[max(at - CONTEXT, 0) : at + len(phrase.quote) + CONTEXT].split())
                yield [outlet, side, phrase.quote, around, speech.before + speech.quote + speech.after]


def main() -> None:
    table = csv.writer(sys.stdout)
    table.writerow(["window", "outlet", "side", "phrase", "in_article", "in_congress"])
    for benchmark in chosen_windows(__doc__):
        table.writerows([benchmark.folder.name, *row] for row in rows_of(evaluate(benchmark.home, benchmark.window)))


if __name__ == "__main__":
    main()
