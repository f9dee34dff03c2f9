"""How much counts of articles vary. Articles come in stories, so it is more than chance alone would give."""

import numpy as np

from tiltmeter_dagster.core.arrays import Floats

# The median absolute difference between two draws from the standard normal distribution.
_MEDIAN_STEP = 0.9539


def dispersion(roots: Floats, apart: int = 1) -> float:
    """From the square roots of the counts: 1 for Poisson's. A few bursts, gaps or changes of level do not raise it."""
    steps = 2 * np.abs(roots[apart:] - roots[:-apart])
    return max(1.0, float(np.median(steps) / _MEDIAN_STEP) ** 2) if len(steps) else 1.0
