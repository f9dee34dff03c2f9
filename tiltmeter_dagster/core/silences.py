"""When an outlet was out of sight, going by the times of its articles alone."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from math import inf

FROZEN_AFTER = timedelta(days=3)
# An archive's silence is a gap if it is also this many times the outlet's mean time between articles.
_ODD_SILENCE = 10


def archive_gaps(times: Sequence[float]) -> list[tuple[float, float]]:
    """An archive has no record of its polls, so only an outlet's sorted times show when its collector was looking."""
    if not times:
        return [(-inf, inf)]
    odd = max(FROZEN_AFTER.total_seconds(), _ODD_SILENCE * (times[-1] - times[0]) / len(times))
    return [(-inf, times[0]), *(pair for pair in pairwise(times) if pair[1] - pair[0] > odd), (times[-1], inf)]


def share_in_gaps(gaps: Sequence[tuple[float, float]], first: float, last: float) -> float:
    return sum(min(closes, last) - max(opens, first) for opens, closes in gaps) / max(last - first, 1)
