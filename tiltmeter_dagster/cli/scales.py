"""The commands `scale show`, `scale save` and `scale learn`."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tiltmeter_dagster.cli.options import AsJson, DayFirst, Mapped, day_option, mapped_pairs
from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.errors import NotMeasurable, UsageError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.terminal import err, say, show_table, write_bytes

if TYPE_CHECKING:
    from tiltmeter_dagster.analyses.studies.scales import Weighed


def show(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="A saved scale. Default: the ready one.")] = "ready",
    as_json: AsJson = False,
) -> None:
    """Say what a scale was made from, how well it places held-out speakers, and its strongest phrases."""
    from tiltmeter_dagster.analyses.studies.scales import named_scale

    weighed = named_scale(file, context.obj.home().method)
    if as_json:
        write_bytes(documents.readable(weighed.summary()))
    else:
        _show(weighed)


def save(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
    end: Annotated[date | None, day_option("As for a window that ends on this day. Default: the latest.")] = None,
) -> None:
    """Save the scale of this home's speeches, for `lean --scale` anywhere. It holds no sentence of them."""
    from tiltmeter_dagster.analyses.explaining.weights import latest_reference
    from tiltmeter_dagster.analyses.studies.scales import Weighed, scale_of_home
    from tiltmeter_dagster.store.corpus.store import open_corpus

    home = context.obj.home()
    _check_place(file)
    with open_corpus(home.corpus_file) as corpus:
        reference = latest_reference(corpus, end, home.method)
    if reference.ready_scale:
        raise NotMeasurable(
            "This home has no speeches. Add them with `tiltmeter collect congress` or `import speeches`."
        )
    with progress.shown_on(err):
        weighed = Weighed(scale_of_home(home, reference), home.method, "file")
    _write(weighed, file)


def learn(
    context: typer.Context,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Tables with text, speaker, side or position.")
    ],
    output: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the scale.")],
    left: Annotated[
        list[str] | None, typer.Option(metavar="SIDE", help="A side of the negative pole. Repeatable.")
    ] = None,
    right: Annotated[
        list[str] | None, typer.Option(metavar="SIDE", help="One of the positive pole. Repeatable.")
    ] = None,
    left_name: Annotated[str | None, typer.Option(help="What one speaker of the negative pole is called.")] = None,
    right_name: Annotated[str | None, typer.Option(help="And one of the positive pole.")] = None,
    title: Annotated[str | None, typer.Option(help="Where they speak. Default: the first file's name.")] = None,
    mapped: Mapped = None,
    day_first: DayFirst = None,
) -> None:
    """Learn a scale from any speeches or documents, and check it on held-out speakers. Exits 1 if that fails."""
    from tiltmeter_dagster.analyses.studies.anchors import Poles, learn_scale, read_documents
    from tiltmeter_dagster.analyses.studies.scales import Weighed
    from tiltmeter_dagster.ingest.importing.report import ColumnReport
    from tiltmeter_dagster.ingest.importing.tables import Reading

    _check_place(output)
    method, report = context.obj.home().method, ColumnReport()
    poles = Poles(title or files[0].name, left or [], right or [], left_name, right_name)
    with progress.shown_on(err):
        read = read_documents(files, Reading(mapped_pairs(mapped), day_first), report)
        progress.note("\n".join(report.lines()))
        weighed = Weighed(learn_scale(read, poles, method), method, "file")
    if left_out := len(read) - weighed.scale.about.speeches:
        say(f"Left out {left_out:,} documents that belong to neither pole.")
    _write(weighed, output)


def _check_place(file: Path) -> None:
    if file.exists() and file.suffix != ".scale":
        raise UsageError(f"{file} exists, and only a file that ends in .scale is replaced.")


def _write(weighed: "Weighed", file: Path) -> None:
    write_atomically(file, weighed.scale.content)
    _show(weighed)
    say(f"Saved as {file}. Use it with `tiltmeter lean FILE --scale {file}`.")


def _show(weighed: "Weighed") -> None:
    summary, test = weighed.summary(), weighed.phrases.held_out
    show_table([summary.left, summary.right], zip(*weighed.strongest_phrases(), strict=False))
    say(f"{summary.made_from()}\n{summary.meaning}")
    in_order = f"{test.statistic:.0%} of the other half's opposed pairs in order (p = {test.p_value:.3f})"
    say(f"Learned on half of the speakers, it puts {in_order}.")
    if (agreement := summary.held_out_positions).value is not None:
        say(f"Held-out speakers' scores agree with their positions at ρ = {agreement.value:.2f}, over {agreement.n:,}.")
    say(f"SHA-256: {summary.sha256}")
