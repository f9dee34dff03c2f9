"""A window's own pages, in a draft and in a release."""

import struct
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from fiction import PASSING, SMALL_OUTLET, WITHHELD, article_rows, speech_rows
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from reading_pages import HOSTILE, broken_links, edition_in, made_hostile, text, tree

from tiltmeter_dagster.analyses.measures.catalogue import declarations, names_of
from tiltmeter_dagster.analyses.measures.findings import Finding, Quote, Table
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import custom_reasons
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.pipeline.evidence import Evidence, OtherParts, OutletEvidence, StoryEvidence
from tiltmeter_dagster.pipeline.sweep import Sweep
from tiltmeter_dagster.site.edition import edition_of
from tiltmeter_dagster.site.links import page_path, parts_path
from tiltmeter_dagster.site.pages import render_pages
from tiltmeter_dagster.site.rendering import period
from tiltmeter_dagster.site.score_parts import parts_of

GULL = "fictional-iron-gull"


@pytest.fixture
def draft(scored_once):
    return scored_once.draft(PASSING)


@pytest.fixture(scope="module")
def edition(published_once):
    return edition_in(published_once)


def figure(cell):
    return float(text(cell).replace("−", "-"))


@pytest.mark.parametrize("window", [PASSING, WITHHELD])
def test_every_draft_page_is_marked_and_dated_and_its_links_work(scored_once, window):
    draft = scored_once.draft(window)
    pages = list(draft.rglob("*.html"))
    assert len(pages) > 40
    for page in map(text, pages):
        for needed in ("DRAFT", "Lean is not reliability", period(window), window.snapshot_id, "pipeline version"):
            assert needed in page
    assert "DRAFT" in (draft / "chart.svg").read_text()
    assert broken_links(draft) == []


def test_a_release_stands_alone(release):
    assert broken_links(release) == []
    assert not any("DRAFT" in page.read_text() for page in [*release.rglob("*.html"), release / "chart.svg"])


def test_the_chart_groups_outlets_by_name_and_gives_each_its_interval(draft, edition):
    groups = {
        text(body[0]): [(text(row[0]), text(row[2])) for row in body[1:]]
        for body in tree(draft / "index.html").xpath("//table[@class='chart scores']/tbody")
    }
    names = [name for name, _ in groups["Left"]]
    assert names == sorted(names, key=lambda name: name.removeprefix("The "))
    assert names != [rating.name for rating in edition.ratings.left_to_right()][: len(names)]
    assert sum(len(rows) for rows in groups.values()) == 12
    assert all(" to " in figures for rows in groups.values() for _, figures in rows)


def test_an_outlets_page_explains_its_score_with_headlines(draft):
    page = text(draft / page_path(GULL))
    for needed in ("The Iron Gull was on the right", "likely between", "Nearest outlets", "On the left"):
        assert needed in page
    assert "Phrases that Democrats use more, against its overall lean" in page
    assert sum(row["title"] in page for row in article_rows() if row["outlet"] == GULL) >= 4
    assert tree(draft / page_path(GULL)).xpath("//a[@class='source']//mark")


def test_an_outlet_that_was_not_measured_says_why(draft):
    assert "too few articles" in text(draft / "index.html")
    assert "was not measured: too few articles" in text(draft / page_path(SMALL_OUTLET))


@pytest.mark.parametrize("window", [PASSING, WITHHELD])
def test_the_parts_shown_add_up_to_the_score(scored_once, window):
    draft = scored_once.draft(window)
    scores = {each["outlet"]: each["score"] for each in documents.read(dict, draft / "ratings.json")["outlets"]}
    for outlet in documents.read(Evidence, draft / "evidence.json").outlets:
        (table,) = tree(draft / page_path(outlet)).find_class("parts")
        *parts, total = map(figure, table.xpath(".//td[@class='figure']"))
        assert len(parts) > 5
        assert round(sum(parts), 3) == total == round(scores[outlet], 3)


def test_every_part_opens_to_the_headlines_that_add_up_to_it(release, edition):
    listed = set()
    for outlet in edition.evidence.outlets:
        (table,) = tree(release / page_path(outlet)).find_class("parts")
        opened = tree(release / parts_path(outlet))
        for row in table.xpath("tbody/tr"):
            (address,) = row.xpath("th//a/@href")
            if (part := address.partition("#")[2]) in ("", "start"):
                continue
            rows = opened.get_element_by_id(part).xpath(".//tbody/tr")
            assert sum(figure(each[1]) for each in rows) == pytest.approx(figure(row[2]), abs=0.0012)
            titles = {text(each.find(".//bdi")) for each in rows}
            by_others = part == "not_covered"
            assert titles <= {each.title for each in edition.manifest.articles if (each.outlet != outlet) == by_others}
            listed.add(part)
    assert listed == {"covered_leftward", "covered_rightward", "covered_alone", "not_covered"}


def test_the_start_is_the_same_for_all_and_so_hides_no_remainder(edition):
    scores, weight = edition.ratings.scores(), edition.ratings.orientation.selection_weight
    wording = [np.arctanh(rating.signals["language"]) for rating in edition.ratings.outlets if rating.outlet in scores]
    starts = [
        found.other_parts.start * np.arctanh(scores[outlet]) / scores[outlet]
        for outlet, found in edition.evidence.outlets.items()
    ]
    assert weight > 0.1
    assert np.ptp(starts) < 0.001
    assert abs(starts[0] - weight * np.mean(wording)) < 0.05


@given(st.lists(st.integers(-900, 900), min_size=1, max_size=12), st.integers(-3, 3))
def test_rounded_parts_keep_their_sum(parts, slack):
    stories = [StoryEvidence(story, True, None, None, part / 10_000) for story, part in enumerate(parts)]
    score = (sum(parts) + max(min(slack, len(parts) // 2), -(len(parts) // 2))) / 10_000
    shown = parts_of(OutletEvidence(0, stories, [], [], OtherParts(0, 0, 0, 0, 0)), score)
    assert round(sum(part.value for part in shown), 3) == round(score, 3)
    assert all(abs(part.value - part.what.part) < 0.0015 for part in shown)


def test_quoted_phrases_are_in_their_articles_and_in_a_speech_of_their_party(edition):
    articles, speeches = {row["url"]: row for row in article_rows()}, speech_rows()
    for outlet, found in edition.evidence.outlets.items():
        assert len(found.phrases) >= 6
        for phrase in found.phrases:
            article, said = articles[phrase.example.url], edition.speech_examples.examples[phrase.phrase]
            assert article["outlet"] == outlet
            assert phrase.quote in f"{article['title']}\n{' '.join(article['body'].split())}"
            assert phrase.rightward == (phrase.republicans > phrase.democrats) == (said.party == "R")
            given_then = (row for row in speeches if (row["speaker"], row["date"]) == (said.speaker, said.date))
            assert any(f"{said.before}{said.quote}{said.after}".strip("… ") in row["text"] for row in given_then)


def test_a_speech_is_shown_with_its_speaker_chamber_date_and_link(edition):
    phrase = edition.evidence.outlets[GULL].phrases[0].phrase
    said = replace(edition.speech_examples.examples[phrase], date="2023-11-02", url="https://record.example/1")
    pages = render_pages(replace(edition, speech_examples=replace(edition.speech_examples, examples={phrase: said})))
    assert f"{said.speaker} ({said.party}), House, 2 November 2023. Read the speech" in text(pages[page_path(GULL)])


@pytest.mark.parametrize(("verified", "mark"), [(False, "Source, unverified"), (True, "Source, checked by")])
def test_an_owner_is_unverified_until_the_operator_says_otherwise(edition, verified, mark):
    owner = {"owner": "Gull Trust (fictional)", "owner_source": "https://gull.example", "owner_verified": verified}
    panel = Panel(outlets=[outlet.model_copy(update=owner) for outlet in edition.panel.outlets])
    assert f"Gull Trust (fictional). {mark}" in text(render_pages(replace(edition, panel=panel))[page_path(GULL)])


def test_verifying_an_owner_does_not_make_a_release_custom(tmp_path, method):
    shipped = Home.at(tmp_path).panel
    for field, value, custom in (("owner_verified", True, False), ("owner", "Another (fictional)", True)):
        panel = Panel(outlets=[outlet.model_copy(update={field: value}) for outlet in shipped.outlets])
        assert bool(custom_reasons(PASSING, method, panel)) == custom


def test_outside_text_stays_text(release):
    files = render_pages(edition_of(made_hostile(read_contents(release))))
    pages = {path: tree(page) for path, page in files.items() if path.endswith(".html")}
    for path, page in pages.items():
        assert page.xpath("//script/@src") == {"index.html": ["lookup.js"], "stories.html": ["search.js"]}.get(path, [])
        assert page.xpath("//script[not(@src)] | //b | //*[@onerror] | //a[contains(@href, 'javascript:')]") == []
    for path in ("index.html", "stories.html", "stories/0.html", "events/0.html", "challenge.html", page_path(GULL)):
        assert " ".join(HOSTILE) in text(pages[path])
    assert not etree.fromstring(files["chart.svg"]).xpath("//*[local-name() = 'script']")


def test_any_outlet_id_gets_a_safe_page_of_its_own():
    ids = ["gull", "Gull", "../gull", "gull/", "海鸥", "x" * 200]
    paths = {page_path(outlet).lower() for outlet in ids}
    assert len(paths) == len(ids)
    assert all(path.count("/") == 1 and len(path) < 120 for path in paths)


@pytest.mark.parametrize(
    ("first", "spelled"),
    [
        ("2024-03-17", "17 March 2024"),
        ("2024-03-04", "4 to 17 March 2024"),
        ("2024-02-17", "17 February to 17 March 2024"),
        ("2023-03-17", "17 March 2023 to 17 March 2024"),
    ],
)
def test_dates_are_spelled_briefly(first, spelled):
    assert period(Window(date.fromisoformat(first), PASSING.end)) == spelled


def test_the_images_carry_dates_intervals_and_the_notice(release, edition):
    words = " ".join(etree.parse(release / "chart.svg").getroot().itertext())
    assert all(each in words for each in ("4 to 17 March 2024", "Lean is not reliability", "Custom release"))
    assert words.count(" to +") + words.count(" to −") == len(edition.ratings.scores())
    png = (release / "chart.png").read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1600,))


def test_how_well_this_works_plots_each_rater_and_the_sweep_or_says_not_measured(release, draft):
    page = tree(release / "checks.html")
    assert [len(plot.xpath(".//circle")) for plot in page.find_class("plot")] == [12, 12]
    swept = documents.read(Sweep, release / "sweep.json")
    assert len(page.find_class("tick")) == 2 * sum(len(variant.scores) for variant in swept.variants) >= 24
    for needed in ("over 12 outlets", "story distance: 0.4", "60 members", "A custom release", "Known limits"):
        assert needed in text(page)
    assert "Not measured: the articles were imported" in text(page)
    assert "Not measured: a window is scored under other settings" in text(draft / "checks.html")


def test_the_catalogue_lists_every_measure_and_charts_those_that_are_fit_to_show(release, edition):
    catalogue = text(release / "measures.html")
    assert all(measure.question in catalogue for measure in declarations())
    shown = {page.stem for page in (release / "measures").iterdir()}
    hidden = {measure.name for measure in declarations()} - shown
    assert hidden - names_of("annotations") == {"number_discrepancy", "polarisation"}
    assert hidden == {measure.name for measure in declarations() if not measure.on_site}
    (rates,) = (each.tables[0].findings for each in edition.measures.measures if each.measure.name == "lifespan")
    bars = tree(release / "measures" / "lifespan.html").find_class("bars")[0].find_class("value")
    assert len(bars) == sum(finding.outcome == "measured" for finding in rates) > 0


@pytest.mark.parametrize("counted", ["stories", "events"])
def test_a_measures_page_keeps_three_answers_apart_and_gives_a_score_its_interval(edition, counted):
    findings = [
        Finding(
            subject=HOSTILE[0], outcome="measured", n=30, value=0, quotes=[Quote(GULL, "javascript:x", HOSTILE[1])]
        ),
        Finding(subject="Opinion", outcome="measured", n=30, value=0.4, low=0.1, high=0.6),
        Finding(subject="Looked for", outcome="none found", n=30),
        Finding(subject=f"7 {counted}", outcome="not measured", n=2, reason="too few", details={counted: 7}),
    ]
    first = next(each for each in edition.measures.measures if each.measure.on_site)
    measured = replace(first, tables=[Table(by="outlet", unit="x", findings=findings)])
    pages = render_pages(replace(edition, measures=replace(edition.measures, measures=[measured])))
    page = tree(pages[f"measures/{measured.measure.name}.html"])
    for needed in ("Measured: 2. None found: 1. Not measured: 7.", "0 n = 30", "+0.40 +0.10 to +0.60", *HOSTILE[:2]):
        assert needed in text(page)
    assert page.xpath("//script | //img | //a[contains(@href, 'javascript:')]") == []


def test_the_example_in_a_challenge_can_be_followed(cli, empty, release, edition, monkeypatch):
    page, example = tree(release / "challenge.html"), edition.widest_first[0]
    assert example.typical.sha256 in text(page)
    assert example.typical.sha256 in text(release / "events" / f"{example.number}.html")
    assert text(page).count("The operator has not said.") == 3
    monkeypatch.chdir(release.parent)
    assert "Verified" in cli(empty, *text(page.xpath("//pre")[-1]).split()[1:]).out


def test_a_share_has_no_sign_and_every_outlet_of_a_long_table_is_shown(edition):
    rows = [Finding(subject=f"Row {at}", outcome="measured", n=30, value=0.004, low=0, high=0.1) for at in range(99)]
    first = next(each for each in edition.measures.measures if each.measure.on_site)
    measured = replace(first, tables=[Table(by="outlet", unit="share of sentences", findings=rows)])
    pages = render_pages(replace(edition, measures=replace(edition.measures, measures=[measured])))
    assert pages[f"measures/{first.measure.name}.html"].count(b"0.004 <small>0.000 to 0.100</small>") == 99
