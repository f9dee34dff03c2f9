"""How far an outlet's phrases are those of one party (D3)."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, group_sums, ratio
from tiltmeter_dagster.core.configuration.method import MIN_OUTLETS, Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.lean.article_phrases import OPENING_DEPTH, ArticlePhrases, political_articles
from tiltmeter_dagster.lean.depth import as_in_openings
from tiltmeter_dagster.lean.member_phrases import Vocabulary
from tiltmeter_dagster.lean.scale import Leans
from tiltmeter_dagster.lean.weights import phrase_credit
from tiltmeter_dagster.text.stories.clusters import Clusters

ESTIMATE_SETTINGS = (
    *("max_story_share", "max_subject_factor", "story_half_weight_credit", "story_pseudo_count"),
    *("story_control", "max_story_pull", "iterations", "match_depths", "depth_pseudo_count"),
)
_TINY = 1e-9


@dataclass(frozen=True)
class Uses:
    """An entry for each party phrase in each political article. A report is one outlet's articles in one cluster."""

    article: Ints
    phrase: Ints
    credit: Floats
    report: Ints
    outlet_of_report: Ints
    cluster_of_report: Ints
    depth: Ints


@dataclass(frozen=True)
class Estimate:
    scores: Floats  # per outlet; NaN below the evidence floor
    left_factor: float  # with which Congress as a whole would score zero on this window's subjects
    leans: Floats  # of each use, after that and the allowance for depth
    # For each report:
    share: Floats  # of its outlet's wording
    part: Floats  # of its outlet's score. An outlet's parts add up to it


@dataclass(frozen=True)
class Language:
    estimate: Estimate
    uses: Uses
    political: Mask  # per article
    political_articles: Ints  # per outlet
    distinct_phrases: Ints

    @property
    def scores(self) -> Floats:
        return self.estimate.scores

    def by_cluster(self, of_report: Floats, cluster_count: int) -> sparse.csr_array:
        """Outlets × clusters."""
        places = (self.uses.outlet_of_report, self.uses.cluster_of_report)
        return sparse.csr_array((of_report, places), shape=(len(self.scores), cluster_count))


def fewest_political_articles(method: Method) -> int:
    return ceil(method.min_articles * method.min_political_share)


def language_scores(
    manifest: Manifest, found: ArticlePhrases, vocabulary: Vocabulary, leans: Leans, clusters: Clusters, method: Method
) -> Language:
    outlet_of_article, eligible = manifest.outlet_of_article(), manifest.eligible(method)
    political = political_articles(found, vocabulary, method.political_share)
    credit = phrase_credit(vocabulary, method)[found.phrase] * method.depth_credit**found.depth
    counted = political[found.article] & (credit > 0)
    outlet = outlet_of_article[found.article]
    pairs = np.unique((found.phrase * len(eligible) + outlet)[counted])
    distinct = np.bincount(pairs % len(eligible), minlength=len(eligible))
    articles = np.bincount(outlet_of_article[political], minlength=len(eligible))
    measured = eligible & (distinct >= method.min_phrases) & (articles >= fewest_political_articles(method))
    if measured.sum() < MIN_OUTLETS:
        raise NotMeasurable(
            f"Too few outlets: {measured.sum()} have {fewest_political_articles(method)} political articles and use "
            f"{method.min_phrases} or more phrases that Congress also uses, and scoring needs {MIN_OUTLETS}. "
            "Add political articles in English, or more speeches."
        )
    counted &= measured[outlet]
    article = found.article[counted]
    reports, report = np.unique(clusters.of_article[article] * len(eligible) + outlet[counted], return_inverse=True)
    places = (report, reports % len(eligible), reports // len(eligible))
    uses = Uses(article, found.phrase[counted], credit[counted], *places, found.depth[counted])
    return Language(estimate(uses, leans, len(eligible), method), uses, political, articles, distinct)


def subject_factor(left: Floats, right: Floats, method: Method) -> Floats:
    """What evens the pulls that Congress as a whole has each way on some subjects."""
    factor: Floats = np.sqrt(np.maximum(right, _TINY) / np.maximum(left, _TINY))
    return factor.clip(1 / method.max_subject_factor, method.max_subject_factor)


def balanced(leans: Floats, left_factor: Floats | float) -> Floats:
    return np.where(leans < 0, leans * left_factor, leans / left_factor)


def estimate(uses: Uses, leans: Leans, outlet_count: int, method: Method) -> Estimate:
    """A plain mean of phrase leans, so that a small sample is noisy but not biased, and volume earns nothing."""
    outlet, cluster = uses.outlet_of_report, uses.cluster_of_report
    credit = group_sums(uses.report, uses.credit, len(outlet))
    measured = np.bincount(outlet, minlength=outlet_count) > 0

    def report_means(of_use: Floats) -> Floats:
        return group_sums(uses.report, uses.credit * of_use, len(outlet)) / credit

    def outlet_total(of_report: Floats) -> Floats:
        return group_sums(outlet, of_report, outlet_count)[outlet]

    share = credit / outlet_total(credit)
    for _ in range(method.iterations):  # what one story loses goes to the others, which may put them over the limit
        share = np.minimum(share, method.max_story_share)
        share /= outlet_total(share)

    # The opposition names the president most, and so does all news. That is the subject, and nobody's lean.
    is_reference = (uses.depth <= OPENING_DEPTH) | (not method.match_depths)
    sides = (leans.subject_left, leans.subject_right)
    left, right = (np.array(share @ report_means(side[uses.phrase] * is_reference)) for side in sides)
    left_factor = float(subject_factor(left, right, method))
    own = balanced(leans.own[uses.phrase], left_factor)
    of_uses = as_in_openings(own, uses.article, uses.credit, is_reference, method.depth_pseudo_count)
    lean = report_means(of_uses)

    weight, unusual = credit / (credit + method.story_half_weight_credit), lean - share @ lean / measured.sum()
    others_lean, others_weight = (np.bincount(cluster, own)[cluster] - own for own in (weight * unusual, weight))
    value = lean - method.story_control * others_lean / (others_weight + method.story_pseudo_count)

    # Huber's mean. An outlier is held to the outlet's other stories, not to zero, so a steady lean is kept whole.
    part = np.zeros(len(outlet))
    for _ in range(method.iterations):
        expected = share * outlet_total(part)
        part = expected + np.clip(share * value - expected, -method.max_story_pull, method.max_story_pull)
    return Estimate(
        np.where(measured, group_sums(outlet, part, outlet_count), np.nan), left_factor, of_uses, share, part
    )


def pull_of_uses(language: Language) -> Floats:
    """Each use's part in its outlet's language score. An outlet's parts add up to that score."""
    return parts_of_uses(language.uses, language.estimate)


def parts_of_uses(uses: Uses, estimate: Estimate) -> Floats:
    within_report = uses.credit / group_sums(uses.report, uses.credit, len(estimate.part))[uses.report]
    pulls = within_report * estimate.share[uses.report] * estimate.leans
    # What was taken off a report, as usual for its story or as over the limit, is spread over its uses.
    taken_off = group_sums(uses.report, pulls, len(estimate.part)) - estimate.part
    return pulls - within_report * taken_off[uses.report]


def weight_errors(replicates: Iterable[Leans], language: Language, method: Method) -> Floats:
    """Folds × outlets. Summed with standard normal factors, they vary as the jackknife says that language does."""
    count = len(language.scores)
    parts = np.array([estimate(language.uses, leans, count, method).part for leans in replicates])
    return jackknife_errors(parts, language.estimate.share, language.uses.outlet_of_report, count)


def jackknife_errors(parts: Floats, share: Floats, outlet: Ints, count: int) -> Floats:
    """From each report's part, by the weights of each fold, and its share of its outlet."""
    parts = (parts - parts.mean(axis=0)) * np.sqrt(1 - 1 / len(parts))
    errors: Floats = np.array([group_sums(outlet, each, count) for each in parts])
    # A wrong weight that meets one story by chance is already in the spread of the stories. Count it only once.
    by_chance = group_sums(outlet, ((parts - share * errors[:, outlet]) ** 2).sum(axis=0), count)
    variance = (errors**2).sum(axis=0)
    return errors * np.sqrt(ratio(np.maximum(variance - by_chance, 0), variance))
