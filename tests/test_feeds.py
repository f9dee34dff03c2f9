"""Feeds, sitemaps and pages as they really come, and the inputs that broke other collectors."""

import gzip

import pytest
from feeds import BODY, entries, item, numbered, page, rss, sitemap

from tiltmeter_dagster.ingest.collect import xml_documents
from tiltmeter_dagster.ingest.collect.extraction import read_page
from tiltmeter_dagster.ingest.collect.fetching import Fetched, FetchFailed


@pytest.fixture
def read(empty, server):
    return lambda document, **answer: entries(empty, server, document, **answer)


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("2016/6/29 15:07:41", "2016-06-29T15:07:41Z"),
        ("1467212861", "2016-06-29T15:07:41Z"),
        ("Wed, 29 Jun 2016 17:07:41 CEST", "2016-06-29T15:07:41Z"),
        ("Mi, 29 Jun 2016 15:07:41", ""),
        ("03/04/2016", ""),
        ("2016", ""),
    ],
)
def test_a_date_is_true_or_unknown_and_the_item_is_kept(read, written, published):
    (entry,) = read(rss(item("/a", more=f"<pubDate>{written}</pubDate>")))
    assert (entry.published, entry.published_raw) == (published, written)


@pytest.mark.parametrize(
    "parts",
    [
        {"more": "<m:description>A caption</m:description>"},
        {"more": '<m:content url="/p.jpg"><m:title>A</m:title><m:description>B</m:description></m:content>'},
        {"summary": "<![CDATA[<figure><img src=p><figcaption>A caption</figcaption></figure><p>In short.</p>]]>"},
        {"summary": '<![CDATA[<div class="wp-caption"><div>A</div> caption</div>In <b>short</b>.]]>'},
        {"summary": "In short. The post Dredging appeared first on The Iron Gull."},
        {"title": "Dredging | Iron Gull"},
        {"title": "Dredging - Tern Times", "more": '<source url="https://tern.example">Tern Times</source>'},
    ],
)
def test_captions_and_site_names_stay_out_of_headline_and_lede(read, parts):
    (entry,) = read(rss(item("/a", **parts)))
    assert (entry.title, entry.summary) == ("Dredging", "In short.")


def test_an_ending_that_most_headlines_share_is_a_site_name_and_others_are_not(read):
    titles = ["A – Gull Online", "B – Gull Online", "C – Gull Online", "Deal done - sources"]
    found = read(rss(*(item(f"/{number}", title) for number, title in enumerate(titles))))
    assert [entry.title for entry in found] == ["A", "B", "C", "Deal done - sources"]


def test_links_that_share_a_guid_are_articles_of_their_own(read):
    assert len(read(rss(*(item(f"/{number}", more="<guid>same</guid>") for number in range(10))))) == 10


def test_tracking_makes_no_second_article_but_a_naming_query_does(read, server):
    links = ["/a?id=7&amp;utm_medium=x#top", "/a?smid=rss&amp;id=7", "/a?id=8&copy=2", "<![CDATA[/a?id=9&reg=2]]>"]
    found = read(rss(*map(item, [*links, "javascript:alert(1)"])))
    assert [entry.url for entry in found] == [server.url(f"/a?id={end}") for end in ("7", "8&copy=2", "9&reg=2")]


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16"])
@pytest.mark.parametrize("content_type", ["text/xml", "text/xml; charset=ISO-8859-1", "text/html"])
def test_the_encoding_that_the_xml_declares_is_believed(read, encoding, content_type):
    document = f'<?xml version="1.0" encoding="{encoding}"?>' + rss(item("/a", "<![CDATA[Q&amp;A: it’s café]]>"))
    assert read(document.encode(encoding), headers={"Content-Type": content_type})[0].title == "Q&A: it’s café"


@pytest.mark.parametrize("flaw", ["\x0b", "\x00", "&#3;", "&#x1F;"])
def test_a_control_character_loses_no_item(read, flaw):
    found = read(rss(item("/a"), item("/b", f"Dredg{flaw}ing"), item("/c")))
    assert [entry.title for entry in found] == ["Dredging"] * 3


def test_sitemaps_may_be_empty_gzipped_or_an_index(read, server):
    part = server.answer("/news.xml.gz", gzip.compress(sitemap(server.url("/a")).encode()))
    assert read(sitemap()) == []
    (entry,) = read(f"<sitemapindex><sitemap><loc>{part}</loc></sitemap></sitemapindex>")
    assert (entry.url, entry.title, entry.published) == (server.url("/a"), "A headline", "2024-04-02T13:00:00Z")


REFUSED = {
    "not a feed": "",
    "damaged": '<rss version="2.0"><chan',
    "not a news sitemap": "<urlset><url><loc>https://gull.example/</loc></url></urlset>",
    "could not be parsed": "<sitemapindex><sitemap><loc>http://[</loc></sitemap></sitemapindex>",
    "nested deeper": rss("<a>" * xml_documents.MAX_DEPTH),
    "more entries": numbered(range(xml_documents.MAX_FEED_ENTRIES + 1)),
    "declares entities": ('<!DOCTYPE rss [<!ENTITY a "aa">]>' + rss(item("/a", "&a;"))).encode("utf-16"),
    "larger than": gzip.compress(b" " * 21_000_000),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(read, message):
    with pytest.raises(FetchFailed, match=message):
        read(REFUSED[message])


POPULAR = [
    f'<a href="/{number}">Another fictional story that many people read today, number {number}</a>'
    for number in range(6)
]


@pytest.mark.parametrize(
    "after",
    [
        "<h2>Most popular</h2><ul>" + "".join(f"<li>{link}</li>" for link in POPULAR) + "</ul>",
        "<h3>Am meisten gelesen</h3>" + "".join(f"<p>{link}</p>" for link in POPULAR),
        '<div class="trending"><h2>Trending</h2><ol><li>Whale swims free after a long night</li></ol></div>',
        "<figure><img src=p><figcaption>The harbor at dawn, seen from the pilot boat.</figcaption></figure>",
        "<p>Subscribe today to continue reading. Already a subscriber? Sign in.</p>",
    ],
)
def test_what_surrounds_an_article_stays_out_of_its_text(after):
    assert read_page(Fetched("", page(after=after).encode()), "Dredging").body == BODY


def test_news_about_cookies_is_news():
    body = f"A fictional court ruled that sites which use cookies must let subscribers sign in freely. {BODY}"
    assert read_page(Fetched("", page(body).encode()), "Dredging").body == body
