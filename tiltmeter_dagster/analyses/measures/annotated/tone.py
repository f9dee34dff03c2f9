"""How people or parties come off in the outlets' own voice: overall, beside the other outlets, and over time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from tiltmeter_dagster.analyses.annotation.findings import Actor
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData, Texts
from tiltmeter_dagster.analyses.measures.annotated.identities import Identified
from tiltmeter_dagster.analyses.measures.annotated.means import Mean, mean_of
from tiltmeter_dagster.analyses.measures.annotated.shares import (
    FEWEST_ARTICLES,
    LEFT_OUT,
    measured,
    weekly_table,
    weeks_of,
)
from tiltmeter_dagster.analyses.measures.findings import Finding, Quote, Table
from tiltmeter_dagster.analyses.measures.over_time import family
from tiltmeter_dagster.analyses.measures.over_time.data import Score
from tiltmeter_dagster.analyses.measures.over_time.steps import FEWEST_A_SIDE, likeliest_steps

UNIT = "mean tone, from −1 (comes off badly) to +1 (comes off well)"
FEWEST_A_PERIOD = 10
FEWEST_PERIODS = 2 * FEWEST_A_SIDE
_GAP = "tone in the outlet, less that in the other outlets"
_CHANGE = "change in mean tone"
_FEWEST_OTHER_OUTLETS = 2
_READ = (
    "Bad news counts like blame. The quotations are one sentence that was read as negative and one as positive, "
    "where there is a short one."
)


class Tones:
    """Of one person or party, in one kind of text."""

    def __init__(self, name: str, mentions: Iterable[Identified], texts: Texts, form: str = "name") -> None:
        self.form = form  # of the mentions that may be quoted
        self.name, self.mentions, read = name, defaultdict[int, list[Actor]](list), set(texts.articles)
        for each in mentions:
            if each.actor.own_voice and each.actor.field == texts.field and each.article in read:
                self.mentions[each.article].append(each.actor)

    @cached_property
    def of_article(self) -> dict[int, float]:
        return {article: fmean(actor.tone for actor in own) for article, own in self.mentions.items()}

    def mean(self, articles: Iterable[int]) -> Mean:
        return mean_of([self.of_article[article] for article in articles], least=-1)


def tone_tables(data: AnnotatedData, subjects: Sequence[Tones], kind: str, texts: Texts, lack: str) -> list[Table]:
    """`subjects` are those that reach the floor, and `lack` says what is missing if there is none."""
    if not subjects:
        return [Table(by=texts.cut(by), unit=UNIT, findings=[], reason=lack) for by in (kind, f"outlet and {kind}")]
    weeks = [
        measured(f"{each.name}: {week}", each.mean(own), len(own))
        for each in subjects
        for week, own in weeks_of(data, each.of_article).items()
        if len(own) >= FEWEST_ARTICLES
    ]
    return [
        Table(by=texts.cut(kind), unit=UNIT, findings=[_overall(data, each) for each in subjects], note=_READ),
        _beside_others(data, subjects, texts.cut(f"outlet and {kind}")),
        *weekly_table(texts.cut(f"{kind} and week"), UNIT, weeks),
        _changes(data, subjects, texts.cut("date of change")),
    ]


def _overall(data: AnnotatedData, tones: Tones) -> Finding:
    articles, read = list(tones.of_article), [actor.tone for own in tones.mentions.values() for actor in own]
    details = {"outlets": len(data.by_outlet(articles)), "mentions": len(read)}
    details |= {"read_as_negative": read.count(-1), "read_as_positive": read.count(1)}
    found = measured(tones.name, tones.mean(articles), len(articles))
    return replace(found, details=dict(details), quotes=list(_examples(data, tones, articles)))


def _examples(data: AnnotatedData, tones: Tones, articles: Sequence[int]) -> Iterator[Quote]:
    """A sentence of each sign, on which both models agree, and which has nobody else to be about."""
    for sign in (-1, 1):
        yield from data.example(
            (article, actor)
            for article in sorted(articles, key=lambda article: -sign * tones.of_article[article])
            for actor in tones.mentions[article]
            if actor.tone == sign and actor.second_tone is None and actor.form == tones.form
            if all(
                each.name == actor.name for each in data.annotations[article].actors if each.sentence == actor.sentence
            )
        )


def _beside_others(data: AnnotatedData, subjects: Sequence[Tones], by: str) -> Table:
    rows, p_values = [], []
    for tones in subjects:
        of_outlet = data.by_outlet(list(tones.of_article))
        for outlet, own in of_outlet.items():
            others = [article for other, theirs in of_outlet.items() if other != outlet for article in theirs]
            if min(len(own), len(others)) < FEWEST_ARTICLES or len(of_outlet) <= _FEWEST_OTHER_OUTLETS:
                continue
            here, elsewhere = tones.mean(own), tones.mean(others)
            found = measured(f"{tones.name}: {data.names[outlet]}", gap := here.minus(elsewhere), len(own), outlet)
            details = {"in_the_outlet": here.figures()["value"], "in_the_others": elsewhere.figures()["value"]}
            rows.append(replace(found, details=dict(details), quotes=list(_examples(data, tones, own))))
            p_values.append(gap.p_value)
    if not rows:
        reason = f"no outlet has {FEWEST_ARTICLES} articles, and {_FEWEST_OTHER_OUTLETS} others as many between them"
        return Table(by=by, unit=_GAP, findings=[], reason=reason)
    findings = [
        replace(row, details=row.details | {"beyond_chance": bool(q <= family.Q), "q_value": family.shown(q)})
        for row, q in zip(rows, family.q_values(p_values), strict=True)
    ]
    note = f"“Beyond chance” is by Benjamini–Hochberg at Q = {family.Q} over these {len(rows)} rows. {LEFT_OUT} {_READ}"
    return Table(by=by, unit=_GAP, findings=findings, note=note)


def _changes(data: AnnotatedData, subjects: Sequence[Tones], by: str) -> Table:
    days = 7 if len(data.manifest.window.days) >= 7 * FEWEST_PERIODS else 1
    tests = []
    for tones in subjects:
        of_outlet = data.by_outlet(list(tones.of_article))
        # Each article is set against its own outlet's mean, so that a change in who writes is no change of tone.
        usual = {outlet: fmean(tones.of_article[article] for article in own) for outlet, own in of_outlet.items()}
        series: dict[str | None, list[int]] = {None: list(tones.of_article)} if len(of_outlet) > 1 else {}
        for outlet, own in [*series.items(), *of_outlet.items()]:
            tests += [(tones, outlet, step) for step in likeliest_steps(_series(data, tones, own, usual, days))]
    if not tests:
        reason = f"it needs {FEWEST_PERIODS} {'days' if days == 1 else 'weeks'} with {FEWEST_A_PERIOD} articles each"
        return Table(by=by, unit=_CHANGE, findings=[], reason=reason)
    q_values, findings = family.q_values([step.p_value for *_, step in tests]), []
    for (tones, outlet, step), q_value in sorted(zip(tests, q_values, strict=True), key=lambda test: test[1]):
        if q_value <= family.Q:
            before, after = (fmean(score.value for score in side) for side in (step.before, step.after))
            found = Finding(
                subject=f"{tones.name}: {data.names[outlet] if outlet else 'all outlets'}",
                outcome="measured",
                n=sum(score.articles for score in (*step.before, *step.after)),
                value=round(after - before, 4),
                outlet=outlet,
                details={
                    "last_day_before": str(step.before[-1].window.end),
                    "first_day_after": str(step.after[0].window.start),
                    "shape": "gradual" if step.gradual else "step",
                    "q_value": family.shown(q_value),
                },
            )
            findings.append(found)
    note = f"A change is as a rule in the news, not in an outlet. {family.family_note(len(tests), 'series')}"
    return family.discoveries(by, _CHANGE, findings, len(tests), note)


def _series(
    data: AnnotatedData, tones: Tones, articles: Sequence[int], usual: Mapping[str, float], days: int
) -> list[Score]:
    return [
        Score(
            window=period,
            value=fmean(tones.of_article[each] - usual[data.manifest.articles[each].outlet] for each in own),
            standard_error=tones.mean(own).standard_error,
            articles=len(own),
            setup={},
        )
        for period, own in data.by_period(articles, days).items()
        if len(own) >= FEWEST_A_PERIOD
    ]
