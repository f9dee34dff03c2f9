"""Materialising hand-picked assets, as the UI does."""

import dagster as dg
from fiction import NOW

from tiltmeter_dagster.assets.runs import latest
from tiltmeter_dagster.definitions import build_definitions
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.resources.home import HomeResource
from tiltmeter_dagster.resources.web import Web


def definitions(home, now=NOW):
    clock = Clock(stopped_at=now.isoformat())
    return build_definitions(HomeResource(root=str(home.root)), clock, Web(allow_private=True))


def materialise(home, window, selection, now=NOW, **options):
    defs = definitions(home, now)
    return dg.materialize(
        [*defs.assets, *defs.asset_checks],
        selection=selection,
        resources=defs.resources,
        partition_key=str(window.end),
        run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
        **options,
    )


def shown(instance, asset, day):
    """The metadata of an asset's latest materialisation, as the UI shows it."""
    (record,) = latest(instance, asset, day)
    return {name: each.value for name, each in record.asset_materialization.metadata.items()}


def broken_links(instance, window):
    """Follows every input hash from a release, as an auditor would. It must arrive at each day's feeds."""
    waiting, seen, broken = ["published_release", "evidence_pages", "release_clearance"], set(), []

    def node(name):
        asset, _, day = name.partition(" ")
        return shown(instance, asset, day or (None if asset.startswith("congress_") else window.end))

    while waiting:
        for upstream, digest in node(name := waiting.pop()).get("input hashes", {}).items():
            if node(upstream)["content hash"] != digest:
                broken.append(f"{name} -> {upstream}")
            if upstream not in seen:
                seen.add(upstream)
                waiting.append(upstream)
    daily = {f"{asset} {day}" for asset in ("raw_feeds", "payloads", "embeddings") for day in window.days}
    assert seen >= daily | {"congress_speeches", "congress_members", "sensitivity_sweep"}
    return broken
