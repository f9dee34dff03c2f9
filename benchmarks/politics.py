"""Measures the test for political news on model-labelled articles, each window by weights fitted on the others.

With TILTMETER_REFIT=1 it also fits the shipped weights again, on all of them.
"""

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from windows import chosen_windows

from tiltmeter_dagster.events.politics import WEIGHTS_FILE
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate

LABELS = Path(__file__).parent / "labels" / "politics.csv"


def fit(vectors: np.ndarray, labels: pd.Series) -> LogisticRegression:
    return LogisticRegression(C=3, max_iter=1000).fit(vectors, labels)


def figures(truth: pd.Series, found: pd.Series) -> dict[str, float]:
    return {"accuracy": (truth == found).mean(), "precision": truth[found].mean(), "recall": found[truth].mean()}


def main() -> None:
    labels, frames, meanings = pd.read_csv(LABELS, dtype={"article": str}).set_index("article").political, [], []
    for each in chosen_windows(__doc__):
        evaluation = evaluate(each.home, each.window)
        ids = [entry.id for entry in evaluation[steps.snapshot_manifest].articles]
        columns = {
            "window": each.folder.name,
            "label": labels.reindex(ids).to_numpy(),
            "event": evaluation[steps.news_events].event_of_article(),
            "phrases": evaluation[steps.language_scores].political,
        }
        frames.append(pd.DataFrame(columns))
        meanings.append(evaluation[steps.meaning_vectors])
    articles, vectors = pd.concat(frames, ignore_index=True), np.vstack(meanings)
    labelled = articles.label.notna()
    for window in articles.window.unique():
        own, others = articles.window == window, labelled & (articles.window != window)
        articles.loc[own, "odds"] = fit(vectors[others], articles.label[others]).decision_function(vectors[own])
    rules = {
        "A tenth of its phrases are Congress's": articles.phrases,
        "The regression, by article": articles.odds > 0,
        "The regression, by event (as shipped)": articles.groupby(["window", "event"]).odds.transform("mean") > 0,
    }
    table = pd.DataFrame({name: figures(articles.label[labelled] == 1, rule[labelled]) for name, rule in rules.items()})
    print(f"{labelled.sum():,} model-labelled articles\n{table.T.to_string(float_format='{:.3f}'.format)}")
    if os.environ.get("TILTMETER_REFIT"):
        model = fit(vectors[labelled], articles.label[labelled])
        fitted = {
            "embedding_sha256": evaluation.method.embedding_model.weights_sha256,
            "intercept": round(float(model.intercept_[0]), 3),
            "weights": [round(float(weight), 3) for weight in model.coef_[0]],
        }
        Path(str(WEIGHTS_FILE)).write_text(json.dumps(fitted) + "\n")


if __name__ == "__main__":
    main()
