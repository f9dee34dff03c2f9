"""A study as an image: a line for each series if it is cut by time, and else a row for each group."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from textwrap import wrap
from typing import Any

from tiltmeter_dagster.analyses.studies.cuts import PERIODS, first_day_of, is_period
from tiltmeter_dagster.analyses.studies.study import Study
from tiltmeter_dagster.ingest.importing.formats import column_name
from tiltmeter_dagster.site.rendering import render

_MOST_ROWS, _MOST_SERIES = 60, 12
_LINE_LENGTH, _BETWEEN_TICKS = 135, 0.13

Group = dict[str, Any]


@dataclass(frozen=True)
class Point:
    across: float  # from 0 to 1
    group: Group
    follows: bool  # the period before it was measured too


def chart_svg(study: Study) -> bytes:
    measured = [group for group in study.groups if group["score"] is not None]
    period = next((cut for cut in study.by if is_period(cut) and study.first_day), None)
    dated = [group for group in measured if period and group[period]]
    values = _over_time(study, dated, period) if period and dated else _as_rows(study, measured)
    furthest = max((max(-group["ci_low"], group["ci_high"]) for group in measured), default=0)
    left_out = len(study.groups) - values["shown"]
    notes = [
        "Bars are 95% intervals." + f" Not shown: {left_out:,} of the groups, which have the least." * bool(left_out),
        *(study.footing.meaning, study.scale.sentence(), *study.warnings, study.notice),
    ]
    lines = [line for note in notes for line in wrap(note, _LINE_LENGTH)]
    marks = {} if study.match else {-0.5: study.scale.left, 0.5: study.scale.right}
    reach = 0.75 if furthest <= 0.75 else 1
    return render("study_chart.svg", **values, study=study, notes=lines, reach=reach, marks=marks)


def label_of(group: Group, cuts: list[str]) -> str:
    return ", ".join(group[cut] or "(none)" for cut in cuts)


def _as_rows(study: Study, measured: list[Group]) -> dict[str, Any]:
    largest = sorted(measured, key=lambda group: -group["articles"])[:_MOST_ROWS]
    rows = [(label_of(group, study.by), group) for group in sorted(largest, key=lambda group: group["score"])]
    return {"rows": rows, "series": [], "shown": len(rows)}


def _over_time(study: Study, measured: list[Group], period: str) -> dict[str, Any]:
    kind, others = column_name(period), [cut for cut in study.by if cut != period]
    days = {label: first_day_of(label).toordinal() for label in sorted({group[period] for group in measured})}
    first, last = min(days.values()), max(days.values())
    across = {label: (day - first) / (last - first) if last > first else 0.5 for label, day in days.items()}
    series: dict[str, list[Point]] = defaultdict(list)
    for group in measured:
        own, before = series[label_of(group, others)], PERIODS[kind](date.fromordinal(days[group[period]] - 1))
        own.append(Point(across[group[period]], group, bool(own) and own[-1].group[period] == before))
    largest = sorted(series, key=lambda name: -sum(point.group["articles"] for point in series[name]))[:_MOST_SERIES]
    shown = sum(len(series[name]) for name in largest)
    return {
        "rows": [],
        "series": [(name, series[name]) for name in sorted(largest)],
        "ticks": _ticks(across),
        "shown": shown,
    }


def _ticks(across: dict[str, float]) -> list[tuple[str, float]]:
    kept: list[tuple[str, float]] = []
    for label, place in across.items():
        if not kept or place - kept[-1][1] > _BETWEEN_TICKS:
            kept.append((label, place))
    return kept
