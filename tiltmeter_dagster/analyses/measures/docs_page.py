"""docs/measures.md, from the declarations. `make docs` writes it."""

import sys

from tiltmeter_dagster.analyses.measures.catalogue import declarations, names_of

_INTRODUCTION = """\
# Coverage measures

<!-- Written by `make docs` from tiltmeter_dagster/analyses/measures/. Edit docs_page.py or the declarations. -->

Measures say who broke a story, who ignores what, and how the news is written. None feeds a lean score.

```sh
tiltmeter measures first_report lifespan --end 2026-04-12    # with no name, all; with no date, the newest window
tiltmeter measures blindspot_rate --by outlet --csv
tiltmeter measures --list drift                              # its method, unit and floor, and what it cannot tell
```

A released window gives what it stored. Any other is measured as a draft, and unless it passed the gate, without what
rests on its lean scores. A measure that fails is reported as not measured, and the check `no_measure_failed` warns.

## The catalogue

An **unvalidated** measure is a plain count that has not been checked against an independent series, as a **validated**
one has. An **experimental** one also rests on choices that may change.

| Measure | Answers | Reads | Status |
|---|---|---|---|"""

_METHODS = """
## Reading a finding

A measure has tables, each cut `by` something, with a `unit` and perhaps a `note`. A finding has a `subject`, and an
`outlet` or a `story` (an event's largest) where it is about one. `low` and `high` are a 95% interval. In CSV, `details`
and `quotes` hold JSON.

| `outcome` | Means |
|---|---|
| `measured` | `value` holds the answer, which may be zero |
| `none found` | It was looked for in a large enough sample, and is not there |
| `not measured` | The sample, `n`, is under the measure's floor, or `reason` says what else is missing |

## Measures of annotations

[Annotating](annotations.md) takes about 0.2 CPU seconds an article. Naming such a measure annotates what is missing.
Otherwise, and in a release, it is given only if the whole window is annotated already, as `tiltmeter up` sees to.
One that a release lacks is measured as a draft when you name it.

Each article counts once, without its boilerplate. Full bodies, of 150 words or more, and headlines are counted apart,
and a window of two weeks also has tables by week. Intervals are Wilson's, or Newcombe's for a difference. They cover
neither the models' mistakes, nor that many articles report one story.

## Measures that read text by rule

Quotes are at most 20 words. Precision is model-labelled, on random findings from `benchmarks/text_sample.py`, and under
0.8 keeps a measure off the site, as does seldom having an answer. The 95% interval of `sourcing` is 0.71 to 0.92.
Recall is not measured.

| Measure | Right | Usual mistake or limit |
|---|---|---|
| `who_is_named` | 50 of 50 | A member counts for their whole Congress, and as "Others" if they changed party |
| `sourcing` | 42 of 50 | The wrong kind of source. Two unnamed ones that go by one noun count as one |
| `number_discrepancy` | 31 of 50 | Two events in one story. Counts under ten are compared only of victims and arrests |

`sourcing` lists 1,000 articles, and `shared_copy` 200; their figures by outlet cover all. Few stories are large enough
for `wording_by_side`, and on summaries its phrases are mostly incidental.

## Series measures

These read the 26 weeks that end with a window, or the window if it is longer. Each is corrected by Benjamini–Hochberg
at 5% over all its tests, and lists at most 200 results that pass.

**Topics** are found anew for each period, with no model. Each day's articles are clustered into stories by their words,
and up to 8,000 shared stories by latent semantic analysis and average linkage. Every story joins the nearest cluster
within a cosine of 0.5. The 50 largest with 30 articles in three fortnights are the topics, each named by four words. A
few have no one subject, and in the benchmark only 33 keep their daily counts (a correlation of 0.9) when the period
moves by a week.

**Unseen days** are left out, as is a week with two. A polled day is unseen if over 3 hours were lost, or it touches an
outage of a day. In an archive, it lies outside the outlet's articles, or in a run of up to 28 days with under half the
usual number (p < 0.0001), so a holiday can pass for a gap.

- **`lead_lag`** needs a lead to fit better than no lag and than its reverse (Fisher's z, 5%). Its p-value is the larger
  of those before and after removing autocorrelation, times 7 for the choice of lag. That takes a correlation of about
  0.75.
- **`precedence`** regresses the roots of daily counts, on 45 days or more. Its p-value is the larger of the F and HC3
  Wald tests', times the number of lags tried. A finding names any of its `diagnostics` that failed at 5%.
- **`bursts`** compares the runs that Kleinberg's automaton chooses (s = 2, gamma = 1) with the topic's calm weeks,
  allowing for its own scatter.
- **`drift`** reads released windows in which the outlet was seen for two thirds of the days. It is a t test at the best
  split, times the number of splits, and again on each side of a step. A fortnight's standard error is about 0.08, so it
  shows only large steps, and can miss a rise and an equal fall. It has no benchmark.

`make benchmark-series` runs on 102,656 feed items of 2023, and again with each outlet's days shifted at random.
`lead_lag` finds 2 leads and 5 pairs that move together in 305 tests, against 0.1 findings once shifted. `precedence`
finds 13 in 3,592, of which 11 fail a diagnostic, against 1.2. Marginal findings come and go with the topics, so take a
single one as a lead to follow up.
"""


def docs_page() -> str:
    reads = dict.fromkeys(names_of("series"), "Half a year") | dict.fromkeys(names_of("annotations"), "Annotations")
    rows = [
        f"| `{each.name}` | {each.question} | {reads.get(each.name, 'A window')} | {each.status} |"
        for each in declarations()
    ]
    return "\n".join([_INTRODUCTION, *rows, _METHODS])


if __name__ == "__main__":
    sys.stdout.buffer.write(docs_page().encode())
