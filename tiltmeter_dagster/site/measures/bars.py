"""A measure's chart, and the one that any table gives. The files have every finding."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tiltmeter_dagster.analyses.measures.findings import Finding, Quote, Table
from tiltmeter_dagster.formats.presentation import sorted_as
from tiltmeter_dagster.site.charts import Axis
from tiltmeter_dagster.site.measures.words import capital, figure_in, plain
from tiltmeter_dagster.site.rendering import counted, signed

SCORE_REACH = 0.75
_MOST_STORIES = 20
_MOST_ROWS = 600  # a reader looks for one outlet among them


@dataclass(frozen=True, kw_only=True)
class Bar:
    label: str
    value: float
    figure: str
    note: str = ""
    low: float | None = None
    high: float | None = None
    outlet: str | None = None
    story: int | None = None
    quotes: Sequence[Quote] = ()
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    caption: str
    bars: Sequence[Bar]
    missing: Mapping[str, str] = field(default_factory=dict)  # why each has no bar
    ends: tuple[str, str] | None = None  # what the two directions mean, if the values lie on both sides of `middle`
    middle: float = 0
    reach: float = 0  # the least on each side, so that small scores are not blown up into a wide divide
    is_rest: bool = False
    quotes_fragments: bool = False  # a few words round a name, which may stop in mid-sentence

    @cached_property
    def axis(self) -> Axis:
        ends = [end for bar in self.bars for end in (bar.value, bar.low, bar.high) if end is not None]
        return Axis.around(
            [side * end for end in (*ends, self.reach) for side in (-1, 1)] if self.ends else [*ends, self.middle]
        )

    @cached_property
    def groups(self) -> dict[str, list[Bar]]:
        groups: dict[str, list[Bar]] = {}
        for bar in self.bars:
            groups.setdefault(bar.group, []).append(bar)
        return groups

    def first(self, count: int) -> "Chart":
        if len(self.bars) <= count:
            return self
        caption = f"{self.caption} Shown are the first {count}."
        return replace(self, bars=self.bars[:count], caption=caption)

    def after(self, count: int) -> "Chart":
        """What `first` leaves."""
        return replace(self, title=f"{len(self.bars) - count:,} more", bars=self.bars[count:], is_rest=True)


def measured_in(table: Table) -> list[Finding]:
    return [each for each in table.findings if each.outcome == "measured"]


def value_of(finding: Finding) -> float:
    return finding.value or 0


def detail(finding: Finding, name: str) -> float:
    if not isinstance(found := finding.details[name], int | float):
        raise KeyError(name)
    return found


def bar_of(finding: Finding, figure: str, note: str = "") -> Bar:
    same = {name: getattr(finding, name) for name in ("low", "high", "outlet", "story", "quotes")}
    return Bar(label=finding.subject, value=value_of(finding), figure=figure, note=note, **same)


def by_name(bars: Iterable[Bar]) -> list[Bar]:
    """Any other order of outlets would read as a ranking."""
    return sorted(bars, key=lambda bar: (sorted_as(bar.group), sorted_as(bar.label)))


def missing_in(table: Table, none_found: str = "none found") -> dict[str, str]:
    """Stories below a floor are hundreds, and nobody looks for one here."""
    return {
        each.subject: plain(each.reason or (none_found if each.outcome == "none found" else "too little to go on"))
        for each in table.findings
        if each.outcome != "measured" and each.story is None and not {"stories", "events"} & each.details.keys()
    }


def chart_of(table: Table, sample: str = "") -> Chart:
    """`sample` is what the findings' `n` counts, if that is known."""
    figure, found = figure_in(table), measured_in(table)
    sizes, bars = {each.n for each in found}, []
    # One sample for all is said once: beside a bar, it would pass for the bar's own count.
    shared = f"From {_sample(min(sizes), sample)}." if len(sizes) == 1 else ""
    for each in found:
        notes = [] if shared or each.n == each.value else [f"from {_sample(each.n, sample)}"]
        if each.low is not None and each.high is not None:
            notes.insert(0, f"range {figure(each.low)} to {figure(each.high)}")
        bars.append(_grouped(table, bar_of(each, figure(value_of(each)), " · ".join(notes))))
    chart = Chart(
        title=f"By {table.by}",
        caption=" ".join(filter(None, (f"{capital(table.unit)}.", shared, plain(table.note or "")))),
        bars=bars,
        missing=missing_in(table),
        ends=("Lower", "Higher") if figure is signed else None,
    )
    if any(bar.story is not None for bar in bars):
        # The most extreme values are those of the smallest samples.
        largest = [bar for _, bar in sorted(zip(found, bars, strict=True), key=lambda pair: -pair[0].n)]
        return replace(chart, bars=largest, caption=f"{chart.caption} The largest come first.").first(_MOST_STORIES)
    are_outlets = all(bar.outlet and (not bar.group or table.by.endswith("outlet")) for bar in bars)
    bars = by_name(bars) if chart.ends or are_outlets else sorted(by_name(bars), key=_largest_first)
    return replace(chart, bars=bars).first(_MOST_ROWS)


def _sample(size: int, of: str) -> str:
    return counted(size, of) if of else f"a sample of {size:,}"


def _grouped(table: Table, bar: Bar) -> Bar:
    """A table by two things has both in each subject."""
    group, _, label = bar.label.rpartition(": ")
    return replace(bar, group=group, label=label) if " and " in table.by and bar.story is None else bar


def _largest_first(bar: Bar) -> tuple[str, float]:
    return sorted_as(bar.group), -bar.value
