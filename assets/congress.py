"""The Congress assets: its members, floor speeches and statements, as they are stored."""

from collections.abc import Callable

import dagster as dg

from tiltmeter_dagster.assets import summaries
from tiltmeter_dagster.assets.results import VERSIONED, described
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Now, Window
from tiltmeter_dagster.ingest.collect.congress import Tell, collect_members, collect_speeches, needed_period
from tiltmeter_dagster.ingest.collect.statements import collect_statements
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.resources.web import Web

# Only a run with this tag fetches, so scoring never does. Its value is "recent", or a period as START_END.
FETCH_TAG = "tiltmeter/fetch_congress"


def _fetch_if_asked(
    collect: Callable[[Home, WebClient, Window, Now, Tell], list[str]],
    context: dg.AssetExecutionContext,
    home: Home,
    web: Web,
    clock: Clock,
) -> None:
    if not (asked := context.run.tags.get(FETCH_TAG)):
        return
    period = needed_period(home, clock.now().date()) if asked == "recent" else Window.from_snapshot_id(asked)

    def tell(note: str) -> None:
        context.log.info(note)
        progress.note(note)

    with web.client(home.settings) as client:
        awaited = collect(home, client, period, clock.now, tell)
    if awaited:
        context.add_asset_metadata({"note": " ".join(awaited)})


@dg.asset(**VERSIONED, group_name="congress")
def congress_members(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], web: Web, clock: Clock
) -> dg.MaterializeResult[None]:
    """The stored members of Congress, with party and DW-NOMINATE. Without them, party alone is used.

    The collect_congress job fetches them from Voteview. Any other run shows what is stored.
    """
    _fetch_if_asked(collect_members, context, home, web, clock)
    return described(*summaries.of_members(home))


@dg.asset(**VERSIONED, group_name="congress")
def congress_speeches(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], web: Web, clock: Clock
) -> dg.MaterializeResult[None]:
    """The stored floor speeches, with speaker and party.

    The collect_congress job fetches them from the Congressional Record. Any other run shows what is stored.
    """
    _fetch_if_asked(collect_speeches, context, home, web, clock)
    return described(*summaries.of_speeches(home))


@dg.asset(**VERSIONED, group_name="congress")
def congress_statements(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], web: Web, clock: Clock
) -> dg.MaterializeResult[None]:
    """The stored press releases and posts of members. Without them, the floor is the only anchor.

    The collect_congress job fetches them if settings.yaml has a statements_url. Any other run shows what is stored.
    """
    _fetch_if_asked(collect_statements, context, home, web, clock)
    return described(*summaries.of_statements(home))
