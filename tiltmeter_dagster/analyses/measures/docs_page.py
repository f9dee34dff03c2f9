"""docs/measures.md, from the declarations. `make docs` writes it."""

import sys

from tiltmeter_dagster.analyses.measures.catalogue import declarations, measures_of
from tiltmeter_dagster.analyses.measures.findings import Declaration

_INTRODUCTION = """\
# Coverage measures

<!-- Written by `make docs` from tiltmeter_dagster/analyses/measures/. Edit the declarations, not this page. -->

Who broke a story, who follows whom and who ignores what, by counting and quoting alone. No measure feeds a lean score.

```sh
tiltmeter measures --list                                      # the catalogue
tiltmeter measures                                             # all of them, for the newest scored window
tiltmeter measures first_report lifespan --end 2026-04-12
tiltmeter measures blindspot_rate --by outlet --csv > blindspots.csv
```

The same findings are in [Python](python.md#measures) and, for releases, the [HTTP API](api.md) and [the site](site.md).
[Series measures](series.md) and [Measures that read text](text-measures.md) have the methods and the measured figures.

| Window | Gives |
|---|---|
| Released | The release's `measures.json` |
| Scored, and passed the gate | Every measure, marked as a draft |
| Scored, and did not pass | All but what rests on the window's lean scores |
| Not scored, even for lack of speeches | The same, measured now |

A series measure covers the half year that ends with the window, and reads only released scores. Its result is kept
until something is stored or released. Name only per-window measures to save the wait.

## Reading a finding

| `outcome` | Means |
|---|---|
| `measured` | `value` holds the answer, which may be zero |
| `none found` | It was looked for in a large enough sample, and is not there |
| `not measured` | The sample, `n`, is below the floor, or `reason` says what else is missing |

A measure has tables, each cut `by` something, with a `unit` and perhaps a `note`. A finding has a `subject`, and an
`outlet` or a `story` (as in `stories.json`) where it is about one. A lean score has an interval, `low` to `high`.
A finding on an [event](events.md) gives its largest story. Stories or events that are below a floor
share a row for each count. In CSV, `details` and `quotes` hold JSON.

An **unvalidated** measure is a plain count that has not been checked against an independent series. An
**experimental** one also rests on choices that may change. A **validated** one has been checked.

## What they cost

`make benchmark-measures`, on two cores of an AMD EPYC: the per-window measures add 2.1 s, or 3%, to a cold `score` of
`feeds-2026-08`, which skips those that need a passed gate. The series measures take 60 s for 102,656 articles.

## Adding a measure

Add one module to `tiltmeter_dagster/analyses/measures/catalogue/`, with a `MEASURE` and either `of_window(data)` or
`of_series(data)`. Test its floor from both sides and its "broken if" case, and run `make docs`. A measure that raises
is reported as not measured, with a warning on the asset check `no_measure_failed`, and the window keeps its scores.

## The catalogue
"""


def docs_page() -> str:
    series = {measure.name for measure, _ in measures_of("series")}
    rows = [
        f"| `{each.name}` | {each.question} | {'Half a year' if each.name in series else 'A window'} | {each.status} |"
        for each in declarations()
    ]
    head = [_INTRODUCTION, "| Measure | Answers | Over | Status |", "|---|---|---|---|"]
    return "\n".join([*head, *rows, *map(_section, declarations())]) + "\n"


def _section(measure: Declaration) -> str:
    facts = {
        "Unit": measure.unit,
        "Floor": measure.floor,
        "Cannot tell": measure.cannot_tell,
        "Broken if": measure.broken_if,
        "Uses lean scores": "yes" if measure.uses_lean else "in some tables" if measure.partly_lean else "no",
    } | ({} if measure.on_site else {"On the site": "no"})
    listed = "\n".join(f"- **{name}:** {fact}" for name, fact in facts.items())
    return f"\n### {measure.title}\n\n{measure.definition}\n\n{listed}"


if __name__ == "__main__":
    sys.stdout.buffer.write(docs_page().encode())
