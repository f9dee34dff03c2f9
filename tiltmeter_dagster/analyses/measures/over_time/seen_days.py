"""The days on which we could see each outlet: from the polls, and for imported archives from the counts themselves."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

import numpy as np
from scipy.special import pdtr

from tiltmeter_dagster.analyses.measures.over_time.dispersion import dispersion
from tiltmeter_dagster.core.arrays import Floats, Ints, Mask
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.ingest.completeness.spells import Spell, span, spells_in, total
from tiltmeter_dagster.store.corpus import poll_log, queries
from tiltmeter_dagster.store.corpus.store import Corpus

_MOST_LOST = timedelta(hours=3)
# Half a year of a large panel's polls would fill the memory.
_DAYS_READ_AT_ONCE = 56
# In an archive, a run of days is a gap if it has under this share of the usual articles, beyond chance.
_GAP_SHARE, _GAP_CHANCE = 0.5, 1e-4
_GAP_LENGTHS = (1, 2, 3, 5, 7, 14, 28)
# Runs longer than a week are tried only until they should hold this many articles: they would span seen days.
_ENOUGH_TO_JUDGE = 50


def seen_days(corpus: Corpus, outlets: Sequence[str], period: Window) -> tuple[Ints, Mask]:
    """Each outlet's articles on each day, and whether that count can be believed."""
    row_of = {outlet: row for row, outlet in enumerate(outlets)}
    articles = np.zeros((len(outlets), len(period.days)), np.int64)
    for article in queries.articles(corpus, period):
        if article.outlet in row_of:
            articles[row_of[article.outlet], period_day(period, article.observed_at)] += 1

    seen = np.zeros(articles.shape, bool)
    for part in parts_of(period, _DAYS_READ_AT_ONCE):
        first = (part.start - period.start).days
        for outlet, spells in spells_in(corpus, part).items():
            if outlet in row_of:
                seen[row_of[outlet], first : first + len(part.days)] = [_was_watched(spells, day) for day in part.days]
    for outlet, (start, end) in poll_log.imported_spans(corpus, period).items():
        if outlet in row_of:
            archive = row_of[outlet], slice(period_day(period, start), period_day(period, end) + 1)
            seen[archive] = ~archive_gaps(articles[archive])
    return articles, seen


def period_day(period: Window, timestamp: str) -> int:
    return (date.fromisoformat(timestamp[:10]) - period.start).days


def parts_of(period: Window, length: int) -> Iterator[Window]:
    """The newest first. The oldest may be shorter."""
    for end in period.days[::-length]:
        yield Window(max(period.start, end - timedelta(days=length - 1)), end)


def _was_watched(spells: Iterable[Spell], day: date) -> bool:
    start, end = span(Window(day, day))
    today = [spell for spell in spells if spell.start < end and spell.end > start]
    # An outage of a day moves articles to the day on which it ends, even if it loses none.
    if any(spell.end - spell.start >= timedelta(days=1) and spell.cause != "frozen" for spell in today):
        return False
    return total(((spell.start, spell.end) for spell in today if spell.lost), start, end) <= _MOST_LOST


def archive_gaps(articles: Ints) -> Mask:
    """Of one outlet's days, from its first article to its last, those on which the collector missed much or all."""
    usual, gaps = _usual(articles), np.zeros(len(articles), bool)
    for length in _GAP_LENGTHS:
        if length > len(articles) or (length > 7 and usual.mean() * length / 2 > _ENOUGH_TO_JUDGE):
            break
        run = np.ones(length)
        found, expected = np.convolve(articles, run, "valid"), np.convolve(usual, run, "valid")
        gaps |= np.convolve(_falls_short(found, expected, dispersion(np.sqrt(found), max(7, length))), run) > 0
    # A gap begins and ends on a thin day. Sparing the fuller days within it would keep only the lucky ones.
    thin = articles < _GAP_SHARE * usual
    return _reached(gaps, thin) & _reached(gaps[::-1], thin[::-1])[::-1]


def _falls_short(found: Floats | Ints, expected: Floats, spread: float) -> Mask:
    short: Mask = (found < _GAP_SHARE * expected) & (pdtr(found / spread, expected / spread) < _GAP_CHANCE)
    return short


def _reached(gaps: Mask, thin: Mask) -> Mask:
    """The days of each gap from its first thin one on."""
    days = np.arange(len(gaps))
    last_thin, last_outside = (np.maximum.accumulate(np.where(each, days, -1)) for each in (thin, ~gaps))
    return last_thin > last_outside


def _usual(articles: Ints) -> Floats:
    """Each weekday's part of a full week, so that an outlet which rests on Sundays is quiet, not unseen."""
    weeks = articles[: len(articles) // 7 * 7].reshape(-1, 7)
    sizes = weeks.sum(axis=1)
    if not sizes.any():
        return np.zeros(len(articles))
    # The upper quartile: the median may lie in the trickle after a feed has died, and the fullest weeks be a flood.
    upper = np.quantile(sizes[sizes > 0], 0.75, method="lower")
    full = (sizes > 0) & ~_falls_short(sizes, upper, dispersion(np.sqrt(sizes)))
    return np.resize(weeks[full].sum(axis=0) / sizes[full].sum() * np.median(sizes[full]), len(articles))
