"""The five measures that read text: each one's "broken if" case, its floor from both sides, and its rules."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented_articles import Piece, findings, one_story

from tiltmeter_dagster.analyses.measures.catalogue import (
    number_discrepancy,
    shared_copy,
    sourcing,
    who_is_named,
    wording_by_side,
)
from tiltmeter_dagster.analyses.measures.quoting import MOST_WORDS, excerpt
from tiltmeter_dagster.analyses.text.mentions import NameFinder
from tiltmeter_dagster.analyses.text.quantities import find_figures
from tiltmeter_dagster.analyses.text.roster import roster
from tiltmeter_dagster.analyses.text.sources import find_sources
from tiltmeter_dagster.store.corpus.records import Member

ALL = (number_discrepancy, shared_copy, sourcing, who_is_named, wording_by_side)


def filler(seed, words=60):
    dice = random.Random(seed)
    return " ".join("".join(dice.choices("bcdfgaeiou", k=7)) for _ in range(words))


# Quotes


@given(
    st.lists(st.sampled_from(["gull", "é", "🙂", " ", " ", "  ", "\n", "x" * 90]), min_size=1, max_size=120), st.data()
)
def test_an_excerpt_is_exact_short_and_on_one_line(parts, data):
    text = "".join(parts)
    start = data.draw(st.integers(0, len(text) - 1))
    quoted = excerpt(text, start, data.draw(st.integers(start + 1, len(text))), data.draw(st.integers(0, 30)))
    assert quoted in text and len(quoted.split()) <= MOST_WORDS and "\n" not in quoted


def test_a_long_span_is_cut_to_its_first_words():
    assert excerpt("ab " * 50, 0, 150).split() == ["ab"] * MOST_WORDS


@pytest.mark.parametrize("measure", ALL)
def test_articles_without_a_word_are_not_measured(measure):
    data = one_story([Piece("gull", title=""), Piece("tern", title="🙂")], sides={"gull": "left", "tern": "right"})
    assert all({each.outcome for each in table.findings} == {"not measured"} for table in measure.of_window(data))


# Wording by side

SIDES = {"dock": "left", "marsh": "left", "gull": "right", "beacon": "right", "wire": "centre"}
LEFT, RIGHT = "The harbor plan is a living wage law.", "The harbor plan is a payroll mandate."


def two_sides(left=(LEFT,) * 3, right=(RIGHT,) * 3, **more):
    pieces = [Piece(("dock", "marsh")[at % 2], text, **more) for at, text in enumerate(left)]
    pieces += [Piece(("gull", "beacon")[at % 2], text) for at, text in enumerate(right)]
    data = one_story([*pieces, Piece("wire", LEFT + RIGHT)], sides=SIDES)
    return data, findings(wording_by_side, data, "story")[0]


def test_each_side_gets_the_phrases_that_the_other_omits_quoted_from_its_article():
    data, finding = two_sides(left=["The harbor plan: LIVING  wages for all."] * 3)
    assert (finding.details["left"], finding.details["right"]) == ("LIVING  wages (3)", "payroll mandate (3)")
    bodies = {entry.url: text.body for entry, text in zip(data.manifest.articles, data.texts, strict=True)}
    assert [quote.outlet for quote in finding.quotes] == ["dock", "gull"]
    assert all(quote.text in bodies[quote.url] for quote in finding.quotes)


def test_a_phrase_that_only_the_blind_read_has_is_never_quoted():
    _, finding = two_sides(left=["The harbor plan. Living Odile wage."] * 3, read_as="The harbor plan. Living wage.")
    assert finding.details["left"] == "" and {quote.outlet for quote in finding.quotes} == {"gull"}


def test_a_phrase_that_the_other_side_quotes_once_is_not_omitted():
    _, finding = two_sides(right=[RIGHT, RIGHT, f"{RIGHT} “{LEFT}”"])
    assert finding.details["left_phrases"] == 0


def test_one_outlets_habit_is_not_its_sides_wording():
    _, finding = two_sides(left=[LEFT, RIGHT, LEFT])
    assert (finding.outcome, finding.value) == ("none found", None)


@pytest.mark.parametrize(
    ("left", "right", "outcome"), [(3, 3, "measured"), (2, 3, "not measured"), (3, 2, "not measured")]
)
def test_wording_needs_three_articles_a_side(left, right, outcome):
    _, finding = two_sides([LEFT] * left, [RIGHT] * right)
    assert (finding.outcome, finding.n, bool(finding.quotes)) == (outcome, min(left, right), outcome == "measured")


# Shared copy

WIRE, SAYING = filler(1), "We will sail the ferries in any weather at all"


def test_copies_count_each_outlet_once_in_order_of_publication():
    pieces = [
        Piece("gull", f"TIDEWICK — {WIRE.title()} The end.", hour=15),
        Piece("wire", WIRE, hour=9),
        Piece("gull", WIRE, hour=20),
        Piece("dock", WIRE, hour=11),
        Piece("tern", filler(2), hour=8),
    ]
    [copy] = findings(shared_copy, data := one_story(pieces), "article")
    assert copy.value == 3
    assert [copy.details[key] for key in ("first", "repeated_by", "span_hours")] == ["wire", "dock; gull", 6]
    shares = {finding.outlet: finding.value for finding in findings(shared_copy, data, "outlet")}
    assert (shares["tern"], shares["wire"]) == (0, 1)


def test_a_bare_date_is_not_earlier_than_noon_of_that_day():
    [copy] = findings(shared_copy, one_story([Piece("gull", WIRE, hour=0), Piece("wire", WIRE, hour=12)]), "article")
    assert (copy.details["first"], copy.details["repeated_by"]) == ("gull; wire", "")


def test_likeness_is_not_passed_down_a_chain_of_rewrites():
    words = filler(3, 200).split()
    pieces = [Piece(f"isle{step}", " ".join(words[20 * step :][:100]), hour=step) for step in range(6)]
    assert [copy.value for copy in findings(shared_copy, one_story(pieces), "article")] == [2, 2, 2]


def test_an_article_that_quotes_a_passage_of_another_did_not_carry_it():
    pieces = [Piece("wire", f"{WIRE} {filler(4, 200)}", hour=1), Piece("gull", WIRE), Piece("tern", filler(5))]
    assert [copy.outcome for copy in findings(shared_copy, one_story(pieces), "article")] == ["none found"]


def test_a_quotation_is_shared_however_it_is_punctuated_and_a_tie_has_no_single_first():
    pieces = [
        Piece("gull", f"{filler(6)} “{SAYING},” she said. “{SAYING}!”"),
        Piece("dock", f'"{SAYING.upper()} this winter," {filler(7)}'),
        Piece("tern", f"{filler(8)} “{SAYING}.”", hour=14),
        Piece("wire", f'"Yes," {SAYING} "no" {filler(9)}'),
    ]
    [quoted] = findings(shared_copy, one_story(pieces), "quotation")
    assert (quoted.value, quoted.details["first"], quoted.details["repeated_by"]) == (3, "gull; dock", "tern")
    assert [quote.text for quote in quoted.quotes] == ["We will sail the ferries in any weather"]


def test_the_quotations_in_shared_copy_are_not_published_one_by_one():
    pieces = [Piece(outlet, f"{WIRE} “{SAYING}”") for outlet in ("gull", "dock")]
    assert [each.outcome for each in findings(shared_copy, one_story(pieces), "quotation")] == ["none found"]


@pytest.mark.parametrize(
    ("pieces", "outcome", "n"),
    [
        ([Piece("gull", WIRE), Piece("dock", WIRE)], "measured", 2),
        ([Piece("gull", WIRE), Piece("gull", WIRE), Piece("dock", filler(2))], "none found", 2),
        ([Piece("gull", WIRE), Piece("gull", WIRE)], "not measured", 1),
    ],
)
def test_shared_copy_needs_two_outlets(pieces, outcome, n):
    assert [(each.outcome, each.n) for each in findings(shared_copy, one_story(pieces), "article")] == [(outcome, n)]


# Number discrepancy


def discrepancy(*titles, outlets="abcdef"):
    pieces = [Piece(outlet, title=title) for outlet, title in zip(outlets, titles, strict=False)]
    [finding] = findings(number_discrepancy, one_story(pieces), "story")
    return finding


def test_forty_against_four_hundred_dead_is_found_however_it_is_put():
    finding = discrepancy("Gale leaves 40 dead", "Gale kills at least 400", "Death toll in gale rises to 41")
    assert (finding.outcome, finding.value, finding.n, finding.details["quantity"]) == ("measured", 10, 3, "dead")
    assert [(each.outlet, each.text) for each in finding.quotes] == [
        ("a", "Gale leaves 40 dead"),
        ("b", "Gale kills at least 400"),
    ]


@pytest.mark.parametrize(
    ("one", "other", "outcome"),
    [
        ("1.2 million", "1.24 million", "none found"),
        ("1.2 million", "1,238,112", "none found"),
        ("$1.2m", "$1.24 million", "none found"),
        ("more than 50", "56", "none found"),
        ("Twenty-one", "21", "none found"),
        ("1.2 million", "1.42 million", "measured"),
        ("1.2 million", "1.2 billion", "measured"),
        ("14", "18", "measured"),
    ],
)
def test_values_that_differ_only_by_rounding_agree(one, other, outcome):
    assert discrepancy(*(f"{value} tickets are sold" for value in (one, one, other))).outcome == outcome


def test_a_discrepancy_needs_three_outlets():
    titles = ("40 dead", "400 dead", "40 dead")
    assert discrepancy(*titles, outlets="abc").outcome == "measured"
    below = discrepancy(*titles, outlets="aba")
    assert (below.outcome, below.n, below.value, below.quotes) == ("not measured", 2, None, [])


@pytest.mark.parametrize("other", ["400 injured", "Last year, 400 died", "400 dead in one gale and 9 dead in the next"])
def test_a_figure_for_something_else_is_no_discrepancy(other):
    assert discrepancy("40 dead", "40 killed", "40 people have died", other).outcome == "none found"


@pytest.mark.parametrize(
    "text", ["In 2019 voters", "On May 14 voters", "a 40-year-old killed", "45 years", "F-35 jets"]
)
def test_dates_ages_and_names_are_not_quantities(text):
    assert list(find_figures(text)) == []


# Sourcing

FOUR_TIMES = (
    "“The ferry is late,” said Harbor Mayor Odile Quillfeather. Quillfeather told reporters that it would come. "
    "“Soon,” Ms. Quillfeather added. “Or never,” she said. Odile M. Quillfeather, a former pilot, wrote as much. "
)


def test_one_person_quoted_again_and_again_is_one_source():
    [finding] = findings(sourcing, one_story([Piece("gull", FOUR_TIMES + filler(1, 150))]), "article")
    assert (finding.value, finding.details["named"]) == (1, 1)
    assert [source.attributions for source in find_sources(FOUR_TIMES)] == [4]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Odile Fennimoor said yes. Bram Fennimoor said no.", ["named Odile Fennimoor", "named Bram Fennimoor"]),
        ("Bram Fennimoor said yes. Harbor Mayor Fennimoor said no.", ["named Bram Fennimoor"]),
        ("The Isles Pilots Guild said yes. The IPG said no.", ["named Isles Pilots Guild"]),
        ("Sen. Wren Oxenbarrow (D-Isles) of Tidewick said so.", ["named Sen. Wren Oxenbarrow"]),
        ("A spokesman for Bram Fennimoor said so. The spokesman said more.", ["official A spokesman"]),
        ("The Department of Ferries said so. The Ferries Department said more.", ["official Department of Ferries"]),
        ("It sank, police said.", ["official police"]),
        ("It sank, according to a report by the Guild. The report said why.", ["document a report"]),
        ("Two people familiar with the Guild said so.", ["unnamed Two people"]),
        ("An official said yes. Another official said no.", ["unnamed An official", "unnamed Another official"]),
        ("He said so. The senator said so. Many people say so. It is said that gulls talk.", []),
    ],
)
def test_sources_are_told_apart_and_given_their_kind(text, expected):
    assert [f"{source.kind} {text[source.start : source.end]}" for source in find_sources(text)] == expected


def test_sourcing_needs_a_full_body_and_finding_none_is_another_answer():
    pieces = [
        Piece("full", filler(1, 150) + "."),
        Piece("short", "Odile Quillfeather said " + filler(1, 146)),
        Piece("feed", summary=FOUR_TIMES + filler(1, 200)),
    ]
    outlets = findings(sourcing, one_story(pieces), "outlet")
    assert [(each.outlet, each.outcome, each.n, each.value) for each in outlets] == [
        ("feed", "not measured", 0, None),
        ("full", "measured", 1, 0),
        ("short", "not measured", 0, None),
    ]
    [article] = findings(sourcing, one_story(pieces), "article")
    assert (article.outcome, article.details["cut"]) == ("none found", False)


# Who is named

MEMBERS = [
    Member(116, chamber, f"FICTIONAL{number}", name, state, party, None, "")
    for number, (chamber, name, state, party) in enumerate(
        [
            ("Senate", "FENNIMOOR, Odile Maren", "XA", "D"),
            ("Senate", "FENNIMOOR, Robert", "XB", "R"),
            ("House", "FENNIMOOR, Lucan", "XB", "R"),
            ("House", "DRAVÉNCOTT, Tobiah (Toby)", "XB", "R"),
            ("House", "Petra Oxenbarrow (fictional)", "XA", "D"),
            ("House", "MARROWGATE, Anders", "XC", "D"),
            ("House", "VAN SKERRY, Wren", "XC", "I"),
        ]
    )
]


def named(*texts, year=2019):
    mentions = NameFinder(roster(MEMBERS, f"{year}-04-01", f"{year}-04-14")).mentions(texts)
    return [mention.person.name for mention in mentions[-1]]


@pytest.mark.parametrize(
    "text",
    [
        "Fennimoor voted against the bill.",
        "Sen. Fennimoor voted against the bill.",
        "Captain Isolde Dravencott sailed home. Dravencott slept well.",
        "Toby Dravencott Jr. sailed home.",
        "They landed at Toby Dravencott Airport today.",
        "Dravencott voted against the bill.",
        "Gulls And Marrowgate Meet Again",
        "George Bush and President Bush spoke there.",
        "Isolde Trump sailed home. Trump slept well.",
        "Joe Biden spoke there.",  # not yet president
    ],
)
def test_a_shared_or_doubtful_name_counts_for_nobody(text):
    assert named(text) == []


def test_a_surname_that_the_text_gives_to_two_people_counts_for_neither():
    text = "Odile Fennimoor debated Bob Fennimoor, and then Fennimoor left."
    assert named(text) == ["Odile Maren Fennimoor", "Robert Fennimoor"]


def test_an_office_that_the_member_does_not_hold_marks_a_namesake():
    assert named("Toby Dravencott welcomed President Dravencott of the Far Isles.") == ["Toby Dravéncott"]


def test_a_shared_surname_never_becomes_familiar_and_an_unshared_one_does():
    introductions = ["Odile Fennimoor spoke with Petra Oxenbarrow there."] * 5
    assert named(*introductions, "Fennimoor and Oxenbarrow voted today.") == ["Petra Oxenbarrow (fictional)"]
    assert named(*introductions[1:], "Fennimoor and Oxenbarrow voted today.") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sen. Odile M. Fennimoor spoke. Fennimoor’s bill passed.", ["Odile Maren Fennimoor"] * 2),
        ("Rep. Fennimoor spoke there.", ["Lucan Fennimoor"]),
        ("TOBY DRAVENCOTT SPEAKS", ["Toby Dravéncott"]),
        ("Wren Van Skerry spoke there.", ["Wren Van Skerry"]),
        (
            "Trump thanked George W. Bush and Barack Obama.",
            ["Donald John Trump", "George W. Bush", "Barack Hussein Obama"],
        ),
    ],
)
def test_a_name_that_fits_one_person_counts(text, expected):
    assert named(text) == expected


@pytest.mark.parametrize("by", ["party", "state", "outlet", "person"])
def test_who_is_named_needs_twenty_mentions(by):
    def measured(count):
        return findings(who_is_named, one_story([Piece("gull", "Petra Oxenbarrow spoke. " * count)], MEMBERS), by)

    assert [(each.outcome, each.n, each.value) for each in measured(19)] == [("not measured", 19, None)]
    assert [(each.outcome, each.n) for each in measured(20)] == [("measured", 20)]


def test_mentions_are_shared_out_by_party_and_state_and_a_president_has_no_state():
    text = "Petra Oxenbarrow spoke. " * 15 + "Toby Dravencott spoke. " * 5 + "President Trump spoke. " * 5
    data = one_story([Piece("gull", text)], MEMBERS)
    assert {f.subject: f.value for f in findings(who_is_named, data, "party")} == {"Democrats": 0.6, "Republicans": 0.4}
    assert {f.subject: f.value for f in findings(who_is_named, data, "state")} == {"XA": 0.75, "XB": 0.25}
    assert findings(who_is_named, data, "outlet")[0].value == 0.4
