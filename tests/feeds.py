"""Fictional feeds and pages, and collecting them without Dagster."""

from contextlib import closing, suppress
from datetime import timedelta

from fiction import NOW, store

from tiltmeter_dagster.core.configuration.panel import Outlet
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.window import timestamp
from tiltmeter_dagster.ingest.collect.feeds import read_entries
from tiltmeter_dagster.ingest.collect.rounds import collect_feeds
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.ingest.completeness.health import outlet_health
from tiltmeter_dagster.store.corpus import poll_log, queries
from tiltmeter_dagster.store.corpus.records import Article, Payload, Poll
from tiltmeter_dagster.store.corpus.store import append, open_corpus

BODY = (
    "The fictional harbor board met on Monday and voted to dredge the channel before the winter storms arrive. "
    "Pilots had warned that silt was narrowing the approach, and two ferries have touched bottom this year."
)


def page(body=BODY, after=""):
    return f"<html><body><nav>Menu</nav><article><h1>Dredging</h1><p>{body}</p>{after}</article></body></html>"


def rss(*items):
    channel = f"<channel><title>Fictional</title>{''.join(items)}</channel>"
    return f'<rss version="2.0" xmlns:m="http://search.yahoo.com/mrss/">{channel}</rss>'


def item(link, title="Dredging", more="", summary="In short."):
    return f"<item><title>{title}</title><link>{link}</link>{more}<description>{summary}</description></item>"


def numbered(numbers):
    return rss(*(item(f"/politics/{number}", f"Story {number}") for number in numbers))


def sitemap(*links):
    news = "<n:news><n:title>A headline</n:title><n:publication_date>2024-04-02T13:00Z</n:publication_date></n:news>"
    pages = "".join(f"<url><loc>{link}</loc>{news}</url>" for link in links)
    spaces = (
        'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"'
    )
    return f"<urlset {spaces}>{pages}</urlset>"


def client(home, **changes):
    return closing(WebClient(home.settings.model_copy(update=changes), allow_private=True))


def entries(home, server, document, **answer):
    with client(home) as web:
        response = web.get(server.answer("/feed", document, **answer))
        return read_entries(web, response, Outlet(outlet="gull", name="The Iron Gull"))


def one_outlet(home, server, **details):
    return store(home, "outlets", [{"outlet": "gull", "feed": server.url("/feed")} | details])


def collect(home, now=NOW, **options):
    """One round. That every feed failed is for the test to find in the polls."""
    with client(home) as web, suppress(TiltmeterError):
        collect_feeds(home, web, lambda: now, **options)


def polls(home):
    with open_corpus(home.corpus_file) as corpus:
        return poll_log.polls(corpus, queries.ALL_TIME)


def scored_articles(home):
    return articles(home, all_versions=False)


def unread_pages(home):
    return sum(outlet.unread_pages for outlet in outlet_health(home, NOW))


def articles(home, all_versions=True):
    with open_corpus(home.corpus_file) as corpus:
        stored = queries.articles(corpus, queries.ALL_TIME, all_versions=all_versions)
        return [vars(each) | vars(queries.payload(corpus, each.payload)) for each in stored]


def poll_for_days(home, articles_a_day, now, days):
    """Stores hourly polls of the outlets' first feeds, and their articles, for the whole days before `now`."""
    records, midnight = [], now.replace(hour=0)
    for outlet in (each for each in home.panel.outlets if each.outlet in articles_a_day):
        for hours in range(days * 24, 0, -1):
            name, at = outlet.outlet, timestamp(midnight - timedelta(hours=hours))
            records.append(Poll(name, outlet.feeds[0], at, "feed", "read", 1800, entries=1, fresh=1))
            if hours % 24 < articles_a_day[name]:
                records.append(Article(name, f"https://{name}.example/{hours}", at, Payload("Dredging"), "fictional"))
    with open_corpus(home.corpus_file) as corpus:
        append(corpus, records, now)
