"""Cross-correlating every pair of weekly series at once. NaN is an unseen week."""

from dataclasses import dataclass

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Ints, Mask, ratio

MOST_WEEKS_APART = 3
# Positive: the pair's first outlet leads. In this order, a tie goes to the shorter lag.
LAGS = np.array(sorted(range(-MOST_WEEKS_APART, MOST_WEEKS_APART + 1), key=abs))
_MIRRORED = np.array([LAGS.tolist().index(-lag) for lag in LAGS])
_SUREST, _ONE_SIDED_5_PERCENT = 0.999, 1.645
_FEWEST_OVERLAPPING = 8


@dataclass(frozen=True)
class Peaks:
    """Each pair has one peak, so it cannot both lead and follow."""

    lag: Ints
    correlations: Floats  # a column for each of LAGS
    p_value: Floats


def peaks(weekly: Floats, first: Ints, second: Ints) -> Peaks:
    """Counts are ranked, or two spikes that happen to fall near each other would correlate perfectly."""
    from scipy.stats import t

    ranks = _ranked(weekly)
    correlations, weeks = _lagged(ranks, first, second)
    # A busy week follows a busy week, so weeks are not independent. What the week before did not foretell nearly is.
    surprises, surprise_weeks = _lagged(_ranked(_unforetold(ranks)), first, second)
    pairs, best = np.arange(len(first)), correlations.round(9).argmax(axis=1)
    # On Fisher's scale, each correlation's variance is 1 / (weeks - 3).
    height, error = np.arctanh(correlations.clip(-_SUREST, _SUREST)), np.sqrt(1 / np.maximum(weeks - 3, 1))

    def stands_above(rival: Ints) -> Mask:
        margin = _ONE_SIDED_5_PERCENT * np.hypot(error[pairs, best], error[pairs, rival])
        above: Mask = height[pairs, best] - height[pairs, rival] > margin
        return above

    def chance(correlation: Floats, sample: Floats) -> Floats:
        strength, freedom = correlation[pairs, best].clip(0, _SUREST), np.maximum(sample[pairs, best] - 2, 1)
        two_sided: Floats = 2 * t.sf(strength * np.sqrt(freedom / (1 - strength**2)), freedom)
        return two_sided

    # A lead must fit clearly better than no lead, and than the same lead the other way. Else only lag 0 is left.
    best = np.where(stands_above(np.zeros_like(best)) & stands_above(_MIRRORED[best]), best, 0)
    # The best of seven lags had seven chances.
    p_value = np.minimum(1, len(LAGS) * np.maximum(chance(correlations, weeks), chance(surprises, surprise_weeks)))
    return Peaks(LAGS[best], correlations, p_value)


def _ranked(series: Floats) -> Floats:
    from scipy.stats import rankdata

    ranks: Floats = rankdata(series.round(9), axis=1, nan_policy="omit")
    centred: Floats = ranks - (np.isfinite(series).sum(axis=1, keepdims=True) + 1) / 2
    return centred


def _unforetold(centred: Floats) -> Floats:
    """What is left after a first-order autoregression."""
    before = np.nan_to_num(np.pad(centred[:, :-1], ((0, 0), (1, 0))))
    carried = ratio(np.nansum(centred * before, axis=1), np.nansum(centred**2, axis=1))
    left: Floats = centred - carried[:, None] * before
    return left


def _lagged(series: Floats, first: Ints, second: Ints) -> tuple[Floats, Floats]:
    """For each pair and lag, the correlation over the weeks that both have, and their number."""
    length, correlations, weeks = series.shape[1], [], []
    for lag in LAGS:
        one, other = (
            series[first, max(-lag, 0) : length - max(lag, 0)],
            series[second, max(lag, 0) : length + min(lag, 0)],
        )
        both = np.isfinite(one + other)
        count = both.sum(axis=1, keepdims=True).astype(np.float64)
        one, other = (
            np.where(both, each - ratio(each.sum(axis=1, where=both, keepdims=True), count), 0) for each in (one, other)
        )
        spread = np.sqrt((one**2).sum(axis=1) * (other**2).sum(axis=1))
        correlations.append(ratio((one * other).sum(axis=1), spread) * (count[:, 0] >= _FEWEST_OVERLAPPING))
        weeks.append(count[:, 0])
    return np.column_stack(correlations), np.column_stack(weeks)
