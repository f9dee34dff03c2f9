"""Putting the rest of an article on the footing of its opening, which is all that many feeds give (D3).

Headlines are denser in party phrases than bodies, and not evenly so. Left alone, that would pass for lean.
"""

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, group_sums, ratio


def as_in_openings(leans: Floats, article: Ints, credit: Floats, in_opening: Mask, pseudo_count: float) -> Floats:
    """Each use's lean. Further down, each side's are scaled to pull as hard as in the same articles' openings."""
    count = int(article.max(initial=0)) + 1
    credits = [credit * in_opening, credit * ~in_opening]
    opening, rest = totals = [group_sums(article, each, count) for each in credits]
    weight = ratio(opening * rest, opening + rest)  # nothing for an article that lacks either

    def factor(pulls: Floats) -> float:
        above, below = (
            float(weight @ ratio(group_sums(article, own * pulls, count), total)) + pseudo_count
            for own, total in zip(credits, totals, strict=True)
        )
        return above / below

    left, right = (factor(np.maximum(side * leans, 0)) for side in (-1, 1))
    return np.where(in_opening, leans, leans * np.where(leans < 0, left, right))
