"""The outside world of a replay: recorded articles on new dates, pages that fail, and Congress over a new year."""

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from html import escape

from common import DATA
from govinfo import in_parts, package, zipped

RECORDED = DATA / "benchmark" / "web-2019-04"
LISTING_APPEARS, ROSTER_APPEARS = date(2019, 1, 5), date(2019, 2, 5)
_FEWEST_ARTICLES, _MOST_A_DAY, _DAYS_IN_A_FEED, _FAULT_EVERY = 140, 4, 6, 11

# All fictional. Each has this word, which no article has.
WALL_WORD = "Quillpass"
_PITCH = f"Readers with a {WALL_WORD} enjoy every story, puzzle and newsletter, on any device, for a dollar a week. "
_WALLS = {
    "teaser": "<article><h1>{title}</h1><p>{opening}…</p><p>The rest needs a " + WALL_WORD + ".</p></article>",
    "offer": "<main><h1>{title}</h1>"
    + f"<p>{_PITCH}Cancel whenever you like, and keep the tote bag.</p>" * 2
    + "</main>",
    "consent": f"<main><h1>Before you go on</h1><p>{WALL_WORD} and its 412 partners store identifiers on your device "
    "to measure audiences and to choose advertising. You may object to this at any time in the settings.</p></main>",
    "bot check": f"<main><h1>One moment</h1><p>{WALL_WORD} is making sure that you are a person. This takes a few "
    "seconds, after which you will be sent on to the page that you asked for.</p></main>",
    "script only": f"<div id=app></div><noscript><p>{WALL_WORD} does not work without scripts.</p></noscript>",
}
_FRONT_PAGE = "".join(f"<p>{WALL_WORD} front page, item {number}: harbour dues rise again.</p>" for number in range(9))
FAULTS = [*_WALLS, "front page", "down at first"]


@dataclass(frozen=True)
class Item:
    outlet: str
    path: str
    day: date
    title: str
    body: str
    fault: str | None

    def opening(self, words):
        return " ".join(self.body.split()[:words])


def recorded_items(days):
    """Each outlet's articles keep their order, and are spread evenly over the days."""
    by_outlet = defaultdict(list)
    for row in map(json.loads, gzip.decompress((RECORDED / "articles.jsonl.gz").read_bytes()).splitlines()):
        if len(row["body"].split()) > 80:
            by_outlet[row["outlet"]].append(row)
    items = []
    for outlet, rows in sorted(by_outlet.items()):
        rows.sort(key=lambda row: (row["observed_at"], row["url"]))
        count = min(len(rows), _MOST_A_DAY * len(days)) if len(rows) >= _FEWEST_ARTICLES else 0
        for number in range(count):
            row, (turn, rest) = rows[number * len(rows) // count], divmod(len(items), _FAULT_EVERY)
            fault = None if rest else FAULTS[turn % len(FAULTS)]
            day = days[number * len(days) // count]
            items.append(Item(outlet, f"/{outlet}/news/{number}", day, row["title"], row["body"], fault))
    return items


def serve_day(server, items, today):
    """What the server answers from now on. Every other outlet's feed has summaries."""
    for number, outlet in enumerate(sorted({item.outlet for item in items})):
        listed = [each for each in items if each.outlet == outlet and 0 <= (today - each.day).days < _DAYS_IN_A_FEED]
        entries = "".join(
            f"<item><link>{server.url(item.path)}</link><title>{escape(item.title)}</title>"
            f"<description>{escape(item.opening(30)) if number % 2 else ''}</description></item>"
            for item in listed
        )
        server.answer(f"/{outlet}/feed", f'<rss version="2.0"><channel>{entries}</channel></rss>')
        server.answer(f"/{outlet}/", _html("Front page", _FRONT_PAGE))
        for item in listed:
            _serve_page(server, item, today)
    _serve_congress(server, today)


def _html(title, body):
    return f'<html><head><meta charset="utf-8"><title>{escape(title)}</title></head><body>{body}</body></html>'


def _serve_page(server, item, today):
    if item.fault == "front page":
        server.answer(item.path, status=302, headers={"Location": f"/{item.outlet}/"})
    elif item.fault == "down at first" and today == item.day:
        server.answer(item.path, status=500)
    else:
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in item.body.splitlines())
        wall = _WALLS.get(item.fault, "").format(title=escape(item.title), opening=escape(item.opening(18)))
        body = wall or f"<article><h1>{escape(item.title)}</h1>{paragraphs}</article>"
        server.answer(item.path, _html(item.title, body), headers={"Content-Type": "text/html; charset=utf-8"})


def _serve_congress(server, today):
    """A fictional member speaks each Friday and Sunday. A day's Record is listed on the next."""
    days = [day for back in range(1, 30) if (day := today - timedelta(back)).isoweekday() in (5, 7)]
    for year in range(2016, 2020 if today >= LISTING_APPEARS else 2019):
        names = [f"CREC-{day}" for day in days if day.year == year]
        listed = "".join(f"<url><loc>{server.url(f'/app/details/{name}')}</loc></url>" for name in names)
        server.answer(f"/sitemap/CREC_{year}_sitemap.xml", f"<urlset>{listed}</urlset>")
    for day in days:
        speech = f"  Mr. QUILL. I rise on {day} to speak of harbour dues, which are too high for our boats."
        files = package(day, speech, 115 + (day >= date(2019, 1, 3)), members=[("Mr. QUILL", "FICTIONAL", "R", "OH")])
        server.answer(f"/content/pkg/CREC-{day}.zip", in_parts(zipped(f"CREC-{day}", files)))
    for congress in (114, 115, 116) if today >= ROSTER_APPEARS else (114, 115):
        members = (DATA / "congress" / "voteview" / f"HS{max(congress, 115)}_members.csv").read_text()
        server.answer(f"/static/data/out/members/HS{congress}_members.csv", members.replace("\n115,", f"\n{congress},"))
