"""One article's score, for `explain` and for the tables alike. It is too uncertain to be a verdict (D10)."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, group_sums
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.language import balanced, subject_factor
from tiltmeter_dagster.lean.scale import Leans

_Z_95 = 1.96
# Strong phrases are rare, so an article without one shows too little spread. This much of Congress's is added to its
# own, which makes two halves of a real article differ as their intervals say.
_SPREAD_ADDED = 0.1


@dataclass(frozen=True)
class ArticleScores:
    """NaN for an article with no phrase."""

    score: Floats
    low: Floats
    high: Floats


def score_articles(
    article: Ints, phrase: Ints, credit: Floats, count: int, leans: Leans, spread: float, method: Method
) -> ArticleScores:
    """From an entry for each phrase in each article: the mean lean, after the allowance for its own subjects."""
    total = group_sums(article, credit, count)
    share = credit / total[article]

    def mean(values: Floats) -> Floats:
        return group_sums(article, share * values, count)

    factor = subject_factor(mean(leans.subject_left[phrase]), mean(leans.subject_right[phrase]), method)
    own = balanced(leans.own[phrase], factor[article])
    score = np.where(total > 0, mean(own), np.nan)
    variance = mean(share * ((own - score[article]) ** 2 + (_SPREAD_ADDED * spread) ** 2))
    return ArticleScores(*np.tanh([score, score - _Z_95 * np.sqrt(variance), score + _Z_95 * np.sqrt(variance)]))
