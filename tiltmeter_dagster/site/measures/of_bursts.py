"""The answer to when a topic took far more than its usual share."""

from dataclasses import replace
from datetime import date

from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.site.measures.answer import FEWEST_ARTICLES, Answer, no_answer, table_by
from tiltmeter_dagster.site.measures.bars import Chart, bar_of, detail, measured_in, value_of
from tiltmeter_dagster.site.measures.words import percent, times
from tiltmeter_dagster.site.rendering import counted, period

_SHOWN = 10


def bursts(measured: MeasureResult) -> Answer:
    table = table_by(measured, "burst")
    if (first := table.findings[0]).outcome == "not measured":
        if (first.reason or "").startswith("too few weeks"):
            return no_answer("it takes months to learn a topic’s usual share, and we have too few weeks on record")
        return no_answer("we found no topics that ran for long enough")
    topics = measured_in(table_by(measured, "topic"))
    headlines = {each.subject: f"Such as “{each.details['typical_headline']}”" for each in topics}
    usual = [
        bar_of(each, percent(value_of(each)), headlines[each.subject])
        for each in sorted(topics, key=lambda each: -value_of(each))
    ]
    named = "A topic is named by its typical words."
    cuts = [Chart(title="All the topics", caption=f"Share of all the articles. {named}", bars=usual)]
    if not (found := sorted(measured_in(table), key=lambda each: -value_of(each))):
        return Answer(
            sentence=f"We found no such burst in the {counted(len(topics), 'topic')} that we followed.", cuts=cuts
        )
    top, sentence = found[0], f"We found {counted(len(found), 'burst')} in {found[0].n} weeks of the news that we read"
    is_tied = len(found) > 1 and times(value_of(found[1])) == times(value_of(top))
    if not is_tied and detail(top, "articles") >= FEWEST_ARTICLES:
        sentence += (
            f"{'; in the sharpest,' if len(found) > 1 else ':'} the topic “{top.details['topic']}” took "
            f"{times(value_of(top))} its usual share from {_days(top)}"
        )
    bars = [
        replace(
            bar_of(each, times(value_of(each)), f"{_days(each)} · {counted(int(detail(each, 'articles')), 'article')}"),
            label=str(each.details["topic"]),
        )
        for each in found
    ]
    chart = Chart(
        title="The sharpest bursts", caption=f"Share of the news, against its usual share. {named}", bars=bars
    )
    return Answer(sentence=f"{sentence}.", chart=chart.first(_SHOWN), cuts=[chart.after(_SHOWN), *cuts])


def _days(burst: Finding) -> str:
    return period(Window(*(date.fromisoformat(str(burst.details[day])) for day in ("first_day", "last_day"))))
