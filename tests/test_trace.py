import json
import shutil

import dagster as dg
from fiction import PASSING, WITHHELD, article_rows
from test_publish import tamper

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.orchestration.runs import open_instance
from tiltmeter_dagster.release.drafts import read_draft
from tiltmeter_dagster.store.corpus.store import open_corpus

OUTLET = article_rows()[0]["outlet"]


def test_a_released_score_leads_to_its_runs_and_its_custody_entries(cli, published):
    printed = cli(published, "trace", PASSING.snapshot_id, OUTLET, "--json").out
    found = json.loads(printed)
    assets = [step["asset"] for step in found["steps"]]
    spine = [
        "published_release",
        "ratings",
        "orientation",
        "story_clusters",
        "snapshot_manifest",
        "payloads",
        "raw_feeds",
    ]
    assert sorted(spine, key=assets.index) == spine
    assert assets.count("payloads") == len(PASSING.days)
    with open_instance(published) as instance:
        for step in (step for step in found["steps"] if not step["day"]):
            events = instance.all_logs(step["run_id"], of_type=dg.DagsterEventType.ASSET_MATERIALIZATION)
            made = {event.asset_materialization.asset_key.path[0]: event.asset_materialization.tags for event in events}
            assert made[step["asset"]]["dagster/data_version"] == step["sha256"]
    with open_corpus(published.corpus_file) as corpus:
        chain = dict(corpus.execute("SELECT seq, entry_hash FROM custody_log").fetchall())
    assert len(found["articles"]) == found["rating"]["articles"] > 0
    assert all(chain[each["custody"]["entry"]] == each["custody"]["entry_hash"] for each in found["articles"])

    for pruned in (published.dagster, published.all_artifacts, published.drafts):
        shutil.rmtree(pruned)
    assert cli(published, "trace", PASSING.snapshot_id, OUTLET, "--json").out == printed
    tamper(published)
    assert article_rows()[0]["url"] in cli(published, "trace", PASSING.snapshot_id, OUTLET, code=1).err


def test_a_draft_is_traced_as_a_draft(cli, published):
    printed = cli(published, "trace", WITHHELD.snapshot_id, OUTLET).out
    assert ("in the DRAFT" in printed, sha256(documents.compact(read_draft(published, WITHHELD)[0])) in printed) == (
        True,
        True,
    )
    assert "has no outlet skua" in cli(published, "trace", WITHHELD.snapshot_id, "skua", code=1).err
    assert "no release or draft" in cli(published, "trace", "../drafts", OUTLET, code=1).err
