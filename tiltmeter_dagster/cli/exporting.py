"""The command `export`."""

import io
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats import exports
from tiltmeter_dagster.store.listing import scored_windows


class Table(StrEnum):
    """Those from `ratings` on are named as the methods of the Python API."""

    articles = "articles"
    scores = "scores"
    completeness = "completeness"
    ratings = "ratings"
    history = "history"
    stories = "stories"
    events = "events"
    absences = "absences"
    coverage = "coverage"
    article_scores = "article-scores"
    phrase_weights = "phrase-weights"
    draws = "draws"
    story_ids = "story-ids"


class Format(StrEnum):
    csv = "csv"
    jsonl = "jsonl"


def export(
    context: typer.Context,
    table: Annotated[Table, typer.Argument(help="Which table.")],
    file_format: Annotated[Format, typer.Option("--format", help="CSV or JSON Lines.")] = Format.csv,
    all_versions: Annotated[
        bool, typer.Option("--all-versions", help="For articles: also the later versions of each.")
    ] = False,
    snapshot: Annotated[
        str | None, typer.Option(help="A window of this home, or a release's folder. Default: the newest window.")
    ] = None,
) -> None:
    """Write a table to standard output."""
    if all_versions and table is not Table.articles:
        raise UsageError("--all-versions goes with `export articles` only.")
    home = context.obj.home()
    article_columns = exports.article_columns(home) if table is Table.articles else []
    whole_home: dict[Table, tuple[Sequence[str], Iterable[exports.Row]]] = {
        Table.articles: (article_columns, exports.article_rows(home, all_versions=all_versions)),
        Table.completeness: (exports.COMPLETENESS_COLUMNS, exports.completeness_rows(home, datetime.now(UTC))),
    }
    if snapshot is None:
        windows = scored_windows(home)
        whole_home[Table.scores] = whole_home[Table.history] = (exports.SCORE_COLUMNS, exports.score_rows(windows))
        whole_home[Table.stories] = (exports.STORY_COLUMNS, exports.story_rows(windows))
    elif table in whole_home:
        raise UsageError(f"--snapshot does not go with `export {table}`, which covers the whole corpus.")
    columns, rows = whole_home.get(table) or _of_one_window(home, table, snapshot)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    (exports.write_csv if file_format is Format.csv else exports.write_json_lines)(columns, rows, sys.stdout)


def _of_one_window(home: Home, table: Table, snapshot: str | None) -> tuple[Sequence[str], Iterable[exports.Row]]:
    from tiltmeter_dagster.formats.results import results_at
    from tiltmeter_dagster.formats.table_files import rows_of

    is_folder = snapshot is not None and Path(snapshot).is_dir()
    results = results_at(Path(str(snapshot)).resolve()) if is_folder else results_at(home.root, snapshot)
    frame = getattr(results, "ratings" if table is Table.scores else table.name)()
    return list(frame.columns), rows_of(frame)
