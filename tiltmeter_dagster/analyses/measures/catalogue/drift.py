"""Whether an outlet's score has stepped to a new level, and whether we changed anything at that time."""

from collections.abc import Sequence
from statistics import fmean, median

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.over_time import family
from tiltmeter_dagster.analyses.measures.over_time.data import Score, SeriesData
from tiltmeter_dagster.analyses.measures.over_time.steps import FEWEST_A_SIDE, Step, disjoint, likeliest_steps
from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.core.configuration.panel import Outlet

FEWEST_WINDOWS = 2 * FEWEST_A_SIDE
_LEAST_SEEN_SHARE = 2 / 3
# An archive records no feeds, but one that was added or lost shows in the number of articles.
_VOLUME_FACTOR = 2

MEASURE = Declaration(
    name="drift",
    title="Drift",
    question="Has an outlet's score moved to a new level and stayed there?",
    definition=(
        "A step in the mean of an outlet's scores, over windows that share no day and in which we saw the outlet, "
        f"with {FEWEST_A_SIDE} or more on each side. A step within one window of a change of method "
        "or panel, or of the outlet's feeds, is listed apart and is not called drift. So is one at which the "
        "outlet's number of articles halves or doubles."
    ),
    unit="change in score; positive is to the right",
    floor=f"{FEWEST_WINDOWS} disjoint windows",
    status="experimental",
    cannot_tell=(
        "Whether the outlet changed or the news did: compare the other outlets' change. "
        "It sees only windows that passed the gate, and misses a step smaller than the scatter between windows."
    ),
    broken_if="One odd window is a step.",
    uses_lean=True,
)


def of_series(data: SeriesData) -> list[Table]:
    history = {outlet.outlet: _usable(data, row) for row, outlet in enumerate(data.outlets)}
    tests = [(outlet, step) for outlet, scores in history.items() for step in likeliest_steps(scores)]
    q_values = family.q_values([step.p_value for _, step in tests])
    passed = [(outlet, step, q) for (outlet, step), q in zip(tests, q_values, strict=True) if q <= family.Q]

    drifts, ours = [], []
    for outlet in data.outlets:
        steps = [_finding(outlet, step, q, history) for own, step, q in passed if own == outlet.outlet]
        ours += [step for step in steps if "changed" in step.details]
        drifted = [step for step in steps if "changed" not in step.details]
        drifts += drifted or [_no_drift(outlet, len(history[outlet.outlet]), len(steps))]
    if not tests:
        return [Table(by="outlet", unit=MEASURE.unit, findings=drifts)]
    note = family.family_note(len(tests), "runs of an outlet's windows")
    return [
        Table(by="outlet", unit=MEASURE.unit, findings=drifts, note=note),
        family.discoveries("change of feed or method", MEASURE.unit, ours, len(tests), f"These are not drift. {note}"),
    ]


def _usable(data: SeriesData, row: int) -> list[Score]:
    def was_seen(score: Score) -> bool:
        first = (score.window.start - data.period.start).days
        return bool(data.seen[row, first : first + len(score.window.days)].mean() >= _LEAST_SEEN_SHARE)

    return disjoint(list(filter(was_seen, data.scores.get(data.outlets[row].outlet, []))))


def _no_drift(outlet: Outlet, windows: int, other_steps: int) -> Finding:
    if windows < FEWEST_WINDOWS:
        reason = f"too few disjoint windows that passed the gate with it seen: {windows}, and it needs {FEWEST_WINDOWS}"
        return Finding(subject=outlet.label, outcome="not measured", n=windows, reason=reason, outlet=outlet.outlet)
    return Finding(
        subject=outlet.label,
        outcome="none found",
        n=windows,
        outlet=outlet.outlet,
        details={"steps_at_a_change_of_feed_or_method": other_steps},
    )


def _finding(outlet: Outlet, step: Step, q_value: float, history: dict[str, list[Score]]) -> Finding:
    before, after = (fmean(score.value for score in side) for side in (step.before, step.after))
    others = [change for other, scores in history.items() if other != outlet.outlet for change in _change(scores, step)]
    changed = ", ".join(_changed_at(step))
    return Finding(
        subject=outlet.label,
        outcome="measured",
        n=len(step.before) + len(step.after),
        value=rounded(after - before),
        outlet=outlet.outlet,
        details={
            **({"changed": changed} if changed else {}),
            "last_day_before": str(step.before[-1].window.end),
            "first_day_after": str(step.after[0].window.start),
            "shape": "gradual" if step.gradual else "step",
            "median_change_of_others": rounded(median(others)) if others else None,
            "q_value": family.shown(q_value),
        },
    )


def _change(scores: Sequence[Score], step: Step) -> list[float]:
    """Another outlet's change between the same two stretches, if it has scores in both."""
    before, after = (
        [score.value for score in scores if side[0].window.start <= score.window.start <= side[-1].window.end]
        for side in (step.before, step.after)
    )
    return [fmean(after) - fmean(before)] if before and after else []


def _changed_at(step: Step) -> list[str]:
    """Noise can move a step by one window, so two on each side are compared."""
    near = [*step.before[-2:], *step.after[:2]]
    recorded = {
        name: {repr(score.setup[name]) for score in near if score.setup[name] is not None} for name in near[0].setup
    }
    fewer, more = sorted(
        median(score.articles / len(score.window.days) for score in side) for side in (step.before, step.after)
    )
    return [name for name, values in recorded.items() if len(values) > 1] + ["number of articles"] * (
        more >= _VOLUME_FACTOR * fewer
    )
