"""Scores the real benchmark windows, and prints Spearman's ρ against both raters, whole and with each part left out.

The data is found through TILTMETER_TEST_DATA (default ../shared). Its reference values are second-hand,
so they can pass no gate. Exits 1 if the score's mean over all six windows is under the floor.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from common import tiltmeter
from trials import rescored, with_speakers
from windows import Benchmark, chosen_windows

from tiltmeter_dagster.lean.scale import Leans
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation, evaluate
from tiltmeter_dagster.pipeline.texts import Readings
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.reading import Reading
from tiltmeter_dagster.validation.gate import MIN_RHO

FLOOR = 0.75
RATERS = ["allsides", "adfontes"]
WHOLE = "The score"
SETTINGS_OFF = {
    "One year of speeches": ("speech_days", 365),
    "Weights not sharpened": ("phrase_power", 1),
    "No words near a party's name": ("party_name_credit", 0),
    "Headline and lede only": ("read_words", 40),
    "Quotations read too": ("read_quotations", True),
    "All articles, political or not": ("political_share", 0),
    "No allowance for the story": ("story_control", 0),
    "No limit on one story's pull": ("max_story_pull", 100),
}


def designs(benchmark: Benchmark) -> Iterator[tuple[str, pd.Series]]:
    home, window = benchmark.home, benchmark.window
    ratings = json.loads(tiltmeter(home.root, "score", "--start", window.start, "--end", window.end, "--json"))
    scores = pd.DataFrame({each["outlet"]: each["signals"] | {"score": each["score"]} for each in ratings["outlets"]}).T
    print(f"  weight of selection {ratings['orientation']['selection_weight']}, {ratings['checks']}", file=sys.stderr)
    yield WHOLE, scores.score
    yield from ((f"{name.replace('_', ' ').capitalize()} alone", scores[name]) for name in scores.columns[:3][::-1])

    whole = evaluate(home, window)
    phrases, speakers = whole[steps.party_phrases], whole[steps.member_phrases].speakers
    even = np.ones(len(phrases.leans.own))
    parts = {
        "Party alone, no DW-NOMINATE": with_speakers(whole, [replace(each, nominate=None) for each in speakers]),
        "No blind read of the wording": _read_as_published(benchmark, whole),
        "No allowance for the subjects": rescored(
            whole, party_phrases=replace(phrases, leans=Leans(phrases.leans.own, even, even))
        ),
    }
    for name, setting in SETTINGS_OFF.items():
        parts[name] = whole.variant(home.method.with_setting(*setting))
    for name in list(parts):
        yield name, pd.Series(parts.pop(name)[steps.orientation].score, home.panel.ids)


def _read_as_published(benchmark: Benchmark, whole: Evaluation) -> Evaluation:
    with open_corpus(benchmark.home.corpus_file) as corpus:
        texts = [queries.payload(corpus, entry.sha256) for entry in whole[steps.snapshot_manifest].articles]
    readings = [Reading(text.title, text.body or text.summary) for text in texts]
    return whole.variant(blind_read=Readings(readings), story_clusters=whole[steps.story_clusters])


def agreement(benchmark: Benchmark, scores: pd.Series) -> dict[str, float]:
    theirs = pd.read_csv(benchmark.folder / "ratings.csv").pivot(index="outlet", columns="rater", values="value")
    return {rater: spearman(scores.dropna().to_dict(), theirs[rater].to_dict()) for rater in RATERS}


def main() -> None:
    rows = []
    for benchmark in chosen_windows(__doc__):
        for design, scores in designs(benchmark):
            rhos = agreement(benchmark, scores)
            rows.append({"design": design, "window": benchmark.folder.name, "unscored": scores.isna().sum()} | rhos)
    found = pd.DataFrame(rows).set_index(["design", "window"])
    by_design = found.assign(mean=found[RATERS].mean(axis=1, skipna=False), passes=found[RATERS].min(axis=1) >= MIN_RHO)
    totals = by_design.groupby("design", sort=False).agg({"mean": "mean", "passes": "sum", "unscored": "sum"})
    cells = found.apply(lambda row: f"{row.allsides:.2f} / {row.adfontes:.2f}", axis=1).unstack()
    print("ρ against AllSides / Ad Fontes. `passes` counts the windows at 0.7 against both.\n")
    print(cells.join(totals, how="right").to_string(float_format="{:.3f}".format))
    if len(cells.columns) == 6 and not totals["mean"][WHOLE] >= FLOOR:
        sys.exit(f"The score's mean is under the floor of {FLOOR}.")


if __name__ == "__main__":
    main()
