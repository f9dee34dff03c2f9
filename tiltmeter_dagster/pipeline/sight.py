"""When we could not see each outlet, so that nobody is said to have skipped what broke then."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

import numpy as np

from tiltmeter_dagster.core.arrays import Mask
from tiltmeter_dagster.ingest.completeness.spells import FROZEN_AFTER
from tiltmeter_dagster.pipeline.manifest import Manifest

# An archive's silence is a gap if it is also this many times the outlet's mean time between articles.
_ODD_SILENCE = 10


def archive_gaps(times: Sequence[float]) -> list[tuple[float, float]]:
    """An archive has no record of its polls, so only an outlet's sorted times show when its collector was looking."""
    if not times:
        return [(-inf, inf)]
    odd = max(FROZEN_AFTER.total_seconds(), _ODD_SILENCE * (times[-1] - times[0]) / len(times))
    return [(-inf, times[0]), *(pair for pair in pairwise(times) if pair[1] - pair[0] > odd), (times[-1], inf)]


def unseen_at_break(manifest: Manifest, stories: Sequence[Sequence[int]]) -> Mask:
    """Outlets × stories."""
    seen_at, outlet_of_article = manifest.seen_at(), manifest.outlet_of_article()
    broke = np.array([seen_at[list(articles)].min() for articles in stories])
    unseen = np.zeros((len(manifest.outlets), len(stories)), dtype=bool)
    for outlet, start, end in manifest.unseen_spells():
        unseen[outlet] |= (start < broke) & (broke <= end)
    for outlet, name in enumerate(manifest.outlets):
        if name not in manifest.completeness.outlets:
            for start, end in archive_gaps(sorted(seen_at[outlet_of_article == outlet])):
                unseen[outlet] |= (start < broke) & (broke < end)
    return unseen
