"""The daily assets: from the outlets' feeds to a vector for each article."""

import dagster as dg

from tiltmeter_dagster.assets.partitions import days_of
from tiltmeter_dagster.assets.results import PER_DAY, described_days, table
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.ingest.collect.rounds import collect_feeds
from tiltmeter_dagster.ingest.completeness.health import outlet_health
from tiltmeter_dagster.pipeline import days
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.resources.web import Web

# A run with this tag describes what is stored and leaves the network alone, even for today.
OFFLINE_TAG = "tiltmeter/offline"
# A run with this tag polls only the feeds whose turn it is.
ONLY_DUE_TAG = "tiltmeter/only_due"


@dg.asset(**PER_DAY, group_name="collection")
def raw_feeds(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], web: Web, clock: Clock
) -> dg.MaterializeResult[None]:
    """The day's polls of the panel's feeds and news sitemaps, each with its outcome.

    Materialising today polls once more, and fetches each outlet's new pages as soon as its feed has answered.
    A feed has no history, so a past day never polls: it shows what is stored. Imports have no polls.
    """
    if not days_of(context).is_over(clock.now()) and OFFLINE_TAG not in context.run.tags:
        with web.client(home.settings) as client:
            collect_feeds(home, client, clock.now, only_due=ONLY_DUE_TAG in context.run.tags)
    return described_days(context, days.polls_by_day(home, days_of(context)))


@dg.asset_check(asset=raw_feeds)
def feeds_are_alive(home: dg.ResourceParam[Home], clock: Clock) -> dg.AssetCheckResult:
    """As of now, no feed is down, blocked, dead or frozen."""
    return _warning([line for outlet in outlet_health(home, clock.now()) for line in outlet.feed_troubles])


@dg.asset(**PER_DAY, group_name="collection", deps=[raw_feeds])
def payloads(context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]) -> dg.MaterializeResult[None]:
    """The headline, summary and body of the panel's articles first seen on the day, collected or imported.

    The text stays in corpus.sqlite, stored once under its SHA-256.
    """
    return described_days(context, days.articles_by_day(home, days_of(context)))


@dg.asset_check(asset=payloads)
def no_sudden_drop(home: dg.ResourceParam[Home], clock: Clock) -> dg.AssetCheckResult:
    """No outlet had far fewer articles yesterday than it usually has."""
    health = outlet_health(home, clock.now())
    return _warning([f"{outlet.outlet}: {outlet.sudden_drop}" for outlet in health if outlet.sudden_drop])


@dg.asset(**PER_DAY, group_name="collection", deps=[payloads])
def embeddings(context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]) -> dg.MaterializeResult[None]:
    """A vector for the headline and lede of each of the day's articles, from the pinned model.

    Vectors are cached by passage and model. They only measure similarity: no model judges lean.
    """
    return described_days(context, days.embed_by_day(home, days_of(context)))


def _warning(troubles: list[str]) -> dg.AssetCheckResult:
    metadata = {"troubles": table({"trouble": trouble} for trouble in troubles)}
    return dg.AssetCheckResult(passed=not troubles, severity=dg.AssetCheckSeverity.WARN, metadata=metadata)
