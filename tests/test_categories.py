"""Feed categories, and the corpus's format 2, which holds them."""

import json
from dataclasses import replace

import pytest
from feeds import collect, item, one_outlet, rss
from fiction import NOW, PASSING, article_rows, store
from releasing import OLD_RELEASE

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats import exports
from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.audit import audit
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import append, copy_up_to, open_corpus

MARKED = Article(
    "gull", "https://gull.example/1", "2024-04-01T10:00:00Z", Payload("Dredging"), "test", categories="Op-Ed"
)


def categories(home):
    return [row["categories"] for row in exports.article_rows(home, all_versions=False)]


def version(path):
    with open_corpus(path) as corpus:
        return corpus.execute("PRAGMA user_version").fetchone()[0]


def test_a_feeds_categories_are_stored(empty, server):
    tags = "<category>Ports &amp; Harbors</category><category><![CDATA[ Opinion ]]></category><category/>"
    home = one_outlet(empty, server)
    server.answer("/feed", rss(item("/1", more=tags), item("/2")))
    collect(home)
    assert categories(home) == ["Opinion; Ports & Harbors", ""]


def test_imported_categories_survive_an_export(cli, empty, tmp_path):
    given = ["Ports;Opinion ; Ports", ["=Ports", "Vane, Ada"], None, [{"id": 3}], "N/A"]
    expected = ["Opinion; Ports", "=Ports; Vane, Ada", "", "", ""]
    rows = [
        row | {"outlet": "gull", "url": f"https://gull.example/{n}", "category": given[n]}
        for n, row in enumerate(article_rows()[:5])
    ]
    assert categories(store(empty, "articles", rows)) == expected
    (tmp_path / "out.csv").write_bytes(cli(empty, "export", "articles").out.encode())
    cli(other := Home.at(tmp_path / "other"), "import", "articles", tmp_path / "out.csv")
    assert categories(other) == expected


def test_an_article_stored_without_categories_is_not_stored_again_with_them(empty):
    with open_corpus(empty.corpus_file) as corpus:
        assert [append(corpus, [each], NOW).new for each in (replace(MARKED, categories=""), MARKED)] == [1, 0]


def test_reading_an_old_corpus_leaves_it_as_it_is(cli, old_home):
    before = old_home.corpus_file.read_bytes()
    cli(old_home, "audit")
    assert json.loads(cli(old_home, "export", "articles", "--format", "jsonl").out.splitlines()[0])["categories"] == ""
    with open_corpus(old_home.corpus_file) as corpus:
        append(corpus, [MARKED], NOW, dry_run=True)
    assert old_home.corpus_file.read_bytes() == before


def test_the_first_category_migrates_an_old_corpus_and_changes_no_hash(cli, old_home, tmp_path):
    with open_corpus(old_home.corpus_file) as corpus, open_corpus(old_home.corpus_file) as reader:
        before = manifest_for(reader, old_home.panel, PASSING)
        append(corpus, [MARKED], NOW)
        assert manifest_for(reader, old_home.panel, PASSING) == before
        assert audit(reader).findings == []
        copy_up_to(corpus, audit(corpus).head.entries, tmp_path / "whole.sqlite")
    with open_corpus(tmp_path / "whole.sqlite") as whole:
        assert audit(whole).findings == []
    cli(old_home, "rewind", OLD_RELEASE, tmp_path / "then")
    assert [version(path) for path in (old_home.corpus_file, Home(tmp_path / "then").corpus_file)] == [2, 1]


def test_a_failed_write_takes_its_migration_back(empty):
    def records():
        yield MARKED
        raise ValueError("a bad row")

    with open_corpus(empty.corpus_file) as corpus, pytest.raises(ValueError, match="bad row"):
        append(corpus, records(), NOW)
    assert version(empty.corpus_file) == 1


def test_a_migrated_corpus_can_still_be_read_as_it_stood_at_a_release(old_home, tmp_path):
    with open_corpus(old_home.corpus_file) as corpus:
        entries = audit(corpus).head.entries
        append(corpus, [MARKED], NOW)
        assert list(queries.article_categories(corpus, queries.ALL_TIME).values()) == [["Op-Ed"]]
        copy_up_to(corpus, entries, tmp_path / "then.sqlite")
    with open_corpus(tmp_path / "then.sqlite") as corpus:
        assert queries.article_categories(corpus, queries.ALL_TIME) == {}
