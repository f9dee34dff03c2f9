"""Which version counts when an article is imported twice, also in what earlier versions stored and released."""

import json
from dataclasses import replace

import pytest
from fiction import NOW, PASSING, article_rows, dates, store
from releasing import files_in

from tiltmeter_dagster import api
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.release.verification.past_home import home_at_release
from tiltmeter_dagster.store.corpus import custody, queries
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import append, open_corpus

SEEN, LINK = "2024-03-05T00:00:00Z", "https://gull.example/a"
BARE = [{"outlet": "gull", "url": f"{LINK}{n}", "title": f"Dredging {n}", "date": SEEN} for n in range(20)]
FULL = [row | {"text": "The channel is deeper."} for row in BARE]


def scored_texts(home):
    with open_corpus(home.corpus_file) as corpus:
        return [queries.payload(corpus, each.payload) for each in queries.articles(corpus, queries.ALL_TIME)]


def put(home, articles):
    with open_corpus(home.corpus_file) as corpus:
        append(corpus, articles, NOW)


@pytest.mark.parametrize("files", [(BARE, FULL), (FULL, BARE)])
def test_the_fuller_version_counts_in_either_order(empty, files):
    for rows in files:
        store(empty, "articles", rows)
    assert [text.body for text in scored_texts(empty)] == ["The channel is deeper."] * 20


def test_a_fetched_page_and_an_earlier_sighting_still_beat_a_fuller_version(empty):
    fetched = Article("gull", f"{LINK}0", SEEN, Payload("Dredging", body="Deeper."), "page", page_url=LINK)
    put(empty, [fetched, replace(fetched, url=f"{LINK}1", observed_at="2024-03-04T00:00:00Z", page_url="")])
    store(empty, "articles", FULL[:2])
    assert [text.body for text in scored_texts(empty)] == ["Deeper."] * 2


@pytest.mark.parametrize(
    "unclean",
    [
        {"body": "<p>The <a href='x'>channel</a> &amp; more</p><figcaption>A boat</figcaption>"},
        {"body": "The @ @ @ @ @ channel"},
        {"summary": "Deeper.", "body": "The channel is … [+20 chars]"},
        {"summary": "NA", "body": "NA"},
        {"title": "Dredging - Gull", "summary": "Dredging Gull"},
    ],
)
def test_a_row_that_was_stored_uncleaned_gives_way_to_its_cleaned_twin_and_counts_once(empty, tmp_path, unclean):
    texts = [
        {"title": f"Dredging {n}"} | {k: v.replace("ing", f"ing {n}") for k, v in unclean.items()} for n in range(12)
    ]
    rows = [
        text | {"outlet": "gull", "url": f"{LINK}{n:02}?utm_source=x&p=1", "date": SEEN} for n, text in enumerate(texts)
    ]
    put(
        empty,
        [
            Article("gull", row["url"], SEEN, Payload(**text), "import:a", SEEN)
            for row, text in zip(rows, texts, strict=True)
        ],
    )
    fresh = store(Home.at(tmp_path / "fresh"), "articles", rows)
    assert scored_texts(store(empty, "articles", rows)) == scored_texts(fresh)


def test_a_clean_link_finds_the_article_that_was_stored_with_tracking(empty):
    put(empty, [Article("gull", f"{LINK}0{end}", SEEN, Payload("Dredging"), "import:a") for end in ("?ref=x", "?p=2")])
    assert [text.body for text in scored_texts(store(empty, "articles", FULL[:1]))] == ["", "The channel is deeper."]


@pytest.mark.parametrize(("version", "is_by_hash"), [("0.7.0", True), ("0.8.0", False)])
def test_a_release_is_verified_by_the_rule_of_its_version(empty, home_of_0_3, method, tmp_path, version, is_by_hash):
    home = store(store(empty, "outlets", [{"outlet": "gull"}]), "articles", BARE + FULL)
    about = read_contents(home_of_0_3.release(PASSING)).release
    with open_corpus(home.corpus_file) as corpus:
        records = corpus.execute("SELECT count(*) FROM custody_records").fetchone()[0]
        about = replace(about, custody=custody.head(corpus), software=replace(about.software, pipeline_version=version))
        lowest = [key for (key,) in corpus.execute("SELECT min(payload) FROM articles GROUP BY url ORDER BY url")]
    then = home_at_release(tmp_path / "then", about, method, home.corpus_file, records)
    with open_corpus(then.corpus_file) as corpus:
        listed = manifest_for(corpus, home.panel, Window.ending(PASSING.end, 14)).articles
    assert (len(listed), [each.sha256 for each in listed] == lowest) == (20, is_by_hash)


def test_own_columns_come_back_beside_the_scores_and_reach_no_release(cli, scored, release):
    rows = [row | {"id": 2**60 + n, "story": "our secret"} for n, row in enumerate(article_rows())]
    store(scored, "articles", rows[1:])
    cli(scored, "publish", *dates(PASSING))
    assert files_in(scored.release(PASSING) / "tables") == files_in(release / "tables")
    assert not any(b"our secret" in content for content in (files_in(scored.releases) | files_in(scored.site)).values())
    table, away = (api.load(path).article_scores() for path in (scored.release(PASSING), release))
    assert list(table.columns) == [*away.columns, "id", "your_story"]
    assert list(away.columns[-5:]) == ["part", "date", "byline", "published", "observed_at"]
    given = {row["url"]: (row["id"], row["observed_at"][:10]) for row in rows[1:]}
    known = table.dropna(subset="id")
    assert len(known) == len(table) - 1
    assert list(zip(known.id, known.date, strict=True)) == [given[url] for url in known.url]
    drafted = cli(scored, "export", "article-scores", "--format", "jsonl").out.splitlines()
    assert {json.loads(line)["your_story"] for line in drafted} == {"our secret"}
