"""Prints the B-cubed F1 of story clustering against AllSides' editors' round-ups. No timestamp is used."""

import sys
import tempfile
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from common import DATA

from tiltmeter_dagster.core.arrays import Ints
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.texts import Readings
from tiltmeter_dagster.text.reading import ArticleText, read_blind

ROUND_UPS = DATA / "stories" / "roundups-2021.jsonl.gz"
FLOOR = 0.8
DISTANCES = (0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
DESIGNS = {
    "As shipped": {},
    "No allowance for quiet subjects": {"quiet_allowance": 0},
    "Embedding alone": {"quiet_allowance": 0, "word_share": 0},
}


def b_cubed_f1(truth: Ints, found: Ints) -> float:
    together = pd.crosstab(truth, found).to_numpy()
    precision, recall = (np.sum(together**2 / together.sum(axis, keepdims=True)) / len(truth) for axis in (0, 1))
    return float(2 * precision * recall / (precision + recall))


def round_ups_f1(home: Home, method: Method) -> float:
    articles = pd.read_json(ROUND_UPS, lines=True).sort_values("outlet", kind="stable")
    readings = [
        reading
        for outlet, own in articles.groupby("outlet")
        for reading in read_blind(
            [ArticleText(row.title, row.summary, "") for row in own.itertuples()], [outlet], method
        )
    ]
    evaluation = evaluate(home, Window(date.min, date.min)).variant(method, blind_read=Readings(readings))
    return b_cubed_f1(pd.factorize(articles.story)[0], evaluation[steps.story_clusters].of_article)


def main() -> None:
    if not ROUND_UPS.exists():
        sys.exit(f"There is no {ROUND_UPS}. Set TILTMETER_TEST_DATA.")
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(Path(folder))
        figures = {
            name: {
                distance: round_ups_f1(home, home.method.model_copy(update=changed | {"story_distance": distance}))
                for distance in DISTANCES
            }
            for name, changed in DESIGNS.items()
        }
        print(f"B-cubed F1 by story distance\n{pd.DataFrame(figures).T.to_string(float_format='{:.3f}'.format)}")
        if figures["As shipped"][home.method.story_distance] < FLOOR:
            sys.exit(f"The shipped distance is under the floor of {FLOOR}.")


if __name__ == "__main__":
    main()
