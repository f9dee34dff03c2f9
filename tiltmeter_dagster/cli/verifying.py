"""The auditor's commands for a release: `verify`, `refetch`, `compare` and `trace`."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from tiltmeter_dagster.cli.options import AllowPrivate, AsJson, PinnedKey
from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.terminal import err, say, show_table, write_bytes
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.store.listing import named

if TYPE_CHECKING:
    from tiltmeter_dagster.pipeline.artifacts import Lineage
    from tiltmeter_dagster.release.verification.compare import Compared
    from tiltmeter_dagster.release.verification.refetch import Refetch, Refetched
    from tiltmeter_dagster.release.verification.trace import Trace

_LISTED = "The folder of a release, or a manifest.json."
_DIFFERENCES_SHOWN = 20


def verify(
    folder: Annotated[Path, typer.Argument(metavar="RELEASE_FOLDER")],
    key: PinnedKey = None,
    corpus: Annotated[Path | None, typer.Option(metavar="FILE", help="Also check it against this corpus.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail if any result is not recomputed.")] = False,
) -> None:
    """Check a release or a bundle, and make again what can be. Needs no home. Exits 1 at the first difference."""
    from tiltmeter_dagster.release.bundles.making import ABOUT
    from tiltmeter_dagster.release.bundles.verification import verify_bundle
    from tiltmeter_dagster.release.verification.verify import verify as verify_release

    try:
        if (is_bundle := (folder / ABOUT).is_file()) and (key or corpus):
            raise TiltmeterError("It is a study bundle, which has no signature for --key or checkpoint for --corpus.")
        lines = (
            verify_bundle(folder, strict=strict) if is_bundle else verify_release(folder, key, corpus, strict=strict)
        )
        for line in lines:
            say(line)
    except TiltmeterError as error:
        raise TiltmeterError(f"NOT verified. {error}") from error


def refetch(
    context: typer.Context,
    release: Annotated[Path, typer.Argument(help=_LISTED)],
    sample: Annotated[int | None, typer.Option(min=1, help="Fetch only this many, drawn at random.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Draw the same sample as before.")] = None,
    allow_private: AllowPrivate = False,
    as_json: AsJson = False,
) -> None:
    """Fetch a release's articles from their publishers, and report each as same, edited, gone or unreachable."""
    from tiltmeter_dagster.ingest.collect.web import WebClient
    from tiltmeter_dagster.release.verification import refetch as refetching
    from tiltmeter_dagster.release.verification.manifests import read_listed
    from tiltmeter_dagster.release.verification.subject import recomputable_release

    listed, seed = read_listed(release), secrets.randbelow(10**6) if seed is None else seed
    with closing(WebClient(context.obj.home().settings, allow_private=allow_private)) as web, progress.shown_on(err):
        report = refetching.refetch(listed, web, sample, seed, recomputable_release(release))
    if as_json:
        write_bytes(documents.readable(report))
    else:
        _show_refetch(report)
    if forged := [each for each in report.articles if each.inputs_that_differ]:
        raise TiltmeterError(
            f"The published inputs of {len(forged):,} unchanged articles do not follow from their text, "
            f"such as the {' and '.join(forged[0].inputs_that_differ or ())} of {forged[0].url}."
        )


def _show_refetch(report: "Refetch") -> None:
    from tiltmeter_dagster.release.verification import refetch as refetching

    drawn = "" if report.seed is None else f", drawn with --seed {report.seed}"
    say(f"Tried {len(report.articles):,} of the {report.listed:,} articles of {report.snapshot_id}{drawn}.")
    _show_by_outlet(report.articles, get_args(refetching.Status))
    fields = Counter(pair for article in report.articles for pair in article.fields.items())
    states = get_args(refetching.FieldStatus)
    names = dict.fromkeys(name for name, _ in fields)
    show_table(["Field", *states], ([name, *(fields[name, state] for state in states)] for name in names))
    _show_differences(
        [
            f"{each.status} {each.url}: {each.problem or ', '.join(n for n, s in each.fields.items() if s == 'edited')}"
            for each in report.articles
            if each.status != "same"
        ]
    )
    recomputed = [each.inputs_that_differ for each in report.articles if each.inputs_that_differ is not None]
    if recomputed:
        say(f"Vectors and phrase counts: {recomputed.count([]):,} of {len(recomputed):,} recomputed are as published.")
    else:
        say("Vectors and phrase counts: none recomputed. That takes unchanged text, and a release of this method.")


def compare(
    context: typer.Context,
    first: Annotated[Path, typer.Argument(help=_LISTED)],
    second: Annotated[Path | None, typer.Argument(help="Another. Default: what this home has collected.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how two collectors' articles differ, on the days and outlets that both cover."""
    from tiltmeter_dagster.release.verification import compare as comparing
    from tiltmeter_dagster.release.verification.manifests import collected_like, read_listed

    one = read_listed(first)
    report = comparing.compare(one, read_listed(second) if second else collected_like(one, context.obj.home()))
    if as_json:
        write_bytes(documents.readable(report))
        return
    say(f"Articles from {report.days.start} to {report.days.end}")
    if report.outlets_in_one_panel:
        say(f"Left out, being in one panel only: {', '.join(report.outlets_in_one_panel)}")
    _show_by_outlet(report.articles, get_args(comparing.Status))
    differing = (each for each in report.articles if each.status != "same")
    _show_differences([f"{each.status} {each.url}: {', '.join(each.fields)}".removesuffix(": ") for each in differing])


def _show_by_outlet(articles: Sequence["Refetched | Compared"], statuses: Sequence[str]) -> None:
    counts: Counter[tuple[str, str]] = Counter((article.outlet, article.status) for article in articles)
    rows = [[outlet, *(counts[outlet, each] for each in statuses)] for outlet in sorted({key[0] for key in counts})]
    total = ["All", *(sum(article.status == each for article in articles) for each in statuses)]
    show_table(["Outlet", *statuses], [*rows, total])


def _show_differences(lines: list[str]) -> None:
    for line in lines[:_DIFFERENCES_SHOWN]:
        say(line)
    if len(lines) > _DIFFERENCES_SHOWN:
        say(f"And {len(lines) - _DIFFERENCES_SHOWN:,} more: --json lists them all.")


def trace(
    context: typer.Context,
    snapshot: Annotated[str, typer.Argument(help="The name of a release or a draft of this home.")],
    outlet: Annotated[str, typer.Argument(help="An outlet's id.")],
    as_json: AsJson = False,
) -> None:
    """Follow a score back through the assets and their runs, to the articles and their custody entries."""
    from tiltmeter_dagster.release.verification.trace import trace as trace_score

    home = context.obj.home()

    def lineage_of_draft(window: Window) -> "Lineage":
        from tiltmeter_dagster.assets.history import lineage_of
        from tiltmeter_dagster.orchestration.runs import open_instance

        with open_instance(home) as instance:
            return lineage_of(instance, home, window)

    found = trace_score(home, named(home, snapshot), outlet, lineage_of_draft)
    if as_json:
        write_bytes(documents.readable(found))
    else:
        _show_trace(found)
    if lost := [article.url for article in found.articles if not article.custody]:
        raise TiltmeterError(f"{home.corpus_file} lacks {len(lost):,} of these articles as stored, such as {lost[0]}.")


def _show_trace(found: "Trace") -> None:
    rating = found.rating
    score = rating["reason"] or "{score:+.4f} (95% interval {ci_low:+.4f} to {ci_high:+.4f})".format_map(rating)
    say(f"{rating['name']} in {'the release' if found.released else 'the DRAFT'} {found.name}: {score}\n{found.notice}")
    say("\nAsset, SHA-256 and Dagster run:" if found.steps else "\nThis release does not record its assets and runs.")
    for step in found.steps:
        say(f"  {f'{step.asset} {step.day}' if step.day else step.asset:22} {step.sha256} {step.run_id or 'unknown'}")
    say(f"\nIts {len(found.articles):,} articles:")
    for article in found.articles:
        say(f"  {article.title}\n    {article.url}\n    text {article.sha256}")
        if held := article.custody:
            say(f"    record {held.record} in custody entry {held.entry} of {held.recorded_at}, {held.entry_hash}")
