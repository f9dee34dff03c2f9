"""Where a collected article's body comes from: the feed, the page under any of its addresses, or a later try."""

import json
from datetime import timedelta
from html import escape

import pytest
from feeds import articles, client, collect, entries, item, one_outlet, rss, scored_articles, sitemap, unread_pages
from ferry_story import OFFERS, PARAGRAPHS, SUMMARY, TEXT, TITLE, WALLS, html
from fiction import NOW

from tiltmeter_dagster.ingest.collect import retries, spool


@pytest.fixture
def home(empty, server):
    return one_outlet(empty, server)


def announce(server, *links):
    server.answer("/feed", rss(*(item(link, TITLE, summary=SUMMARY) for link in links)))


def later(hours):
    return NOW + timedelta(hours=hours)


def marked_up(paragraphs):
    return "".join(f"<p>{each}</p>" for each in paragraphs)


def encoded(content):
    space = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return f"<content:encoded {space}><![CDATA[{content}]]></content:encoded>"


def atom(content, kind, summary=f"<summary>{SUMMARY}</summary>"):
    entry = f'<title>{TITLE}</title><link href="/1"/>{summary}<content type="{kind}">{content}</content>'
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{entry}</entry></feed>'


def with_content(content):
    return rss(item("/1", TITLE, encoded(content), SUMMARY))


WHOLE = marked_up(PARAGRAPHS)
SIGN_OFF = f'<p>The post <a href="/1">{TITLE}</a> appeared first on <a href="/">The Iron Gull</a>.</p>'
FULL_FEEDS = {
    "rss": with_content(WHOLE),
    "signed, with a photo": with_content(f"<figure><figcaption>A ferry at dawn</figcaption></figure>{WHOLE}{SIGN_OFF}"),
    "atom": atom(escape(WHOLE), "html"),
    "xhtml": atom(f'<div xmlns="http://www.w3.org/1999/xhtml">{WHOLE}</div>', "xhtml"),
    "text": atom("\n\n".join(PARAGRAPHS), "text"),
    "no summary": atom(escape(WHOLE), "html", summary=""),
}


@pytest.mark.parametrize("name", FULL_FEEDS)
def test_a_feeds_full_text_is_the_body_and_spares_the_request(home, server, name):
    server.answer("/feed", FULL_FEEDS[name])
    collect(home)
    (article,) = articles(home)
    assert (article["body"], unread_pages(home), "/1" in server.requested) == (TEXT, 0, False)
    assert article["summary"] == (" ".join(PARAGRAPHS) if name == "no summary" else SUMMARY)


OPENING = marked_up(PARAGRAPHS[3::-1])  # it ends on the topic, so that only what follows marks it as a teaser


@pytest.mark.parametrize(
    "content",
    [
        marked_up(PARAGRAPHS[:2]),
        marked_up([" ".join(PARAGRAPHS[:4])]),
        OPENING + "<p>The first payments would [&#8230;]</p>",
        OPENING + "<p>The first payments would [&#8230;]</p>" + SIGN_OFF,
        OPENING + '<p><a href="/1?utm_source=rss">Weiterlesen</a></p>',
        OPENING + '<p><a href="https://short.example/x">Read more</a></p>',
        OPENING + marked_up([OFFERS["members"]]),
    ],
)
def test_content_that_is_a_teaser_leaves_the_body_to_the_page(home, server, content):
    server.answer("/feed", with_content(content))
    server.answer("/1", html())
    collect(home)
    assert [each["body"] for each in articles(home)] == [TEXT]


def test_entries_can_be_tried_without_storing_them(home, server):
    server.answer("/2", WALLS["scripts, alone"])
    listed = entries(home, server, rss(item("/1", TITLE, encoded(WHOLE), SUMMARY), item("/2")))
    with client(home) as web:
        tried = spool.as_collected(web, spool.Sighting("gull", server.url("/feed"), "", listed))
    assert ([each.payload.body for each in tried], articles(home)) == ([TEXT, ""], [])


def test_of_two_feeds_that_list_a_link_the_fuller_entry_is_stored(empty, server):
    feeds = [server.answer("/a-map", sitemap(server.url("/1"))), server.answer("/feed", with_content(WHOLE))]
    collect(one_outlet(empty, server, feed=feeds))
    assert [(each["title"], each["body"]) for each in articles(empty)] == [(TITLE, TEXT)]


def canonical(link, paragraphs=PARAGRAPHS, **more):
    return html(paragraphs, head=f'<link rel="canonical" href="{link}">', **more)


def stored_paths(home, server):
    return [each["url"].removeprefix(server.url("")) for each in scored_articles(home)]


@pytest.mark.parametrize(
    ("listed", "link", "stored"),
    [
        ("/news/7/amp", "/news/7", "/news/7"),
        ("/news/7?output=amp", "7", "/news/7"),
        ("/story?id=7&view=print", "?id=7", "/story?id=7"),
        ("/p/7", "/2024/assembly-passes-ferry-subsidy", "/2024/assembly-passes-ferry-subsidy"),
        ("/news/7", "/", "/news/7"),
        ("/news/7", "/news/", "/news/7"),
        ("/2024/03/ferry", "/2024/03", "/2024/03/ferry"),
        ("/story.php?id=7", "/story.php", "/story.php?id=7"),
        ("/news/7", "/2019/rowers-win-by-a-whisker", "/news/7"),
        ("/news/7", "https://wire.example/assembly-passes-ferry-subsidy", "/news/7"),
        ("/news/7", "http://[", "/news/7"),
        ("/news/7", "javascript:go()", "/news/7"),
    ],
)
def test_an_article_takes_its_canonical_address_only_where_that_is_its_own(home, server, listed, link, stored):
    announce(server, escape(server.answer(listed, canonical(link))))
    for hours in (0, 1):
        collect(home, later(hours))
    assert (stored_paths(home, server), server.requested.count(listed)) == ([stored], 1)


@pytest.mark.parametrize("link", ["/news/7", "/node/99", "https://wire.example/7"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("at_once", [True, False])
def test_one_article_under_several_addresses_is_stored_once(cli, home, server, link, order, at_once):
    links = [server.answer(path, canonical(link)) for path in ("/news/7", "/news/7/amp", "/politics/7")][::order]
    for count in (3, 3) if at_once else (1, 2, 3, 3):
        announce(server, *links[:count])
        collect(home)
    assert ([each["body"] for each in articles(home)], server.requested.count("/news/7/amp")) == ([TEXT], 1)
    cli(home, "audit")


@pytest.mark.parametrize("link", ["/", "/news", "/news/0"])
def test_articles_that_all_give_one_canonical_address_stay_apart(home, server, link):
    announce(
        server,
        *(
            server.answer(f"/news/{n}", canonical(link, [PARAGRAPHS[0], *PARAGRAPHS[2 * n + 1 : 2 * n + 3]]))
            for n in (0, 1, 2)
        ),
    )
    collect(home)
    assert stored_paths(home, server) == ["/news/0", "/news/1", "/news/2"]


@pytest.mark.parametrize(("link", "stored"), [("/news/7", 1), ("/news", 2)])
def test_unread_pages_with_one_headline_are_one_article_unless_their_address_is_a_sections(home, server, link, stored):
    teaser = canonical(link, [PARAGRAPHS[0], OFFERS["plain"]])
    announce(server, *(server.answer(path, teaser) for path in ("/news/7", "/news/8")))
    collect(home)
    assert (len(articles(home)), unread_pages(home)) == (stored, stored)


def test_the_canonical_address_of_a_wall_names_no_article(home, server):
    wall = server.answer("/consent-form-1", canonical("/consent-form-1", [OFFERS["account"]]))
    announce(server, *(server.answer(path, status=302, headers={"Location": wall}) for path in ("/1", "/2")))
    collect(home)
    assert (stored_paths(home, server), unread_pages(home)) == (["/1", "/2"], 2)


def test_another_address_can_supply_the_body_that_the_first_withheld(home, server):
    announce(server, server.answer("/news/7", status=403))
    collect(home)
    announce(server, server.answer("/news/7/amp", canonical("/news/7")))
    collect(home, later(13))
    (article,) = scored_articles(home)
    assert (article["body"], article["observed_at"], unread_pages(home)) == (TEXT, "2024-04-02T12:00:00Z", 0)


@pytest.mark.parametrize("failure", [{"status": 503}, {"status": 404}, {"body": WALLS["bot check, alone"]}])
def test_a_page_that_is_read_later_is_scored_on_its_first_day(cli, home, server, failure):
    announce(server, server.answer("/1", **failure))
    for hours in (0, 1):
        collect(home, later(hours))
        assert unread_pages(home) == 1
    announce(server)
    server.answer("/1", html())
    for hours in (13, 20):
        collect(home, later(hours))
    assert sorted(each["body"] for each in articles(home)) == ["", TEXT]
    (row,) = map(json.loads, cli(home, "export", "articles", "--format", "jsonl").out.splitlines())
    assert (row["body"], row["observed_at"], unread_pages(home)) == (TEXT, "2024-04-02T12:00:00Z", 0)
    cli(home, "audit")


def hours_of_requests(home, server, hours):
    asked = []
    for hour in hours:
        server.requested.clear()
        collect(home, later(hour))
        asked += [hour] * server.requested.count("/1")
    return asked


@pytest.mark.parametrize(
    ("answer", "hours", "asked"),
    [
        ({"status": 403}, [0, 0.1, 0.5, 2, 4, 7, 15, 21, 30, 35], [0, 0.1, 2, 7, 21]),
        ({"status": 429, "headers": {"Retry-After": "7200"}}, [0, 1, 3], [0, 3]),
        ({"status": 403}, [0, 72], [0]),
    ],
)
def test_a_page_is_tried_a_few_times_within_about_a_day(home, server, answer, hours, asked):
    announce(server, server.answer("/1", **answer))
    assert hours_of_requests(home, server, hours) == asked
    assert (len(articles(home)), unread_pages(home)) == (1, 1)


def test_a_wall_known_only_by_its_repetition_is_not_tried_alone(home, server):
    links = [server.answer(f"/{n}", html(title=f"{TITLE} {n}")) for n in range(3)]
    server.answer("/feed", rss(*(item(link, f"{TITLE} {n}") for n, link in enumerate(links))))
    collect(home)
    server.answer("/0", status=500)
    collect(home, later(1))
    assert unread_pages(home) == 3


@pytest.mark.parametrize("module", [spool, retries])
def test_a_crash_while_storing_loses_no_retry(home, server, monkeypatch, module):
    def crash_after(*arguments):
        append(*arguments)
        raise KeyboardInterrupt

    append = module.append
    announce(server, server.url("/1"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, "append", crash_after)
        collect(home)
        server.answer("/1", html())
        collect(home, later(1))
    server.answer("/1", html())
    collect(home, later(2))
    assert sorted(each["body"] for each in articles(home)) == ["", TEXT]
    assert server.requested.count("/1") == 2
