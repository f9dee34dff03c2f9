"""Corpus format 4, which keeps the other columns of imported articles."""

import json
from dataclasses import replace

import pytest
from fiction import NOW, PASSING

from tiltmeter_dagster.pipeline.manifest import manifest_for
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.audit import audit
from tiltmeter_dagster.store.corpus.migrations import format_of, migrate
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import append, copy_up_to, open_corpus

PLAIN = Article("gull", "https://gull.example/1", "2020-01-01T00:00:00Z", Payload("Dredging"), "import:a.csv")


def with_columns(**columns):
    return replace(PLAIN, extra=json.dumps(columns))


@pytest.mark.parametrize("earlier", [1, 2, 3])
def test_an_earlier_corpus_opens_whole_and_only_a_row_with_other_columns_migrates_it(old_home, tmp_path, earlier):
    with open_corpus(old_home.corpus_file) as corpus:
        migrate(corpus, earlier)
    with open_corpus(old_home.corpus_file) as corpus:
        before = manifest_for(corpus, old_home.panel, PASSING)
        entries = append(corpus, [PLAIN], NOW).batch
        append(corpus, [with_columns(id=7)], NOW, dry_run=True)
        assert (format_of(corpus), queries.extra_columns(corpus)) == (earlier, [])
        append(corpus, [with_columns(id=7)], NOW)
        assert (format_of(corpus), queries.extra_columns(corpus)) == (4, ["id"])
        assert before.articles and manifest_for(corpus, old_home.panel, PASSING) == before
        assert audit(corpus).findings == []
        copy_up_to(corpus, entries, tmp_path / "then.sqlite")
    with open_corpus(tmp_path / "then.sqlite") as then:
        assert (format_of(then), audit(then).findings) == (1, [])


def test_a_repeat_is_stored_only_for_a_new_column_and_is_still_one_article(empty):
    versions = [PLAIN, with_columns(id=7), with_columns(id=8), PLAIN, with_columns(id=9, desk="metro")]
    with open_corpus(empty.corpus_file) as corpus:
        assert [append(corpus, [each], NOW).new for each in versions] == [1, 1, 0, 0, 1]
        (one,) = queries.articles(corpus, queries.ALL_TIME)
        assert queries.extra_of(corpus, one.outlet, one.url, one.payload) == {"id": 7, "desk": "metro"}
