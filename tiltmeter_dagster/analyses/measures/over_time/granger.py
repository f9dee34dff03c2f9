"""The Granger test on daily counts with holes in them. NaN is an unseen day."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tiltmeter_dagster.core.arrays import Floats, Mask

MOST_LAGS = 7
# A day counts only if the days before it were seen too. Sixty in a row leave 52, once lagged and differenced.
FEWEST_ROWS = 45
DIAGNOSTIC_LEVEL = 0.05
_LJUNG_BOX_LAGS = 14


@dataclass(frozen=True)
class Prepared:
    values: Floats
    unit_root_p: float  # augmented Dickey–Fuller: small if there is no unit root
    differenced: bool  # because there seemed to be one


@dataclass(frozen=True)
class Granger:
    lag: int
    p_value: float
    explained: float  # of what the follower's own past leaves unexplained
    effect: float  # the sum of the leader's coefficients
    residuals: Floats  # NaN on the days that were not used


def prepare(counts: Floats) -> Prepared:
    """The root evens out the noise of quiet and busy days. Then each weekday's mean is taken off."""
    from statsmodels.tsa.stattools import adfuller

    values = np.sqrt(counts)
    for weekday in (values[first::7] for first in range(7)):
        if np.isfinite(weekday).any():
            weekday -= np.nanmean(weekday)
    seen = values[np.isfinite(values)]
    if np.ptp(seen) < 1e-9:
        return Prepared(values * 0, 0, False)
    with warnings.catch_warnings(action="ignore"):  # about the shape of its result, and about sparse series
        unit_root_p = float(np.nan_to_num(adfuller(seen, maxlag=MOST_LAGS, autolag="AIC")[1], nan=1))
    differenced = unit_root_p > DIAGNOSTIC_LEVEL
    return Prepared(np.diff(values, prepend=np.nan) if differenced else values, unit_root_p, differenced)


def granger(leader: Floats, follower: Floats) -> Granger | None:
    """None if too few days have a seen past.

    statsmodels' own Granger test takes no holes: closing one up would make neighbours of days that are weeks apart.
    """
    from scipy.stats import f
    from statsmodels.regression.linear_model import OLS

    # Each day's row: both series on that day, then on the day before, and so on.
    padded = np.pad(np.column_stack([follower, leader]), ((MOST_LAGS, 0), (0, 0)), constant_values=np.nan)
    past = sliding_window_view(padded, MOST_LAGS + 1, axis=0)[:, :, ::-1]
    usable = np.logical_and.accumulate(np.isfinite(past).all(axis=1), axis=1)
    if (most := int((usable[:, 1:].sum(axis=0) >= FEWEST_ROWS).sum())) == 0:
        return None

    def fit(lag: int, rows: Mask, series: int = 2) -> Any:
        lags = past[rows, :series, 1 : lag + 1].reshape(rows.sum(), -1)
        return OLS(follower[rows], np.column_stack([np.ones(len(lags)), lags]), hasconst=True).fit()

    with np.errstate(divide="ignore", invalid="ignore"), warnings.catch_warnings(action="ignore"):
        lag = min(range(1, most + 1), key=lambda lag: fit(lag, usable[:, most]).aic)
        rows = usable[:, lag]
        full, own = fit(lag, rows), fit(lag, rows, series=1)
        residuals = np.full(len(follower), np.nan)
        residuals[rows] = full.resid
        if own.ssr < 1e-9 or full.df_model == own.df_model:  # nothing to explain, or nothing new to explain it with
            return Granger(lag, 1, 0, 0, residuals)
        # The plain test is fooled by two spikes that happen to meet, and the robust one by a sparse series.
        effects, covariance = full.params[-lag:], full.cov_HC3[-lag:, -lag:]
        robust = effects @ np.linalg.pinv(np.nan_to_num(covariance, posinf=0, neginf=0)) @ effects / lag
        p_value = np.nan_to_num([full.compare_f_test(own)[1], f.sf(robust, lag, full.df_resid)], nan=1).max()
    # AIC chose the lag that fits best, out of several.
    return Granger(lag, min(1.0, most * float(p_value)), 1 - full.ssr / own.ssr, float(effects.sum()), residuals)


def residual_p_values(test: Granger) -> tuple[float, float]:
    """Ljung–Box, small if the residuals are autocorrelated; and Jarque–Bera, small if they are not normal."""
    from statsmodels.stats.diagnostic import acorr_ljungbox
    from statsmodels.stats.stattools import jarque_bera

    residuals = test.residuals[np.isfinite(test.residuals)]
    ljung_box = acorr_ljungbox(residuals, lags=[_LJUNG_BOX_LAGS], model_df=test.lag)["lb_pvalue"].iloc[0]
    return float(np.nan_to_num(ljung_box)), float(np.nan_to_num(jarque_bera(residuals)[1]))
