"""Which uses of phrases are evidence that a reader can judge, and which of those are a party's wording (D10)."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Ints, Mask, ratio
from tiltmeter_dagster.lean.article_phrases import ArticlePhrases
from tiltmeter_dagster.lean.language import Uses
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Vocabulary
from tiltmeter_dagster.lean.scale import PartyPhrases

# The gap between the parties' counts of users, in standard errors. A small legislature cannot reach it,
# so there it is this share of the largest.
_SURE_Z, _SHARE_OF_LARGEST_Z = 5, 0.6
# Members come back to a party's line, and say a chance phrase once. This share, the least repeated, is not shown.
_SELDOM_REPEATED = 0.5
# If the other party's members are more of a phrase's users than this, it is a subject that both speak of.
_MOST_OF_THE_OTHER_PARTY = 0.2
# An anchor with under this share of all the partisan phrases is too thin to hold the other to.
_LEAST_SHARE_OF_AN_ANCHOR = 0.15


@dataclass(frozen=True)
class Shown:
    """For each use. What is neither still counts in the score."""

    wording: Mask
    subject: Mask  # or a name


def shown_uses(
    uses: Uses, found: ArticlePhrases, counts: MemberPhrases, congress: PartyPhrases, is_political: Mask
) -> Shown:
    """`is_political` is for each article: in a report on rugby, no phrase has the sense that it has in Congress."""
    if counts.is_name is None or found.in_a_name is None:  # a release of method 2, which showed any phrase
        return Shown(np.ones(len(uses.phrase), bool), np.zeros(len(uses.phrase), bool))
    vocabulary, users = counts.vocabulary, congress.left_users + congress.right_users
    z = ratio(np.abs(congress.left_users - congress.right_users), np.sqrt(users)) * ~vocabulary.near_a_party
    passed = congress.partisan.sum(axis=1)
    in_every_anchor = congress.partisan[passed >= _LEAST_SHARE_OF_AN_ANCHOR * passed.sum()].all(axis=0)
    is_sure = in_every_anchor & (z > 0) & (z >= min(_SURE_Z, _SHARE_OF_LARGEST_Z * z.max()))
    repeats = ratio(counts.table().sum(axis=1), users.astype(float))
    is_sure &= repeats >= (np.quantile(repeats[is_sure], _SELDOM_REPEATED) if is_sure.any() else 0)

    entries, used = (each.article * len(users) + each.phrase for each in (found, uses))
    entry = np.searchsorted(entries, used)
    shown = is_sure[uses.phrase] & is_political[uses.article] & ~_is_fragment(found, vocabulary, users)[entry]
    is_one_partys = np.minimum(congress.left_users, congress.right_users) <= _MOST_OF_THE_OTHER_PARTY * users
    names_a_party = vocabulary.swapped != np.arange(len(users))
    is_wording = is_one_partys & ~counts.is_name & ~names_a_party
    # "Free Press" is a newspaper, and nothing to do with a free press.
    shown &= counts.is_name[uses.phrase] | ~np.isin(entry, found.in_a_name)
    return Shown(shown & is_wording[uses.phrase], shown & ~is_wording[uses.phrase])


def _is_fragment(found: ArticlePhrases, vocabulary: Vocabulary, users: Ints) -> Mask:
    """For each entry: it overlaps a commoner phrase, as "combat climate" does "climate change"."""
    users = (users * ~vocabulary.near_a_party)[found.phrase]
    passage = found.article * (int(found.depth.max()) + 1) + found.depth
    ends = vocabulary.words[:, found.phrase] + passage * (int(vocabulary.words.max()) + 1)
    first, last = np.unique(ends, return_inverse=True)[1].reshape(2, -1)
    most_that_begin, most_that_end = np.zeros((2, 2 * len(users)), np.int64)
    np.maximum.at(most_that_begin, first, users)
    np.maximum.at(most_that_end, last, users)
    is_fragment: Mask = np.maximum(most_that_begin[last], most_that_end[first]) > users
    return is_fragment
