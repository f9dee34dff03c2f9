"""How often an outlet uses loaded language in its own voice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from tiltmeter_dagster.analyses.annotation.findings import Pattern
from tiltmeter_dagster.analyses.annotation.standing import meets_floor
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData, Texts
from tiltmeter_dagster.analyses.measures.annotated.shares import (
    FEWEST_ARTICLES,
    Share,
    by_outlet,
    by_outlet_and_week,
    mix_tables,
    weekly_table,
)
from tiltmeter_dagster.analyses.measures.findings import Declaration, Table

_IN_ITS_WORDS = ("word choice", "emotional sensationalism")
_NOTE = "Each quotation is a sentence that was counted, and the model is sometimes wrong."

READINGS = ("patterns",)
MEASURE = Declaration(
    name="loaded_language",
    title="Loaded language",
    question="How much of what an outlet writes in its own voice is read as loaded?",
    definition=(
        "The share of an article's sentences in which a pattern of loaded language was found, outside what it quotes "
        "or attributes. An article counts once. Patterns that are under their floor are left out. An article without "
        "a full body is counted apart, by its headline."
    ),
    unit="share of sentences",
    floor=f"{FEWEST_ARTICLES} articles",
    status="experimental",
    cannot_tell=(
        "Whether the wording is deserved, or an article true. Opinion and reviews count like news, so an outlet that "
        "runs more of them has more, and agency copy counts as the outlet's own. The intervals allow for the number "
        "of articles, not for the passages that are missed or wrongly marked."
    ),
    broken_if="A source's words count against the outlet that quotes them.",
)


def of_annotations(data: AnnotatedData) -> list[Table]:
    counted = {pattern.pattern for found in data.annotations for pattern in found.patterns}
    if meets_floor("patterns"):  # if not, the whole measure is kept off the site
        counted = {pattern for pattern in counted if meets_floor("patterns", pattern)}
    bodies, headlines = data.bodies_and_headlines
    # A body moves the bar for its headline, so those that have one are no match for those that stand alone.
    alone = replace(headlines, articles=sorted(set(headlines.articles) - set(bodies.articles)))
    return [table for texts in (bodies, alone) for table in _tables(data, texts, counted)]


def _tables(data: AnnotatedData, texts: Texts, counted: set[str]) -> list[Table]:
    found = {
        article: [
            each
            for each in data.annotations[article].patterns
            if each.own_voice and each.field == texts.field and each.pattern in counted
        ]
        for article in texts.articles
    }
    share, of_outlet, outlets = _share(data, texts, found), data.by_outlet(texts.articles), []
    for row in by_outlet(data, share, texts.counted):
        headings = Counter(each.heading for own in of_outlet.get(row.outlet or "", []) for each in found[own])
        details = {f"passages under {heading}": count for heading, count in headings.most_common()}
        outlets.append(replace(row, details=dict(details)) if row.outcome == "measured" else row)
    patterns = {
        name: _share(data, texts, {at: [each for each in own if each.pattern == name] for at, own in found.items()})
        for name in sorted(counted)
    }
    return [
        Table(by=texts.cut("outlet"), unit=MEASURE.unit, findings=outlets, note=_NOTE),
        *weekly_table(texts.cut("outlet and week"), MEASURE.unit, by_outlet_and_week(data, share)),
        *(mix_tables(data, patterns, "pattern", MEASURE.unit, texts.counted, texts.cut)[:1] if patterns else []),
    ]


def _share(data: AnnotatedData, texts: Texts, found: Mapping[int, Sequence[Pattern]]) -> Share:
    values = {}
    for article, own in found.items():
        if sentences := [each for each in data.articles[article].sentences if each.field == texts.field]:
            values[article] = fmean(any(sentence.overlaps(each.span) for each in own) for sentence in sentences)
    # A passage is likeliest to be rightly marked in an article that has many.
    most_first = sorted(found, key=lambda article: -len(found[article]))
    passages = [(article, each) for article in most_first for each in found[article]]
    # An example must show a reader what is loaded in it. One that was marked as a whole often does not.
    return Share(values, [(article, each) for article, each in passages if each.pattern in _IN_ITS_WORDS])
