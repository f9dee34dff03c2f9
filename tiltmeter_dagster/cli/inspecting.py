"""The commands that only read a home: `status` and `rewind`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from tiltmeter_dagster.cli.options import AsJson
from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.references import RATER_NAMES
from tiltmeter_dagster.core.terminal import err, say, show_table, write_bytes
from tiltmeter_dagster.orchestration.status import home_status

_WINDOWS_SHOWN = 10
_WITHDRAWN = "It said that outlets had skipped stories that some of them ran."
_STATES = {
    "released": "released",
    "passed": "draft, passed the gate",
    "withheld": "draft, withheld by the gate",
}


def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Show what the home holds: articles and feeds by outlet, speeches, references, drafts and releases."""
    found = home_status(context.obj.home(), datetime.now(UTC))
    if as_json:
        write_bytes(documents.readable(found))
        return
    say(f"Home: {found.home}")
    panel = [outlet for outlet in found.outlets if outlet.in_panel]
    rows = [(o.outlet, f"{o.articles:,}", o.unread_pages, (o.latest_article or "")[:10], o.feed_states) for o in panel]
    show_table(["Outlet", "Articles", "Pages unread", "Latest", "Feeds"], rows)
    for outlet in panel:
        for trouble in outlet.feed_troubles + [f"{outlet.outlet}: {outlet.sudden_drop}"] * bool(outlet.sudden_drop):
            say(f"WARNING {trouble}")
        if capture := outlet.sitemap_capture:
            share = f"{capture.captured} of {capture.listed} ({capture.captured / capture.listed:.0%})"
            say(f"{outlet.outlet}: captured {share} of its sitemap's recent URLs under {capture.section}")
    outside = sum(outlet.articles for outlet in found.outlets if not outlet.in_panel)
    say(f"Articles: {sum(outlet.articles for outlet in panel):,} in the panel, {outside:,} outside it")
    if found.speeches:
        say(f"Speeches: {found.speeches:,}, from {found.first_speech} to {found.last_speech}")
    else:
        say("Speeches: none. Scoring needs them: `tiltmeter collect congress` or `import speeches FILE`")
    say(f"Members: {found.members:,}")
    for rater, name in RATER_NAMES.items():
        say(f"Verified values from {name}: {found.verified_references[rater]} of {len(panel)} outlets")
    if found.retracted_imports:
        say(f"Retracted imports: {', '.join(map(str, found.retracted_imports))}")
    say(f"Custody chain: {found.custody.entries:,} entries, head {found.custody.entry_hash}")
    say(f"Windows scored: {len(found.windows)}")
    for snapshot_id, state in list(found.windows.items())[-_WINDOWS_SHOWN:]:
        say(f"  {snapshot_id}  {_STATES[state]}")
    if found.to_correct:
        say("WARNING These releases may say that an outlet skipped news that it ran. Correct each, oldest first:")
    for start, end in (snapshot_id.split("_") for snapshot_id in found.to_correct):
        say(f'  tiltmeter publish --start {start} --end {end} --correct "{_WITHDRAWN}"')


def rewind(
    context: typer.Context,
    snapshot_id: Annotated[str, typer.Argument(help="A release of this home.")],
    folder: Annotated[Path, typer.Argument(help="Where to make the new home.")],
) -> None:
    """Make a new home with the corpus, panel and method as they stood at a release, to score it again."""
    from tiltmeter_dagster.release.rewind import rewind_to

    with progress.shown_on(err):
        head = rewind_to(context.obj.home(), snapshot_id, folder)
    say(
        f"{folder} holds the first {head.entries:,} custody entries. They pass the audit and end in the release's head."
    )
