"""Prints how the scores of the real benchmark windows stand up to mirroring, shuffling, halving and cutting."""

import numpy as np
import pandas as pd
import trials
from windows import chosen_windows

from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.basis import SHORT_TEXT_WORDS
from tiltmeter_dagster.pipeline.evaluation import evaluate

PARTY_SHUFFLES, ARTICLE_SHUFFLES, SPLITS = 100, 3, 5


def main() -> None:
    figures = {}
    for benchmark in chosen_windows(__doc__):
        scored = evaluate(benchmark.home, benchmark.window)
        intervals, gaps = scored[steps.bootstrap_cis], trials.gaps_between_halves(scored, SPLITS)
        joins = list(trials.moves_when_an_outlet_joins(scored))
        figures[benchmark.folder.name] = {
            "mean score": np.nanmean(trials.scores(scored)),
            "median half-width": np.nanmedian(intervals.high - intervals.low) / 2,
            "gap between halves, in standard errors (rms)": np.sqrt(np.mean(gaps**2)),
            "halves within their intervals": np.mean(np.abs(gaps) < 1.96),
            "correlation with parties swapped": trials.mirror_correlation(scored),
            f"reliable in {PARTY_SHUFFLES} party shuffles": trials.reliable_with_parties_shuffled(
                scored, PARTY_SHUFFLES
            ),
            "apart with articles shuffled": trials.apart_with_articles_shuffled(scored, ARTICLE_SHUFFLES).mean(),
            "others' move when an outlet joins, mean": np.mean(joins),
            "others' move when an outlet joins, worst": max(joins),
            "phrases of half the members that lean the same way in the rest": trials.replicated_share(scored),
        }
        if np.median(scored[steps.article_phrases].words) >= SHORT_TEXT_WORDS:
            moves, growth = trials.cut_to_summaries(scored)
            figures[benchmark.folder.name] |= {
                "cut to summaries: move to the right": np.nanmean(moves),
                "cut to summaries: move away from zero": np.nanmean(moves * np.sign(trials.scores(scored))),
                "cut to summaries: size of the move": np.nanmean(np.abs(moves)),
                "cut to summaries: growth of the interval": np.nanmedian(growth),
                "cut to summaries: intervals that widened": np.mean(growth[~np.isnan(moves)] > 1),
            }
    print(pd.DataFrame(figures).to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
