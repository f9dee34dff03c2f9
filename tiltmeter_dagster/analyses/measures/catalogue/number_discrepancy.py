"""Where outlets give different figures for one quantity in one story."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.quoting import quote, whole_text
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.analyses.text.quantities import Figure, disagree, find_figures

FLOOR = 3
# Further down, an article turns to background: earlier events, with figures of their own.
_OPENING_WORDS = 80

MEASURE = Declaration(
    name="number_discrepancy",
    title="Number discrepancy",
    question="Do the outlets give different figures for the same thing?",
    definition=(
        "The largest value over the smallest that outlets give for one quantity in one story, in the headline and "
        f"opening ({_OPENING_WORDS} words). A quantity is what the figure counts, such as the dead, or jobs. Values "
        "that differ only by rounding agree, and an article that gives several values for a quantity is left out."
    ),
    unit="largest value over smallest",
    floor=f"{FLOOR} outlets that give the quantity",
    status="experimental",
    cannot_tell=(
        "Who is right, or that anyone is wrong: a toll rises as the hours pass, so look at the times. Too often for "
        "the site, two figures are of different events in one story, or of a part and the whole: read the quotes. "
        "Percentages, ages and lengths of time are not compared."
    ),
    broken_if="It flags 1.2 against 1.24 million, or misses 40 against 400 dead.",
    on_site=False,  # its precision is below 0.8: see docs/measures.md
)


class _Given(NamedTuple):
    figure: Figure
    article: int
    text: str


def of_window(data: WindowData) -> list[Table]:
    findings = [finding for story in range(len(data.stories)) for finding in _of_story(data, story)]
    findings.sort(key=lambda finding: (-(finding.value or 0), -finding.n))
    return [Table(by="story", unit=MEASURE.unit, findings=findings)]


def _of_story(data: WindowData, story: int) -> Iterator[Finding]:
    given = defaultdict(list)
    for article in data.stories[story]:
        opening = " ".join(whole_text(data.texts[article]).split(" ", _OPENING_WORDS)[:_OPENING_WORDS])
        own = defaultdict(list)
        for figure in find_figures(opening):
            own[figure.quantity].append(figure)
        for quantity, (first, *others) in own.items():
            if not any(disagree(first, other) for other in others):
                given[quantity].append(_Given(first, article, opening))

    outlets = {quantity: len(data.by_outlet([each.article for each in own])) for quantity, own in given.items()}
    compared = sorted(quantity for quantity in given if outlets[quantity] >= FLOOR)
    headline, most = data.headline_of(data.stories[story]), max(outlets.values(), default=0)
    differing = [(quantity, pair) for quantity in compared if (pair := _furthest_apart(data, given[quantity]))]
    if not compared:
        reason = f"needs {FLOOR} outlets that give one quantity"
        yield Finding(subject=headline, outcome="not measured", n=most, reason=reason, story=story)
    elif not differing:
        yield Finding(
            subject=headline, outcome="none found", n=most, story=story, details={"quantity": "; ".join(compared)}
        )
    for quantity, pair in differing:
        (low, high), entries = (each.figure.value for each in pair), [data.manifest.articles[e.article] for e in pair]
        yield Finding(
            subject=headline,
            outcome="measured",
            n=outlets[quantity],
            value=round(high / low, 4),
            story=story,
            details={
                "quantity": quantity,
                "smallest": low,
                "largest": high,
                "smallest_at": entries[0].published or entries[0].observed_at,
                "largest_at": entries[1].published or entries[1].observed_at,
            },
            quotes=[
                quote(entry, each.text, each.figure.start, each.figure.end, context=7)
                for entry, each in zip(entries, pair, strict=True)
            ],
        )


def _furthest_apart(data: WindowData, given: Sequence[_Given]) -> tuple[_Given, _Given] | None:
    """Of two outlets: one that updates its own figure disagrees with nobody."""
    ordered = sorted(given)
    ends = [(ordered[0], other) for other in ordered] + [(other, ordered[-1]) for other in ordered]
    pairs = [
        (low, high)
        for low, high in ends
        if len(data.by_outlet([low.article, high.article])) > 1 and disagree(low.figure, high.figure)
    ]
    return max(pairs, key=lambda pair: pair[1].figure.value / pair[0].figure.value, default=None)
