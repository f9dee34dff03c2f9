"""From an article's text to its phrases. The Gull and its writers are fictional."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.formats.cuts import kept_spans, reading_from
from tiltmeter_dagster.lean.article_phrases import count_article_phrases, political_articles
from tiltmeter_dagster.lean.member_phrases import Speaker, count_member_phrases
from tiltmeter_dagster.store.corpus.records import Payload
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.phrases import Lexicon
from tiltmeter_dagster.text.reading import ArticleText, Reading, read_blind

METHOD = shipped_method()
TOPICS = ["ferries", "herring", "turbines", "rents", "schools", "clinics", "cutters", "wages"]
awkward_text = st.lists(st.sampled_from([*"aİé😀 .\n\r\xa0'\"“|", "ab ", "Gull ", "GOP ", "the "]), max_size=40).map(
    "".join
)


def phrases_in(text):
    return set(Lexicon(METHOD.anchor).spans(text))


def test_the_text_comes_from_the_body_else_the_summary_and_does_not_repeat_the_headline():
    articles = [ArticleText("Gale", "short sum", "Gale one two three"), ArticleText("B", "in a word", " ")]
    assert [reading.passage(2) for reading in read_blind(articles, [], METHOD)] == ["Gale\none two", "B\nin a"]


def test_a_paragraph_under_many_headlines_is_not_read():
    notice = "Wir nutzen Kekse."
    articles = [ArticleText(title, f"Summary {title}", notice) for title in "AB"]
    articles.append(ArticleText("C", "", f"{notice}\nThe news."))
    assert [reading.text for reading in read_blind(articles, [], METHOD)] == ["Summary A", "Summary B", "The news."]
    assert read_blind(articles[:2], [], METHOD)[0].text == notice


@pytest.mark.parametrize(
    "own", ["The Iron Gull", "irongull.example", "www.irongull.example", "amp.irongull.co.example"]
)
def test_own_name_and_byline_are_cut_and_plain_words_are_not(own):
    body = "By WREN OXENBARROW and Bram Fennimoor. Staff told IRON GULL that an iron gull rusts."
    (reading,) = read_blind(
        [ArticleText("Ferry sinks | Iron Gull", "", body, "By Wren Oxenbarrow, Bram Fennimoor & Staff")], [own], METHOD
    )
    assert not {"Gull", "GULL", "WREN", "Bram"} & set(reading.passage(99).split())
    assert {"staff told", "iron gull", "ferri sink"} <= phrases_in(reading.passage(99))
    assert "told iron" not in phrases_in(reading.text), "no phrase forms across a cut"


@pytest.mark.parametrize(
    ("headline", "body", "stamped"),
    [
        ("{} | Stop the death tax", "{}", 5),
        ("{}", "{} Stop the death tax! More on {}", 5),
        ("{}", "{} so stop the cruel death tax now and read on about {}", 5),
        ("Death tax {}", "{}", 8),
    ],
)
def test_a_slogan_is_cut_wherever_it_is_stamped(headline, body, stamped):
    def article(topic, stamp):
        title, text = f"Vote on {topic}".replace("Vote on", topic[::-1]), f"{topic.upper()} divide {topic[1:]}."
        return (
            ArticleText(headline.format(title), "", body.format(text, topic)) if stamp else ArticleText(title, "", text)
        )

    readings = read_blind([article(topic, number < stamped) for number, topic in enumerate(TOPICS)], [], METHOD)
    assert not any("death tax" in phrases_in(reading.passage(99)) for reading in readings)
    assert all(f"{topic.upper()} divide" in reading.text for topic, reading in zip(TOPICS, readings, strict=True))


def test_articles_without_text_do_not_hide_a_short_slogan():
    articles = [ArticleText(topic, f"Death tax {topic}" * (number > 1), "") for number, topic in enumerate(TOPICS)]
    assert [reading.text for reading in read_blind(articles, [], METHOD)] == ["", "", *TOPICS[2:]]


def test_a_phrase_that_an_outlet_is_fond_of_is_no_slogan():
    articles = [
        ArticleText(f"{topic} face {'death tax' if topic != 'wages' else 'cuts'} in {topic[::-1]}", "", "")
        for topic in TOPICS
    ]
    articles = [ArticleText(each.title.replace("face ", ""), "", "") for each in articles]
    assert sum("death tax" in phrases_in(reading.headline) for reading in read_blind(articles, [], METHOD)) == 7


@given(st.lists(st.tuples(awkward_text, awkward_text, awkward_text), min_size=1, max_size=7))
def test_a_reading_can_be_made_again_from_its_text_and_its_published_cuts(texts):
    payloads = [Payload(*text) for text in texts]
    readings = read_blind([ArticleText(*text) for text in texts], ["Gull"], METHOD)
    spans = kept_spans(payloads, readings)
    assert [reading_from(text, spans[spans[:, 0] == row]) for row, text in enumerate(payloads)] == readings


def test_phrases_skip_stop_words_and_stay_within_a_clause():
    assert phrases_in("Securing the borders. Taxes rise\nagainst Ann's wish") == {
        "secur border",
        "tax rise",
        "ann wish",
    }


def test_words_near_a_partys_name_are_phrases_of_their_own():
    near = {phrase for phrase in phrases_in("Gone. Far angry old GOP will gut the care. Dems") if "~" in phrase}
    assert near == {f"republican ~ {word}" for word in ("angri", "old", "gut", "care")}


@given(awkward_text)
def test_every_phrase_can_be_quoted_from_its_text(text):
    for phrase, (start, end) in Lexicon(METHOD.anchor).spans(text).items():
        assert phrase in phrases_in(text[start:end])


@pytest.fixture(scope="module")
def vocabulary():
    speakers = [Speaker(str(number), "D", None) for number in range(5)]
    speeches, lexicon = ["Death tax. Living wage. Republicans lie"] * 4 + ["Apple pie"] * 50, lexicon_for(METHOD)
    speaker_of_speech = np.arange(len(speeches)).clip(max=4)
    floor = np.zeros(len(speeches), bool)
    return count_member_phrases(speakers, speaker_of_speech, floor, lexicon, lexicon.find(speeches), METHOD).vocabulary


def test_one_speaker_makes_no_phrase_and_a_swapped_name_is_counted_only_if_congress_says_it(vocabulary):
    known = dict(zip(vocabulary.phrases, vocabulary.known, strict=True))
    assert "apple pie" not in known
    assert (known["republican lie"], known["democrat lie"], known["democrat ~ lie"]) == (True, False, True)
    assert vocabulary.phrases[vocabulary.swapped[vocabulary.phrases.index("democrat lie")]] == "republican lie"


def test_phrases_are_counted_outside_quotations_by_depth_and_only_once(vocabulary, method):
    readings = [
        Reading("Death tax", f"Death tax. {'Word. ' * 30}Living wage. {'Word ' * 500}Republicans lie"),
        Reading("Pie", 'A 12" pie, "death tax", “death tax” and a living wage'),
    ]
    found = count_article_phrases(readings, np.array([0, 0]), vocabulary, method)
    uses = [
        (*use[:2], vocabulary.phrases[use[2]]) for use in zip(found.article, found.depth, found.phrase, strict=True)
    ]
    assert uses == [(0, 0, "death tax"), (0, 2, "living wage"), (1, 1, "living wage")]


def test_an_article_is_political_by_its_opening_and_a_copy_counts_only_for_another_outlet(vocabulary, method):
    politics, sport = Reading("Death tax vote fails", ""), Reading("Late sprint decides regatta", "")
    found = count_article_phrases([politics, sport, politics, politics], np.array([0, 0, 0, 1]), vocabulary, method)
    assert political_articles(found, vocabulary, method.political_share).tolist() == [True, False, False, True]
    assert political_articles(found, vocabulary, 0.5).tolist() == [False] * 4
