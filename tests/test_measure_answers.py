"""The sentence that answers each measure's question, on made-up tables."""

from dataclasses import replace

import pytest

from tiltmeter_dagster.analyses.measures.catalogue import declarations
from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult, Quote, Table
from tiltmeter_dagster.analyses.measures.from_annotations import not_annotated
from tiltmeter_dagster.analyses.measures.guard import failure
from tiltmeter_dagster.analyses.measures.over_time.family import family_note
from tiltmeter_dagster.analyses.measures.per_window import GATE_NOT_PASSED, NOT_SCORED
from tiltmeter_dagster.core.manifest import OutletWatch, Watch
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.site.measures.answers import OWN_ANSWERS, answer_of
from tiltmeter_dagster.site.measures.words import duration, listed, percent, plain

DECLARED = {each.name: each for each in declarations()}
WATCHED = Watch(1, dict.fromkeys(("gull", "tern", "skua"), OutletWatch(0, [])))
WINDOW = Window.from_snapshot_id("2024-03-04_2024-03-17")
TONE = "mean tone, from −1 to +1"


def row(subject, value, n=100, within=None, story=None, **details):
    outlet = next((part.lower() for part in subject.split(": ") if part.lower() in WATCHED.outlets), None)
    ends = {} if within is None else {"low": value - within, "high": value + within}
    return Finding(
        subject=subject, outcome="measured", n=n, value=value, outlet=outlet, story=story, details=details, **ends
    )


def lacking(subject, outcome="not measured", reason="too few"):
    return Finding(
        subject=subject,
        outcome=outcome,
        n=9,
        reason=reason if outcome == "not measured" else None,
        outlet=subject.lower(),
    )


def table(by, *findings, unit="share of articles", **more):
    return Table(by=by, unit=unit, findings=list(findings), **more)


def answer(name, *tables, watch=WATCHED, reason=None):
    measure = DECLARED.get(name) or replace(DECLARED["lifespan"], name=name)
    return answer_of(
        MeasureResult(measure=measure, first_day="", last_day="", tables=list(tables), reason=reason), watch
    )


def labels(chart):
    return [bar.label for bar in chart.bars]


def test_figures_are_written_as_people_say_them():
    shares = {
        0: "0%",
        0.0002: "under 0.1%",
        0.004: "0.4%",
        0.34: "34%",
        0.997: "99.7%",
        0.9999: "over 99.9%",
        1: "100%",
    }
    hours = {0: "under a minute", 0.25: "15 minutes", 0.999: "1 hour", 23.8: "1 day", 30: "30 hours", 216: "9 days"}
    assert {each: percent(each) for each in shares} == shares
    assert {each: duration(each) for each in hours} == hours
    assert listed(["Gull", "Tern", "Skua"]) == "Gull, Tern and Skua"
    assert listed(["Gull, Inc.", "Tern"]) == "Gull, Inc.; and Tern"


def test_a_reason_is_given_without_the_operators_words():
    measure = DECLARED["topic_mix"]
    reasons = (
        GATE_NOT_PASSED,
        NOT_SCORED,
        not_annotated(measure, WINDOW).reason,
        failure(measure, WINDOW, KeyError()).reason,
    )
    for reason in reasons:
        said = answer("topic_mix", reason=reason)
        assert said.sentence.startswith("We cannot say: ")
        assert not said.is_given
        assert [word for word in ("gate", "window", "`", "Error", "annotated") if word in said.sentence] == []
    assert plain(f"It is the news. {family_note(9, 'series')}") == "It is the news."


def test_only_measures_on_the_site_have_words_of_their_own():
    assert OWN_ANSWERS.keys() <= {name for name, each in DECLARED.items() if each.on_site}


@pytest.mark.parametrize(
    ("findings", "expected"),
    [
        (
            [row("Tern", 0.992), row("Gull", 0.25)],
            "the 2 results by outlet lie between 25% and 99.2% (share of articles).",
        ),
        ([row("Tern", 0.25), row("Gull", 0.25)], "the 2 results by outlet are each 25% (share of articles)."),
        ([row("Tern", 0), lacking("Gull")], "there is one result: 0% for Tern"),
        ([lacking("Tern"), lacking("Gull")], "We cannot say: too few."),
        ([lacking("Tern"), lacking("Gull", reason="unseen")], "We cannot say: no outlet had enough to go on."),
        ([lacking("Tern", "none found"), lacking("Gull")], "We found none"),
        ([], "We found none"),
    ],
)
def test_a_new_measure_is_answered_without_code_of_its_own(findings, expected):
    assert expected in answer("new", table("outlet", *findings)).sentence


def test_a_table_of_another_shape_gets_the_general_answer():
    said = answer("concentration", table("event", row("A", 0.2), row("B", 0.4), unit="index"))
    assert "lie between 0.2 and 0.4" in said.sentence


def test_outlets_go_by_name_and_other_things_by_size():
    outlets, things = (
        table("outlet", row("Tern", 0.9), row("Gull", 0.1)),
        table("fish", row("Cod", 0.1), row("Eel", 0.9)),
    )
    said = answer("new", outlets, things)
    assert (labels(said.chart), labels(said.cuts[0])) == (["Gull", "Tern"], ["Eel", "Cod"])


def led(name, share, n=100):
    return row(name, share * n, n, share_led=share, share_by_chance=0.3, median_lead_hours=0.5)


@pytest.mark.parametrize(
    ("findings", "expected"),
    [
        ([led("Gull", 0.6), led("Tern", 0.3, 900)], "only Gull was first clearly more often than chance"),
        ([led("Gull", 0.6)], "in 60 of its 100 events with a clear first, typically by 30 minutes or more."),
        ([led("Gull", 0.6), led("Tern", 0.6), led("Skua", 0.1)], "Gull and Tern were first"),
        ([led("Gull", 0.6, 10), led("Tern", 0.3)], "none was first clearly"),
        ([lacking("Gull")], "We cannot say"),
    ],
)
def test_an_outlet_is_called_first_only_beyond_its_own_chance(findings, expected):
    assert expected in answer("first_report", table("outlet", *findings, unit="events led")).sentence


@pytest.mark.parametrize("watch", [Watch(None, {}), Watch(1, {"tern": OutletWatch(0, [])})])
def test_nobody_is_called_first_from_an_archive(watch):
    said = answer("first_report", table("outlet", led("Gull", 0.96), led("Tern", 0.1), unit="events led"), watch=watch)
    assert "from an archive" in said.sentence
    assert (said.chart, said.cuts) == (None, ())


def test_absence_names_no_outlet_as_the_worst():
    rows = [row(name, n / 40, 40, skipped=n, articles=300) for name, n in (("Tern", 10), ("Gull", 1))]
    unit = "share of widely covered events"
    said = answer("blindspot_rate", table("outlet", *rows, lacking("Skua"), unit=unit))
    assert "2 outlets that we could check, each was absent from between 2.5% and 25%" in said.sentence
    assert (labels(said.chart), said.chart.missing) == (["Gull", "Tern"], {"Skua": "too few"})
    assert (
        "only Tern, and in what we read of it we found nothing on 10 of 40"
        in answer("blindspot_rate", table("outlet", rows[0], unit=unit)).sentence
    )


def test_half_is_not_more_than_half_and_a_tie_names_nobody():
    tied = row("Tied", 0.5, 10, story=0, outlets=2, largest=None, largest_share=0.5)
    held = row("Held", 0.4, 10, story=1, outlets=4, largest="Gull", largest_share=0.6)
    said = answer("concentration", table("event", tied, held))
    assert said.sentence.startswith("In 1 of the 2 big events, one outlet wrote more than half")
    assert [bar.note for bar in said.chart.bars] == [
        "Gull wrote 6 of 10 articles",
        "Two or more each wrote 5 of 10 articles",
    ]
    assert answer("concentration", table("event", tied)).sentence.startswith("In the only big event, no outlet wrote")
    assert answer("concentration", table("event", tied, tied)).sentence.startswith("In none of the 2")


@pytest.mark.parametrize(
    ("resolution", "span", "first_bar"), [(0, "about 30 hours", "Under a day"), (24, "about 1 day", "1 or 2 days")]
)
def test_bare_dates_give_no_hours(resolution, span, first_bar):
    rows = [
        row("E", 5, 6, span_hours=hours, resolution_hours=resolution, perhaps_cut_off=hours > 99)
        for hours in (24, 30, 200)
    ]
    said = answer("lifespan", table("event", *rows))
    assert f"typically ran for {span}," in said.sentence
    assert "cut 1 of the events short" in said.more
    assert (labels(said.chart)[0], [bar.value for bar in said.chart.bars][-3:]) == (first_bar, [2, 0, 1])


@pytest.mark.parametrize(
    ("most", "next_most", "is_named"), [(60, 30, True), (45, 45, False), (46, 44, False), (15, 5, False)]
)
def test_a_politician_is_named_most_only_by_a_clear_margin(most, next_most, is_named):
    people = [
        row(name, count / 100, mentions=count)
        for name, count in (("Ada Vane (D-ME)", most), ("Bo Quill (R-OH)", next_most))
    ]
    parties = table("party", row("Republicans", 0.4, mentions=40), row("Democrats", 0.6, mentions=60))
    said = answer(
        "who_is_named", parties, table("person", *people), table("state", row("ME", 1, mentions=9)), table("outlet")
    )
    assert ("Ada Vane" in said.sentence) == is_named
    assert "60% were of Democrats and 40% were of Republicans" in said.sentence
    assert labels(said.cuts[-1]) == ["Maine"]


def test_sources_are_averaged_over_articles_and_a_small_outlet_gets_no_figure():
    def cites(name, n, named, unnamed, cut=0):
        return row(
            name, named + unnamed, n, named=named, unnamed=unnamed, official=0, document=0, cut=cut, per_1000_words=5
        )

    said = answer(
        "sourcing", table("outlet", cites("Gull", 77, 2, 0, cut=70), cites("Skua", 20, 2, 0), cites("Tern", 3, 0, 2))
    )
    assert "100 articles whose text we have, mostly only in part, we found 2.0 sources each" in said.sentence
    assert "3.0% of those sources were unnamed" in said.sentence
    assert (labels(said.cuts[0]), said.cuts[0].missing) == (["Gull", "Skua"], {"Tern": "only 3 articles with text"})
    assert not answer("sourcing", table("outlet", cites("Gull", 97, 2, 0), cites("Tern", 3, 0, 2))).is_given


def test_shared_copy_counts_what_is_not_listed_and_calls_nobody_first():
    copy = row("A headline", 2, 2, first="Tern", repeated_by="Gull")
    articles = table("article", copy, note="Listed are the 200 most widely carried of 1,328.")
    said = answer("shared_copy", articles, table("quotation", lacking("All", "none found")), table("outlet"))
    assert "1,328 articles and no quotations" in said.sentence
    assert said.chart.bars[0].note == "Gull and Tern"
    assert (
        "quotation" not in answer("shared_copy", articles, table("quotation", lacking("All")), table("outlet")).sentence
    )


@pytest.mark.parametrize(
    ("opinion", "expected"),
    [
        (0.5, "worded to the right of the news at Gull."),
        (-0.3, "worded to the left of the news at Gull."),
        (0.25, "At Gull, the only outlet"),
    ],
)
def test_opinion_differs_from_news_only_where_the_ranges_part(opinion, expected):
    rows = row("Gull: news", 0.1, within=0.1, kind="news"), row("Gull: opinion", opinion, within=0.1, kind="opinion")
    assert expected in answer("news_and_opinion", table("outlet", *rows, unit="from −1 to +1")).sentence


def test_lean_by_topic_counts_clear_ranges_and_gives_no_figure_for_the_others():
    rows = [
        row(f"{name}: Health", lean, within=0.2, topic="Health")
        for name, lean in (("Tern", -0.5), ("Skua", 0.1), ("Gull", -0.1))
    ]
    said = answer("lean_by_topic", table("outlet and topic", *rows, unit="from −1 to +1"), table("topic, in Congress"))
    assert "too uncertain to place in 2, left of Congress’s midpoint in 1 and right of it in none." in said.sentence
    assert (labels(said.chart), list(said.chart.groups)) == (["Tern"], ["Health"])


def test_drift_keeps_no_move_apart_from_no_history_and_from_our_own_changes():
    step = row("Gull", 0.3, shape="step", first_day_after="2024-02-05", median_change_of_others=0.02)
    still = table("outlet", lacking("Gull", "none found"), lacking("Skua"))
    assert not answer("drift", table("outlet", lacking("Gull"))).is_given
    assert answer("drift", still).sentence.startswith("We found no lasting move in the 1 outlet")
    assert (
        "only where they may be our doing" in answer("drift", still, table("change of feed or method", step)).sentence
    )
    moved = answer("drift", table("outlet", step, lacking("Tern", "none found")))
    assert moved.sentence == "Of the 2 outlets scored for long enough, we found a lasting move in the score of Gull."
    assert moved.chart.bars[0].note == "from 5 February 2024 · the other outlets typically moved by +0.02"


@pytest.mark.parametrize(("second", "articles", "is_named"), [(2.5, 90, True), (4.01, 90, False), (2.5, 3, False)])
def test_a_burst_is_the_sharpest_only_alone_and_with_enough_articles(second, articles, is_named):
    days = {"first_day": "2024-02-05", "last_day": "2024-02-11", "articles": articles}
    found = table("burst", row("x", 4.02, 10, topic="kelp", **days), row("y", second, 10, topic="fog", **days))
    said = answer("bursts", found, table("topic", row("kelp", 0.1, typical_headline="Kelp")))
    assert ("“kelp” took 4.0 times its usual share from 5 to 11 February 2024" in said.sentence) == is_named
    assert said.sentence.startswith("We found 2 bursts in 10 weeks")


@pytest.mark.parametrize(("second", "is_largest"), [(0.1, True), (0.28, False), (0.3, False)])
def test_a_topic_is_the_largest_only_clear_of_the_others(second, is_largest):
    rows = [
        row(name, share, within=0.02) for name, share in (("No policy topic", 0.4), ("Health", 0.3), ("Energy", second))
    ]
    said = answer("topic_mix", table("topic", *rows))
    assert said.sentence.startswith("Of the 100 articles that we read, a model put 30% under “Health” and ")
    assert ("largest" in said.more) == is_largest


@pytest.mark.parametrize(
    ("with_text", "expected"), [(100, "between 10% and 20% of each outlet’s sentences"), (20, "At Skua, the only")]
)
def test_headlines_answer_where_few_articles_have_text(with_text, expected):
    texts = table("outlet", row("Gull", 0.1, with_text), row("Tern", 0.2, with_text))
    assert expected in answer("loaded_language", texts, table("outlet, in headlines", row("Skua", 0.3, 500))).sentence


def test_tone_is_called_only_where_the_range_misses_zero_and_a_gap_only_beyond_chance():
    parties = table("party", row("Democrats", -0.2, within=0.1), row("Republicans", -0.05, within=0.1), unit=TONE)
    gaps = table("outlet and party", row("Democrats: Gull", 0.3, within=0.2, beyond_chance=False), unit="tone, less")
    said = answer("tone_toward_parties", parties, gaps)
    assert "Democrats (−0.20) as coming off negatively on balance and Republicans (−0.05) as" in said.sentence
    assert "coming off neither way clearly" in said.sentence
    assert "in none of 1 comparison" in said.more
    assert said.cuts[0].bars[0].note.endswith("could be chance")


def test_a_tone_is_shown_without_the_sentences_that_were_read():
    quoted = replace(row("Ada Vane", -0.3, within=0.1), quotes=[Quote("gull", "", "Ada Vane won.")] * 2)
    said = answer("tone_toward_people", table("person", quoted, unit=TONE))
    assert "read 1 as coming off negatively on balance." in said.sentence
    assert not said.chart.bars[0].quotes


def test_a_state_stands_out_only_where_its_range_misses_one():
    rows = [row(name, ratio, within=0.4) for name, ratio in (("Maine", 3), ("Ohio", 1.3), ("Utah", 0.5))]
    said = answer("atlas", table("state", *rows, unit="share of coverage over share of population"))
    assert "Maine had clearly more coverage than population would suggest, and Utah clearly less" in said.sentence
    assert said.chart.bars[0].figure == "3.0 times"
    few = table("state", *rows, row("Iowa", 4, 7, within=2), unit="share of coverage over share of population")
    assert "2 (among them Maine) had clearly more" in answer("atlas", few).sentence


def test_those_level_with_the_next_are_not_named_as_the_leading_ones():
    shares = {"Health": 0.4, "Energy": 0.3, "Housing": 0.11, "Defense": 0.1}
    said = answer("topic_mix", table("topic", *(row(name, share, within=0.02) for name, share in shares.items())))
    assert said.sentence.endswith("40% under “Health” and 30% under “Energy”.")


def test_people_get_their_usual_names_unless_two_would_share_one():
    written = {"Odile Maren Quill": "Odile Quill", "Ada B. Vane": "Ada Vane", "Ada C. Vane": "Ada Vane"}
    rows = [row(formal, 0.1, within=0.1, written_as=usual) for formal, usual in written.items()]
    outlets = table("outlet", row("Gull", 0.5), row("Tern", 0.5))
    speakers = table("speaker", row("Barack Hussein Obama", 0.5, within=0.1), *rows)
    said = answer("voices", speakers, table("outlet and speaker", row("Gull: Odile Maren Quill", 0.1)), outlets)
    assert not answer("voices", speakers, replace(outlets, findings=outlets.findings[:1])).is_given
    assert labels(said.chart) == ["Barack Obama", "Ada B. Vane", "Ada C. Vane", "Odile Quill"]
    assert labels(said.cuts[0]) == ["Odile Quill"]
