"""Measures the score of one article: against BASIL's labels (Fan and others, 2019), and its interval on real bodies."""

import gzip
import json

import numpy as np
import pandas as pd
from common import DATA
from windows import Benchmark, chosen_windows

from tiltmeter_dagster.analyses.explaining.evidence import Explainer
from tiltmeter_dagster.analyses.explaining.explanation import Overall
from tiltmeter_dagster.analyses.explaining.weights import latest_reference, weights_of
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.text.reading import Reading

STANCES = {"left": -1, "liberal": -1, "center": 0, "right": 1, "conservative": 1}
FEWEST_WORDS, MOST_ARTICLES = 300, 1500


def against_basil(explainer: Explainer) -> dict[str, float]:
    rows = []
    with gzip.open(DATA / "labelled/basil.jsonl.gz") as lines:
        for article in map(json.loads, lines):
            text = "\n".join(map(" ".join, article["body-paragraphs"]))
            stance = STANCES[article["article-level-annotations"]["relative_stance"].lower()]
            found = explainer.overall(Reading(article["title"], text))
            assert found
            rows.append(
                {"story": article["triplet-uuid"], "source": article["source"].lower(), "stance": stance} | vars(found)
            )
    table = pd.DataFrame(rows)
    stories = table.pivot(index="story", columns="source", values="score")
    return {
        "ρ with BASIL's stance": table.score.corr(table.stance, method="spearman"),
        "stories with Fox right of HuffPost": (stories.fox > stories.hpo).mean(),
        "intervals that leave out zero": (table.ci_low * table.ci_high > 0).mean(),
    }


def between_halves(explainer: Explainer, benchmark: Benchmark) -> dict[str, float]:
    """The first and the second half of one text are two samples of its wording."""
    texts = [
        each.text.split(" ")[:400] for each in evaluate(benchmark.home, benchmark.window)[steps.blind_read].articles
    ]
    gaps = []
    for words in [each for each in texts if len(each) >= FEWEST_WORDS][:MOST_ARTICLES]:
        middle = len(words) // 2
        one, other = (explainer.overall(Reading("", " ".join(half))) for half in (words[:middle], words[middle:]))
        if one and other:
            (first, error), (second, other_error) = _before_tanh(one), _before_tanh(other)
            gaps.append(abs(first - second) / np.hypot(error, other_error))
    return {"articles": len(gaps), "halves within their intervals": float(np.mean(np.array(gaps) < 1))}


def _before_tanh(overall: Overall) -> tuple[float, float]:
    """The score and its margin, from the end that is further from ±1."""
    score, low, high = np.arctanh(np.clip([overall.score, overall.ci_low, overall.ci_high], -0.9999, 0.9999))
    return score, max(score - low, high - score)


def main() -> None:
    figures = {}
    for benchmark in chosen_windows(__doc__):
        home = benchmark.home
        with open_corpus(home.corpus_file) as corpus:
            reference = latest_reference(corpus, benchmark.window.end, home.method)
            explainer = Explainer(corpus, reference, weights_of(home, reference), home.method)
            figures[benchmark.folder.name] = against_basil(explainer) | between_halves(explainer, benchmark)
    print(pd.DataFrame(figures).to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
