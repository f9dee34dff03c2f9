"""How far apart the wording of a story's articles lies, and whether it falls into two camps."""

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.floors import NO_STORIES, below_floor, largest_first, too_few
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.arrays import Floats

MIN_ARTICLES, MIN_OUTLETS = 5, 3
_MIN_CAMP = 2
# Scores are published to two places. Any closer together are the same, and a gap between them is rounding.
_SAME_WITHIN = 0.01
_DRAWS = 200

# See docs/accuracy.md.
WHY_OFF_SITE = "It rests on the scores of single articles, which are little better than chance."
MEASURE = Declaration(
    name="polarisation",
    title="Polarisation",
    question="Which stories were told in the most different words, and did the tellers fall into two camps?",
    definition=(
        "The standard deviation of the language scores of a story's articles, and the widest gap between "
        "neighbouring scores as a share of their range. There are two camps if that share is above half, with at "
        f"least {_MIN_CAMP} articles on each side of the gap. Scores within {_SAME_WITHIN} of each other have no gap."
    ),
    unit="standard deviation, on the scale of the scores",
    floor=f"{MIN_ARTICLES} articles with a language score, from {MIN_OUTLETS} outlets",
    status="experimental",
    cannot_tell=(
        "Whether the outlets disagree. One article's score is noisy, the more so the shorter its text, and a few "
        "noisy scores often fall into two camps by chance: the table's note says how often."
    ),
    broken_if="Identical scores look polarised.",
    uses_lean=True,
)


def of_window(data: WindowData) -> list[Table]:
    assert data.lean
    scores, findings, small = data.lean.article_scores, [], []
    for story, articles in enumerate(data.stories):
        scored = [article for article in articles if not np.isnan(scores[article])]
        count, outlets = len(scored), len(data.by_outlet(scored))
        if count < MIN_ARTICLES:
            small.append((story, count, too_few("articles with a language score", count, MIN_ARTICLES)))
        elif outlets < MIN_OUTLETS:
            small.append((story, count, too_few("outlets with a scored article", outlets, MIN_OUTLETS)))
        else:
            own = scores[scored]
            [gap], [camps] = _widest_gaps(own[None])
            findings.append(
                Finding(
                    subject=data.headline_of(articles),
                    story=story,
                    outcome="measured",
                    n=count,
                    value=round(float(own.std(ddof=1)), 4),
                    details={
                        "outlets": outlets,
                        "range": round(float(np.ptp(own)), 4),
                        "widest_gap_share": round(float(gap), 4),
                        "two_camps": bool(camps),
                    },
                )
            )
    note = _by_chance(data, scores, findings) if findings else None
    findings = largest_first(findings) + below_floor(data, data.by_story, small)
    return [Table(by="story", unit=MEASURE.unit, findings=findings, note=note, reason=None if findings else NO_STORIES)]


def _widest_gaps(samples: Floats) -> tuple[Floats, Floats]:
    """For each row: its widest gap as a share of its range, and whether that parts it into two camps."""
    gaps = np.diff(np.sort(samples, axis=1), axis=1)
    spans, below = gaps.sum(axis=1), gaps.argmax(axis=1) + 1
    shares = np.where(spans < _SAME_WITHIN, 0.0, gaps.max(axis=1) / np.maximum(spans, _SAME_WITHIN)).round(9)
    return shares, (shares > 0.5) & (np.minimum(below, samples.shape[1] - below) >= _MIN_CAMP)


def _by_chance(data: WindowData, scores: Floats, findings: list[Finding]) -> str:
    """What the same stories would show if their scores were dealt at random from all of them."""
    pool = scores[[article for each in findings if each.story is not None for article in data.stories[each.story]]]
    pool, random = np.sort(pool[~np.isnan(pool)]), np.random.default_rng(0)
    expected = sum(_widest_gaps(random.choice(pool, (_DRAWS, each.n)))[1].mean() for each in findings)
    camps = sum(bool(each.details["two_camps"]) for each in findings)
    return (
        f"{camps} of {len(findings)} stories have two camps. With their scores dealt at random, {expected:.1f} would, "
        f"and the spread would be about {pool.std(ddof=1):.2f}. No story is tested for significance."
    )
