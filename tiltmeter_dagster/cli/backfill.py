"""The commands `backfill`, `cluster backfill` and `cluster worker`. The extra is imported only when one runs."""

from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_cache_path

from tiltmeter_dagster.cli.options import Globals, day_option
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError
from tiltmeter_dagster.core.terminal import say

if TYPE_CHECKING:
    from tiltmeter_dagster.orchestration.backfill import Scorer
    from tiltmeter_dagster.orchestration.cluster.addresses import Addresses

_EXTRA = ("dagster_celery", "dagster_postgres", "redis", "s3fs")

FirstEnd = Annotated[date, day_option("The last day of the first window (UTC).")]
LastEnd = Annotated[date, day_option("No window ends after this day (UTC).")]
Step = Annotated[int, typer.Option(min=1, metavar="DAYS", help="Days from one window to the next.")]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one for each core.")]
Scratch = Annotated[
    Path | None, typer.Option(metavar="DIR", help="For texts and caches. Default: in your user cache folder.")
]


def backfill(context: typer.Context, start: FirstEnd, end: LastEnd, step: Step = 1, workers: Workers = None) -> None:
    """Score the windows that end in a range of days, except those whose draft is up to date. Publishes nothing."""
    from tiltmeter_dagster.orchestration.backfill import score_here

    _run(context.obj, start, end, step, partial(score_here, workers=workers))


def _run(options: Globals, start: date, end: date, step: int, score: "Scorer") -> None:
    from tiltmeter_dagster.orchestration.backfill import backfill as score_range

    home = options.home()
    totals = score_range(home, start, end, step, score, verbose=options.verbose)
    say(
        f"Windows: {totals.scored} scored, {totals.up_to_date} up to date already, "
        f"{totals.not_measurable} not measurable."
    )
    if not totals.scored + totals.up_to_date:
        raise NotMeasurable("No window of this range could be measured. `tiltmeter status` shows what is stored.")
    say(f"Drafts: {home.drafts}")


def cluster_backfill(
    context: typer.Context, start: FirstEnd, end: LastEnd, step: Step = 1, workers: Workers = None
) -> None:
    """Coordinate a backfill: the cluster's workers embed and score, and the drafts are written in this home."""
    addresses = _addresses()
    from tiltmeter_dagster.orchestration.cluster.coordinator import score_on_cluster

    _run(context.obj, start, end, step, partial(score_on_cluster, addresses=addresses, processes=workers))


def worker(context: typer.Context, scratch: Scratch = None, workers: Workers = None) -> None:
    """Embed and score for a coordinator until stopped. Needs no home."""
    addresses = _addresses()
    from tiltmeter_dagster.orchestration.cluster.job import serve

    folder = (scratch or user_cache_path("tiltmeter", appauthor=False) / "worker").expanduser().resolve()
    serve(addresses, folder, workers, verbose=context.obj.verbose)


def _addresses() -> "Addresses":
    from tiltmeter_dagster.orchestration.cluster.addresses import Addresses

    if not all(map(find_spec, _EXTRA)):
        raise TiltmeterError(
            "This needs the optional extra `cluster`. In tiltmeter's folder, run: pip install '.[cluster]'. "
            "On one machine, `tiltmeter backfill` needs nothing more."
        )
    return Addresses.from_environment()
