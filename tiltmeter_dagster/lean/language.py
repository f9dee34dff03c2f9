"""The language signal: how far an outlet's phrases are those of one party (D3)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, group_sums
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases, political_articles
from tiltmeter_dagster.lean.coverage import MIN_OUTLETS
from tiltmeter_dagster.lean.member_phrases import Vocabulary
from tiltmeter_dagster.lean.scale import Leans
from tiltmeter_dagster.lean.weights import phrase_credit
from tiltmeter_dagster.text.stories.clusters import Clusters

# An outlet with this much credit in a story has half a voice in what is usual there, and none has more than one.
_HALF_A_VOICE = 10.0
# The window's usual level has this many voices in every story, so that one other outlet's wording counts little.
_WINDOW_VOICES = 2.0
_MOST_STORY_SHARE = 0.1
_MOST_FACTOR = 3.0
_STEPS = 20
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


@dataclass(frozen=True)
class Estimate:
    scores: Floats  # per outlet; NaN below the evidence floor
    left_factor: float  # with which Congress as a whole would score zero on this window's subjects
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
    return (method.min_articles + 1) // 2


def language_scores(
    found: ArticlePhrases,
    vocabulary: Vocabulary,
    leans: Leans,
    outlet_of_article: Ints,
    clusters: Clusters,
    eligible: Mask,
    method: Method,
) -> Language:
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
    uses = Uses(
        article, found.phrase[counted], credit[counted], report, reports % len(eligible), reports // len(eligible)
    )
    return Language(estimate(uses, leans, len(eligible), method), uses, political, articles, distinct)


def balanced(leans: Floats, left_factor: float) -> Floats:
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
    for _ in range(_STEPS):  # what one story loses goes to the others, which may put them over the limit
        share = np.minimum(share, _MOST_STORY_SHARE)
        share /= outlet_total(share)

    # The opposition names the president most, and so does all news. That is the subject, and nobody's lean.
    sides = (leans.subject_left, leans.subject_right)
    left, right = (max(float(share @ report_means(side[uses.phrase])), _TINY) for side in sides)
    left_factor = float(np.clip(np.sqrt(right / left), 1 / _MOST_FACTOR, _MOST_FACTOR))
    lean = report_means(balanced(leans.own[uses.phrase], left_factor))

    voice, unusual = credit / (credit + _HALF_A_VOICE), lean - share @ lean / measured.sum()
    others_say, others = (np.bincount(cluster, own)[cluster] - own for own in (voice * unusual, voice))
    value = lean - method.story_control * others_say / (others + _WINDOW_VOICES)

    # Huber's mean. An outlier is held to the outlet's other stories, not to zero, so a steady lean is kept whole.
    part = np.zeros(len(outlet))
    for _ in range(_STEPS):
        expected = share * outlet_total(part)
        part = expected + np.clip(share * value - expected, -method.max_story_pull, method.max_story_pull)
    return Estimate(np.where(measured, group_sums(outlet, part, outlet_count), np.nan), left_factor, share, part)
