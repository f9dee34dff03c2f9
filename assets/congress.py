"""The Congress assets: from floor speeches to the phrases that mark each party."""

from collections.abc import Callable

import dagster as dg

from tiltmeter_dagster.assets import summaries, upstream
from tiltmeter_dagster.assets.results import SAVED_PER_WINDOW, VERSIONED, described, saved
from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Now, Window
from tiltmeter_dagster.ingest.collect.congress import Tell, collect_members, collect_speeches, needed_period
from tiltmeter_dagster.ingest.collect.web import WebClient
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.pipeline import measuring, steps
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.pipeline.rosters import roster_for
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.resources.web import Web
from tiltmeter_dagster.store.corpus.store import open_corpus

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


@dg.asset(**SAVED_PER_WINDOW, group_name="congress", deps=[congress_members, congress_speeches])
def reference_corpus(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], window: dg.ResourceParam[Window]
) -> dg.MaterializeResult[ReferenceCorpus]:
    """The two parties' speeches of the two years up to the window's last day, by hash, and who gave each."""
    reference = steps.speeches_of(home, home.method, window)
    with open_corpus(home.corpus_file) as corpus:
        note = roster_for(corpus, window).note
    stored = {"congress_members": summaries.of_members, "congress_speeches": summaries.of_speeches}
    metadata = summaries.of_reference(reference) | ({"note": note} if note else {})
    return saved(reference, metadata, upstream.stored_behind(context, home, **stored))


@dg.asset(**SAVED_PER_WINDOW, group_name="congress")
def member_phrases(
    home: dg.ResourceParam[Home], reference_corpus: ReferenceCorpus
) -> dg.MaterializeResult[MemberPhrases]:
    """In how many speeches each member used each phrase that several members use."""
    counts = steps.member_phrases_of(home, home.method, reference_corpus)
    return saved(counts, summaries.of_member_phrases(counts))


@dg.asset(**SAVED_PER_WINDOW, group_name="congress")
def party_phrases(home: dg.ResourceParam[Home], member_phrases: MemberPhrases) -> dg.MaterializeResult[PartyPhrases]:
    """A lean for each phrase, on a scale whose zero and unit come from Congress. Negative is Democratic.

    It includes a test of whether such leans tell the parties of held-out members apart.
    """
    phrases = measuring.party_phrases_of(home.method, member_phrases)
    return saved(phrases, summaries.of_phrases(phrases, member_phrases.vocabulary))
