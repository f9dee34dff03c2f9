"""The measures of annotations, on findings made by hand. The texts are model-written, and the people fictional."""

import random
from dataclasses import dataclass, field, replace

import pytest

from tiltmeter_dagster.analyses.annotation.document import Document
from tiltmeter_dagster.analyses.annotation.findings import (
    Actor,
    Annotation,
    Frame,
    Pattern,
    Place,
    Quoted,
    Speaker,
    Topic,
)
from tiltmeter_dagster.analyses.measures import catalogue
from tiltmeter_dagster.analyses.measures.annotated.articles import AnnotatedArticle
from tiltmeter_dagster.analyses.measures.annotated.boilerplate import boilerplate_in, without_boilerplate
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.means import mean_of
from tiltmeter_dagster.analyses.measures.catalogue import (
    frame_mix,
    loaded_language,
    profile,
    tone_toward_parties,
    tone_toward_people,
    topic_mix,
    voices,
)
from tiltmeter_dagster.core.configuration.panel import Outlet, Panel
from tiltmeter_dagster.core.manifest import Entry, Manifest, Watch
from tiltmeter_dagster.store.corpus.records import Member, Payload

TITLE = "Odile Quill sails for Norway"
LEAD = "Sen. Odile Quill opened the pier. Mayor Bram Marrow said it was late. Ada Vane spoke for the ferry firm."
BODY = f"{LEAD} {'Boats came and went ' * 40}all day."
SENATOR = Member(116, "Senate", "Q000001", "QUILL, Odile", "ME", "D", -0.3, "fictional")


def at(words, where="body"):
    start = {"title": TITLE, "body": BODY}[where].index(words)
    return where, start, start + len(words), words


def quill(tone, **changed):
    sentence = Quoted(*at("Sen. Odile Quill opened the pier."))
    return replace(Actor(*at("Odile Quill"), "Odile Quill", tone, None, "name", True, True, None, sentence), **changed)


def says(name, direct=False):
    return Speaker(*at("it was late"), name, direct, True, Quoted(*at(name)), "named", name == "Bram Marrow")


@dataclass
class Piece:
    outlet: str
    found: dict = field(default_factory=dict)
    day: int = 1
    full: bool = True


def pieces(count, outlet, day=1, full=True, **found):
    return [Piece(outlet, found, day, full)] * count


def tables(measure, written, members=(), owners=None):
    ids = sorted({piece.outlet for piece in written})
    articles = []
    for number, piece in enumerate(written):
        entry = Entry(
            piece.outlet, f"https://isles.example/{number}", TITLE, "", f"2019-04-{piece.day:02}T12:00:00Z", ""
        )
        document = Document(TITLE, BODY if piece.full else LEAD)
        articles.append(AnnotatedArticle(entry, document, Annotation(**piece.found), document.sentences))
    listed = {"outlets": ids, "completeness": Watch(None, {}), "articles": [each.entry for each in articles]}
    data = AnnotatedData(
        manifest=Manifest(snapshot_id="2019-04-01_2019-04-14", corpus_hash="", **listed),
        panel=Panel(fictional=True, outlets=[Outlet(outlet=each, owner_type=(owners or {}).get(each)) for each in ids]),
        texts=[Payload(TITLE, "", each.document.body) for each in articles],
        readings=[],
        stories=[],
        members=members,
        articles=articles,
    )
    found = measure.of_annotations(data)
    quotes = [quote.text for table in found for finding in table.findings for quote in finding.quotes]
    assert all(text == TITLE or (text in LEAD and text.endswith(".")) for text in quotes)
    assert len({table.by for table in found}) == len(found)
    return {table.by: {finding.subject: finding for finding in table.findings} or table.reason for table in found}


def values(table):
    return {subject: finding.value for subject, finding in table.items()}


def test_the_interval_of_a_count_is_wilsons_and_a_few_equal_values_are_not_certain():
    assert mean_of([1] * 5 + [0] * 15) == pytest.approx((0.25, 0.1119, 0.4687), abs=1e-4)
    assert mean_of([0] * 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert mean_of([0] * 20, least=-1).high > 0.05


def test_intervals_of_a_skewed_tone_cover_its_mean():
    draw = random.Random(1)
    means = [mean_of(draw.choices([-1, -0.5, 0, 1], [2, 2, 5, 1], k=20), least=-1) for _ in range(1000)]
    assert sum(mean.low <= -0.2 <= mean.high for mean in means) >= 940


def test_topics_are_shares_of_an_outlets_articles_from_its_floor_on():
    health, law = ([Topic(*at(TITLE, "title"), code)] for code in (3, 12))
    written = pieces(15, "gull", topic=health) + pieces(5, "gull", topic=law) + pieces(19, "tern", day=9, topic=law)
    found = tables(topic_mix, written + pieces(20, "skua"))
    gull = {subject: each.value for subject, each in found["outlet and topic"].items() if each.outlet == "gull"}
    assert (gull["gull: Health"], sum(gull.values())) == (0.75, 1)
    assert (found["outlet and topic"]["tern"].outcome, found["outlet and topic"]["tern"].n) == ("not measured", 19)
    assert found["outlet and topic"]["skua: No policy topic"].value == 1
    assert {each.n for each in found["topic and week"].values()} == {40}
    assert found["topic and week"]["Health: week from 2019-04-01"].value == 0.375


def test_a_long_article_counts_once_and_headlines_stay_apart_from_bodies():
    money, moral = (Frame(*at("opened the pier"), frame, {frame: 1.0}) for frame in (1, 3))
    headline = Frame(*at(TITLE, "title"), 3, {3: 1.0})
    written = pieces(10, "gull", frames=[headline, *[money] * 30]) + pieces(10, "gull", frames=[headline, moral])
    found = tables(frame_mix, written + pieces(20, "tern", full=False, frames=[headline, moral]))
    assert [each.value for each in found["frame"].values()][:3] == [0.5, 0.5, 0]
    assert found["outlet and frame"]["tern"].outcome == "not measured"
    assert (found["frame, in headlines"]["Morality"].value, found["frame, in headlines"]["Morality"].n) == (1, 40)


def test_a_sentence_too_long_to_quote_whole_is_no_example():
    long, short = (Frame(*at(words), 1, {1: 1.0}) for words in ("all day", "opened the pier"))
    quoted = [
        tables(frame_mix, pieces(20, "gull", frames=own))["frame"]["Economic"].quotes for own in ([long], [long, short])
    ]
    assert [[quote.text for quote in own] for own in quoted] == [[], ["Sen. Odile Quill opened the pier."]]


def test_an_outlet_is_set_beside_the_others_by_articles_and_in_its_own_voice():
    insult = quill(-1, own_voice=False)
    written = pieces(19, "gull", actors=[quill(1), insult]) + pieces(1, "gull", actors=[quill(-1)] * 40)
    written += pieces(20, "tern", actors=[quill(0)]) + pieces(19, "skua", actors=[quill(0)])
    beside = tables(tone_toward_people, written)["outlet and person"]
    assert list(beside) == ["Odile Quill: gull", "Odile Quill: tern"]
    gull = beside["Odile Quill: gull"]
    assert (gull.value, gull.n, gull.details["beyond_chance"]) == (0.9, 20, True)
    assert 0 < gull.low < 0.9 < gull.high
    assert gull.quotes[0].text == "Sen. Odile Quill opened the pier."


@pytest.mark.parametrize(
    ("counts", "actor", "is_listed"),
    [
        ((14, 13, 13), quill(0), True),
        ((13, 13, 13), quill(0), False),
        ((20, 20, 0), quill(0), False),
        ((20, 20, 20), quill(0, name="Quill"), False),
        ((20, 20, 20), quill(0, name="the old pilot", named=False), False),
    ],
)
def test_only_a_much_named_person_with_a_full_name_is_listed(counts, actor, is_listed):
    written = [
        each for count, outlet in zip(counts, "abc", strict=True) for each in pieces(count, outlet, actors=[actor])
    ]
    assert isinstance(tables(tone_toward_people, written)["person"], dict) == is_listed


def fortnight(tone_and_count):
    return [
        each
        for day in range(1, 15)
        for outlet in "abc"
        for tone, count in [tone_and_count(outlet, day)]
        for each in pieces(count, outlet, day, actors=[quill(tone)])
    ]


def test_a_change_of_tone_is_dated_and_a_change_in_who_writes_is_none():
    changes = tables(tone_toward_people, fortnight(lambda outlet, day: (-(day >= 9), 4)))["date of change"]
    assert values(changes) == {"Odile Quill: all outlets": -1}
    assert changes["Odile Quill: all outlets"].details["first_day_after"] == "2019-04-09"
    takes_over = fortnight(lambda outlet, day: (-1, 1 + 30 * (day >= 9)) if outlet == "a" else (0, 6))
    assert [each.outcome for each in tables(tone_toward_people, takes_over)["date of change"].values()] == [
        "none found"
    ]


def test_a_party_is_from_the_roster_or_the_text_and_otherwise_unknown():
    written = pieces(20, "gull", actors=[quill(1)])
    assert tables(tone_toward_parties, written)["party"] == "neither is named in 20 full bodies"
    assert values(tables(tone_toward_parties, written, [SENATOR])["party"]) == {"Democrats": 1}
    said = written + pieces(3, "gull", actors=[quill(1, party="R")])
    assert tables(tone_toward_parties, said)["party"]["Republicans"].n == 23
    disputed = said + pieces(1, "gull", actors=[quill(1, party="D")])
    assert tables(tone_toward_parties, disputed)["party"] == "neither is named in 20 full bodies"


def test_a_speaker_counts_once_in_an_article():
    written = pieces(5, "gull", speakers=[says("Odile Quill")] * 4) + pieces(
        4, "gull", speakers=[says("Ada Vane", True)]
    )
    found = tables(voices, written + pieces(11, "gull") + pieces(30, "tern", full=False), [SENATOR])
    assert values(found["speaker"]) == {"Odile Quill": 0.25}
    assert values(found["outlet"]) == {"gull": 0.2, "tern": None}
    assert values(found["party"]) == {"Democrats": 0.25, "Republicans": 0}


def test_loaded_language_is_of_the_outlets_own_voice_and_of_patterns_that_work(monkeypatch):
    monkeypatch.setattr(loaded_language, "meets_floor", lambda reading, pattern=None: pattern != "unsound")
    own = Pattern(*at("opened"), "sound", "word choice", True)
    others = [Pattern(*at("late"), "sound", "word choice", False), Pattern(*at("spoke"), "unsound", "emotion", True)]
    found = tables(loaded_language, pieces(20, "gull", patterns=[own, own, *others]) + pieces(20, "tern", full=False))
    sentences = len(Document("", BODY).sentences)
    assert values(found["outlet"]) == {"gull": round(1 / sentences, 4), "tern": None}
    assert values(found["outlet, in headlines"]) == {"gull": None, "tern": 0}
    assert list(found["pattern"]) == ["sound"]


@pytest.mark.parametrize(("pattern", "examples"), [("word choice", 1), ("opinionated", 0)])
def test_an_example_of_loaded_language_has_it_in_its_words(pattern, examples):
    found = tables(loaded_language, pieces(20, "gull", patterns=[Pattern(*at("opened"), pattern, "any", True)]))
    assert (found["outlet"]["gull"].value > 0, len(found["outlet"]["gull"].quotes)) == (True, examples)


def test_the_profile_counts_places_sources_and_the_recorded_owner():
    def norway(role, country="NO"):
        return [Place(*at("Norway", "title"), 1, "Norway", "country", country, None, role)]

    sources = [says("Bram Marrow"), says("Ada Vane"), says("Ada Vane")]
    written = pieces(5, "gull", places=norway("about"), speakers=sources) + pieces(1, "tern") + pieces(1, "skua")
    written += pieces(15, "gull", places=norway("about", "PR") + norway("dateline") + norway("mention"))
    written += pieces(20, "gull", speakers=sources)
    found = tables(profile, written, owners={"gull": "Non-profit", "tern": "public company", "skua": "trust"})
    assert (found["places abroad"]["gull"].value, found["official sources"]["gull"].value) == (0.25, 0.5)
    assert values(found["kind of owner"]) == {"gull": 0, "skua": None, "tern": 1}


def test_a_measure_on_a_reading_under_its_floor_is_experimental_and_off_the_site(monkeypatch):
    monkeypatch.setattr(catalogue, "meets_floor", lambda reading: reading != "topic")
    standing = {each.name: (each.status, each.on_site) for each in catalogue.declarations()}
    assert (standing["topic_mix"], standing["frame_mix"]) == (("experimental", False), ("unvalidated", True))


def test_what_is_found_in_a_promo_or_a_caption_does_not_count(method):
    promo, caption = (
        "Get the shocking truth from Ada Vane every morning.",
        "A shocking pier at dusk. (Ann Quill/Gull Photo)",
    )
    news = ["A shocking storm shut the harbour.", "Ferries were held by shocking fog.", "Prices took a shocking turn."]
    documents = [
        Document(f"Day {number}", f"{caption * (not number)}\n{text}\n{promo}") for number, text in enumerate(news)
    ]
    for outlets, expected in ((["gull"] * 3, news[:1]), (["gull", "tern", "skua"], [news[0], promo])):
        first, cuts = documents[0], boilerplate_in(outlets, documents, method)[0]
        found = [Pattern(*first.quoted(span), "loaded", "emotion", True) for span in first.sentences[1:]]
        kept, sentences = without_boilerplate(first, Annotation(patterns=found), cuts)
        assert [each.quote for each in kept.patterns] == list(map(first.text, sentences[1:])) == expected


@pytest.mark.parametrize(("columns", "is_cut"), [(4, False), (5, True)])
def test_a_sign_off_is_boilerplate_however_large_the_outlet(method, columns, is_cut):
    documents = [Document(f"Day {day}", f"Boat{day} sank{day} today{day}.") for day in range(400)]
    documents += [
        Document(f"Column {day}", f"Tide{day} turns{day} now{day}. Subscribe to me!") for day in range(columns)
    ]
    assert bool(boilerplate_in(["gull"] * len(documents), documents, method)[-1]) == is_cut
