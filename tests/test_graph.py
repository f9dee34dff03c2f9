import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import dagster as dg
import pytest
from fiction import PASSING, WITHHELD, article_rows, store
from graph import broken_links, definitions, materialise, shown
from releasing import released

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.runs import open_instance, runner

DAILY = dg.AssetSelection.groups("collection")
SPINE = (
    "raw_feeds payloads embeddings story_clusters coverage_matrix ca_axis orientation bootstrap_cis "
    "ratings validation_gate evidence_pages release_clearance published_release"
)


def versions(result):
    events = (event.materialization for event in result.get_asset_materialization_events())
    return {event.asset_key.path[-1]: event.tags["dagster/data_version"] for event in events}


def test_the_lineage_runs_from_feeds_to_release(empty):
    defs = definitions(empty)
    dg.Definitions.validate_loadable(defs)
    graph, spine = defs.resolve_asset_graph(), [dg.AssetKey(name) for name in SPINE.split()]
    for parent, child in pairwise(spine):
        assert parent in graph.get(child).parent_keys
    assert dg.AssetKey("party_phrases") in graph.get(dg.AssetKey("orientation")).parent_keys
    for spec in defs.resolve_all_asset_specs():
        assert spec.description
        assert spec.code_version == __version__


def test_the_whole_graph_materialises_with_content_hashes_and_metadata(unscored):
    results = [materialise(unscored, PASSING, each) for each in (DAILY, dg.AssetSelection.all() - DAILY)]
    found = versions(results[0]) | versions(results[1])
    assert found.keys() == {spec.key.path[-1] for spec in definitions(unscored).resolve_all_asset_specs()}
    assert all(re.fullmatch("[0-9a-f]{64}", version) for version in found.values())
    assert released(unscored) == [PASSING.snapshot_id]
    for event in (event for result in results for event in result.get_asset_materialization_events()):
        assert len(event.materialization.metadata) >= 3
    axes = results[1].asset_materializations_for_node("ca_axis")[0].metadata
    assert axes["input hashes"].data["coverage_matrix"] == found["coverage_matrix"]
    assert len(axes["per outlet"].records) == 13

    again = versions(materialise(unscored, PASSING, dg.AssetSelection.all() - DAILY))
    changed = {name for name, version in versions(results[1]).items() if again[name] != version}
    assert changed == {"reader_site"}, "it alone has the log of attempts, which grew"


@pytest.mark.parametrize(("today", "requests"), [(17, ["/robots.txt", "/feed"]), (18, [])])
def test_only_today_polls(empty, server, today, requests):
    feed = server.answer("/feed", '<rss version="2.0"><channel/></rss>')
    home = store(empty, "outlets", [{"outlet": "gull", "feed": feed}])
    result = materialise(home, PASSING, DAILY, now=datetime(2024, 3, today, 9, tzinfo=UTC))
    assert result.asset_materializations_for_node("embeddings")[0].metadata["vectors"].value == 0
    assert server.requested == requests


def test_backfilling_today_does_not_poll(empty, server):
    home = store(empty, "outlets", [{"outlet": "gull", "feed": server.url("/feed")}])
    job = definitions(home, datetime(2024, 3, 17, 9, tzinfo=UTC)).resolve_job_def("backfill_days")
    assert job.execute_in_process(partition_key="2024-03-17", tags=job.run_tags).success
    assert server.requested == []


def test_command_line_runs_are_on_the_instance_that_the_ui_shows(scored):
    with open_instance(scored) as instance:
        assert sorted(run.job_name for run in instance.get_runs()) == ["backfill_days"] * 2 + ["score_window"] * 2
        assert len(instance.get_materialized_partitions(dg.AssetKey("embeddings"))) == 28


def test_every_input_hash_is_the_content_hash_of_the_asset_that_it_names(published):
    with open_instance(published) as instance:
        assert broken_links(instance, PASSING) == []
        home = store(published, "articles", [article_rows()[0] | {"url": "https://late.example/1"}])
        materialise(home, PASSING, ["snapshot_manifest"], instance=instance)
        assert {link.split(" -> ")[1] for link in broken_links(instance, PASSING)} == {
            "snapshot_manifest",
            f"payloads {PASSING.start}",
        }, "the day was described anew, so only what was made from the old one is out of date"


@pytest.mark.parametrize("tags", [{"dagster/backfill": "any"}, {}])
def test_a_backfill_or_the_whole_graph_publishes_nothing_off_the_cadence(scored, tags):
    monday = Window.ending(PASSING.end + timedelta(days=1), 14)
    made = versions(materialise(scored, monday, dg.AssetSelection.all(), tags=tags))
    assert ("evidence_pages" in made, "published_release" in made) == (True, False)
    if tags:
        assert versions(materialise(scored, monday, ["sensitivity_sweep", "published_release"], tags=tags)).keys() == {
            "sensitivity_sweep"
        }
    assert list(scored.releases.iterdir()) == []


def test_a_window_with_another_first_day_leaves_the_partition_to_the_usual_one(scored):
    longer = Window(PASSING.start, WITHHELD.end)
    with open_instance(scored) as instance:
        before = shown(instance, "validation_gate", WITHHELD.end)
        job = definitions(scored).resolve_job_def("score_window")
        tags = {"tiltmeter/start": str(longer.start)}
        job.execute_in_process(partition_key=str(longer.end), tags=tags, instance=instance)
        assert shown(instance, "validation_gate", WITHHELD.end) == before
        with runner(scored) as runs:
            runs.publish(longer)
        for asset in ("release_clearance", "published_release"):
            (note,) = shown(instance, asset, WITHHELD.end).values()
            assert note == f"Nothing was made for this partition's own window, {WITHHELD.snapshot_id}."
    assert released(scored) == [longer.snapshot_id]
