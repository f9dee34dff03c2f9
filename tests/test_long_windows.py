"""Dagster's records of a window do not grow with its days."""

import json
from collections import Counter
from dataclasses import replace
from datetime import date

import dagster as dg
from fiction import PASSING, SMALL_OUTLET, article_rows, dates, store
from graph import shown

from tiltmeter_dagster.orchestration.runs import open_instance
from tiltmeter_dagster.resources.other_windows import last_made

DECADE = replace(PASSING, start=date(2014, 3, 18))
DAILY = ("raw_feeds", "payloads", "embeddings")


def test_ten_years_are_recorded_as_a_fortnight_is_and_every_article_counts(cli, unscored):
    old = article_rows()[0] | {"outlet": SMALL_OUTLET, "url": "https://old.example/1", "observed_at": "2015-01-01"}
    home = store(unscored, "articles", [old])
    cli(home, "score", *dates(DECADE))

    with open_instance(home) as instance:
        for asset in DAILY:
            made = instance.fetch_materializations(dg.AssetKey(asset), limit=100).records
            assert sorted(record.partition_key for record in made) == list(map(str, PASSING.days))
        manifest = last_made(instance, dg.AssetKey("snapshot_manifest"), DECADE).asset_materialization
        links = manifest.metadata["input hashes"].value
        assert links == {f"payloads {day}": shown(instance, "payloads", day)["content hash"] for day in PASSING.days}
    traced = json.loads(cli(home, "trace", DECADE.snapshot_id, SMALL_OUTLET, "--json").out)
    assert Counter(step["asset"] for step in traced["steps"] if step["day"]) == dict.fromkeys(DAILY, 14)
    assert old["url"] in [article["url"] for article in traced["articles"]]
