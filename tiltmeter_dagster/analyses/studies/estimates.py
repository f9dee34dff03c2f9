"""The language signal of any groups of articles, with intervals. It is `lean.language.estimate`, without an embedding.

Each outlet is estimated whole, which gives each article a part. A group is the weighted mean of its articles' parts,
so an outlet's months average to its whole.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.special import ndtri, stdtrit

from tiltmeter_dagster.analyses.studies.counting import Counts
from tiltmeter_dagster.analyses.studies.cuts import Groups
from tiltmeter_dagster.analyses.studies.scales import Weighed
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.arrays import Floats, Ints, group_sums, ratio
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.lean.article_phrases import OPENING_DEPTH
from tiltmeter_dagster.lean.language import (
    Uses,
    balanced,
    estimate,
    fewest_political_articles,
    jackknife_errors,
    parts_of_uses,
)
from tiltmeter_dagster.lean.scale import Leans
from tiltmeter_dagster.lean.weights import phrase_credit

_UPPER_TAIL = 0.975
# Strong phrases are rare, so a small group without one shows too little spread. It gets this much of the scale's.
_LEAST_SPREAD = 0.4
_CELLS = 4  # of an article: its opening and its rest, each with a leftward and a rightward half


@dataclass(frozen=True)
class Parts:
    """For each article. One that does not count has no weight."""

    weight: Floats
    story: Ints
    pulls: Floats  # weight × lean: a row by the whole scale, and then one by each replicate


def article_parts(counts: Counts, outlet: Ints, week: Ints, weighed: Weighed, factors: Sequence[float]) -> Parts:
    """Without `factors`, the allowance for subjects comes from the articles themselves, as in a window."""
    method, counted = weighed.method, np.flatnonzero(counts.sizes)
    if factors:
        method = method.model_copy(update={"max_subject_factor": 1, "match_depths": False})
    tables = _credit_tables(counts, phrase_credit(weighed.scale.counts.vocabulary, method), method)
    credits = np.column_stack([table.sum(axis=1) for table in tables])
    outlet, story = outlet[counted], _stories(counts, outlet[counted], week[counted], weighed.phrases.leans)
    outlet_of_story = np.zeros(story.max() + 1, np.int64)
    outlet_of_story[story] = outlet
    # The estimate is linear in each side's leans, so four cells stand exactly for all of an article's uses.
    article, depths = np.repeat(np.arange(len(counted)), _CELLS), np.repeat([OPENING_DEPTH, OPENING_DEPTH + 1], 2)
    stories = (story[article], outlet_of_story, np.arange(len(outlet_of_story)))
    uses = Uses(article, np.arange(len(article)), np.repeat(credits / 2, 2), *stories, np.tile(depths, len(counted)))

    def of_cells(first: Floats, second: Floats) -> Floats:
        sums = np.column_stack([table @ values for table in tables for values in (first, second)])
        return ratio(sums.ravel(), 2 * uses.credit)

    # Outlets count alike toward zero, so one with a stray article must not.
    sizes = np.bincount(outlet)
    sets_zero = (sizes >= min(fewest_political_articles(method), sizes.max()))[outlet][article]
    credit = credits.sum(axis=1)
    of_outlet = group_sums(outlet, credit, int(outlet.max()) + 1)
    found = Parts(
        np.zeros(len(counts.sizes)),
        np.zeros(len(counts.sizes), np.int64),
        np.zeros((len(weighed.every_leans), len(counts.sizes))),
    )
    with progress.bar("Scoring", len(found.pulls)) as advance:
        for row, leans in enumerate(weighed.every_leans):
            own = balanced(leans.own, factors[row] if factors else 1)
            subjects = (of_cells(each, each) * sets_zero for each in (leans.subject_left, leans.subject_right))
            cells = Leans(2 * of_cells(np.minimum(own, 0), np.maximum(own, 0)), *subjects)
            estimated = estimate(uses, cells, len(of_outlet), method)
            found.pulls[row, counted] = (
                parts_of_uses(uses, estimated).reshape(-1, _CELLS).sum(axis=1) * of_outlet[outlet]
            )
            advance(1)
    found.weight[counted] = estimated.share[story] * of_outlet[outlet] * credit / np.bincount(story, credit)[story]
    found.story[counted] = story
    return found


def _credit_tables(counts: Counts, credit: Floats, method: Method) -> list[sparse.csr_array]:
    """Articles that count × phrases: of the openings, and of the rest."""
    starts, tables = _starts(counts), []
    by_depth = method.depth_credit ** np.arange(len(method.depth_starts) + 2)
    for own in (counts.depth <= OPENING_DEPTH, counts.depth > OPENING_DEPTH):
        rows = np.concatenate([[0], np.cumsum(np.add.reduceat(own, starts, dtype=np.int32))]).astype(np.int32)
        values = credit[phrase := counts.phrase[own]]
        values *= by_depth[counts.depth[own]]
        tables.append(sparse.csr_array((values, phrase, rows), shape=(len(starts), len(credit))))
    return tables


def _starts(counts: Counts) -> Ints:
    return (np.cumsum(counts.sizes) - counts.sizes)[counts.sizes > 0]


def _stories(counts: Counts, outlet: Ints, week: Ints, leans: Leans) -> Ints:
    """An outlet's articles of one week with the same strongest phrase. To the score they are one story told again."""
    rank = np.argsort(np.argsort(np.abs(leans.own).round(9), kind="stable")).astype(np.int32)
    strongest = np.maximum.reduceat(rank[counts.phrase], _starts(counts))
    keys = np.ravel_multi_index((outlet, week, strongest), (outlet.max() + 1, week.max() + 1, len(rank)))
    return np.unique(keys, return_inverse=True)[1]


@dataclass(frozen=True)
class GroupScores:
    score: Floats
    low: Floats
    high: Floats
    weight: Floats


def score_groups(ways: Sequence[Parts], groups: Groups, spread_of_a_use: float, error_of_zero: float) -> GroupScores:
    """The interval joins the errors of the sample of stories, of the phrase weights, and of zero.

    `ways` differ only in their zero. A score is their mean, and their spread adds to the error of zero.
    """
    parts = replace(ways[0], pulls=np.mean([each.pulls for each in ways], axis=0))
    count, counted = len(groups.keys), parts.weight[groups.article] > 0
    article, stories = groups.article[counted], int(parts.story.max()) + 1
    reports, report = np.unique(groups.group[counted] * stories + parts.story[article], return_inverse=True)
    group, weight = reports // stories, group_sums(report, parts.weight[article], len(reports))
    total = group_sums(group, weight, count)
    share = weight / total[group]
    part, *replicates = (group_sums(report, each[article], len(reports)) / total[group] for each in parts.pulls)
    lean = group_sums(group, part, count)

    size = ratio(np.ones(count), group_sums(group, share**2, count))  # how many equal stories would be as good
    spread = group_sums(group, (part - share * lean[group]) ** 2, count) * ratio(size, size - 1)
    spread = np.maximum(spread, ratio(np.full(count, (_LEAST_SPREAD * spread_of_a_use) ** 2), total))
    of_weights = (jackknife_errors(np.array(replicates), share, group, count) ** 2).sum(axis=0)
    reach = stdtrit(np.maximum(size - 1, 1), _UPPER_TAIL) * np.sqrt(spread + of_weights)
    by_way = [ratio(group_sums(groups.group, each.pulls[0, groups.article], count), total) for each in ways]
    reach = np.hypot(reach, ndtri(_UPPER_TAIL) * np.hypot(error_of_zero, np.std(by_way, axis=0)))
    reach[size < 2] = np.inf
    return GroupScores(np.tanh(lean), np.tanh(lean - reach), np.tanh(lean + reach), total)
