"""The assets that keep a scored window, passed or not: its draft, and its record in the history."""

import dagster as dg

from tiltmeter_dagster.assets import summaries
from tiltmeter_dagster.assets.results import PER_WINDOW, described, made_from
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.hashing import content_hash, sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.pipeline.history import record_window
from tiltmeter_dagster.release.drafts import write_draft
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.site.edition import SHOWN, draft_edition

_RECORDED = ["ratings", "news_events"]


@dg.asset(**PER_WINDOW, group_name="evidence", deps=_RECORDED)
def window_history(home: dg.ResourceParam[Home], window: dg.ResourceParam[Window]) -> dg.MaterializeResult[None]:
    """The window's parts and replicates, in the home's history/ folder, under ids that last from window to window."""
    record = record_window(home, artifacts := Artifacts(home, window))
    return described(sha256(documents.compact(record)), made_from(artifacts, _RECORDED) | summaries.of_record(record))


@dg.asset(**PER_WINDOW, group_name="evidence", deps=[*SHOWN.values(), window_history])
def evidence_pages(
    home: dg.ResourceParam[Home], window: dg.ResourceParam[Window], clock: Clock
) -> dg.MaterializeResult[None]:
    """The draft, in the home's drafts/ folder: the pages that a release would have, each marked as a draft."""
    artifacts = Artifacts(home, window)
    edition = draft_edition(home, artifacts)
    file_hashes = write_draft(home, edition, clock.now())
    metadata = summaries.of_draft(window, edition.verdict, file_hashes, clock.now())
    return described(content_hash(file_hashes), made_from(artifacts, SHOWN.values()) | metadata)
