"""Compares the selection signal on stories and on events, without the raters.

Each window's events are split in two at random. The figures are mean ρ between the halves: of the scores, and of one
half's selection with the other's language. The R² is that of language on the leading axes, in the whole window.
"""

import numpy as np
import pandas as pd
from windows import chosen_windows

from tiltmeter_dagster.lean.checks import rank_agreement
from tiltmeter_dagster.lean.combining import lean
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation, evaluate
from tiltmeter_dagster.text.stories.clusters import Clusters

SPLITS = 100


def figures(whole: Evaluation) -> dict[tuple[str, str], float]:
    event_of, cluster_of = whole[steps.news_events].event_of_article(), whole[steps.story_clusters].of_article
    event_of_cluster = event_of[np.unique(cluster_of, return_index=True)[1]]
    first = np.random.default_rng(0).integers(2, size=(SPLITS, event_of.max() + 1)).astype(float)
    halves, signals = np.vstack([first, 1 - first]), whole.value("signals")
    by_cluster = halves[:, event_of_cluster]
    language = lean(signals, {"language": signals["language"].resample(by_cluster, np.zeros(0))})
    on_events = whole.variant(story_clusters=Clusters(event_of), direct_lean=whole[steps.direct_lean])

    def agreement(ones: np.ndarray, others: np.ndarray) -> float:
        return float(
            np.mean([rank_agreement(*pair).value or 0 for pair in zip(ones[:SPLITS], others[SPLITS:], strict=True)])
        )

    found = {}
    for unit, evaluation, times in (("stories", whole, by_cluster), ("events", on_events, halves)):
        selection = evaluation.value("selection")
        values, weight = selection.resample(times, language)
        scores = lean(signals, {"language": (language, 1.0), "selection": (values, weight)})
        found["R²", unit] = selection.agreement.statistic
        found["Score with score", unit] = agreement(scores, scores)
        found["Selection with language", unit] = agreement(values, language)
    return found


def main() -> None:
    rows = {each.folder.name: figures(evaluate(each.home, each.window)) for each in chosen_windows(__doc__)}
    table = pd.DataFrame(rows).T.sort_index(axis=1)
    table.loc["Mean"] = table.mean()
    print(table.to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
